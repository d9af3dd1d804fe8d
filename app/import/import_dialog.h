#pragma once

#include "app/jobs/job_slot.h"
#include "engine/table/read/read_table.h"
#include "engine/table/row_query.h"

#include <QDialog>

#include <variant>

class QLabel;
class QProgressBar;
class QPushButton;
class QTabWidget;

namespace claimlens {

class Banner;
class FormatForm;
class NoteList;
class TablePreview;

/// Shows how a file is understood and lets the user change it, reading it again in the background each time.
/// It can be accepted only while what it shows was read with the options that it shows.
class ImportDialog : public QDialog {
    Q_OBJECT

public:
    ImportDialog(QString path, const ImportOptions& options, QWidget* parent = nullptr);

    /// In place of "Open".
    void setAcceptText(const QString& text);
    /// Says which cells of each reading the preview must not show.
    void setSeal(std::function<SealedCells(const Table&)> seal) { seal_ = std::move(seal); }

    const ImportOptions& options() const { return options_; }
    /// The whole file as read with `options`, once the dialog is accepted.
    const ImportResult& imported() const { return imported_; }

    void done(int code) override;

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    using Reading = std::variant<ImportResult, AmbiguousFile::Question>;

    QWidget* makeQuestion();
    QWidget* makeNotes();
    QLayout* makeFooter();
    void readWith(const ImportOptions& options);
    void showResult(ImportResult result);
    void ask(const AmbiguousFile::Question& question);
    void answer(int reading);
    void showProgress();

    QString path_;
    ImportOptions options_;
    ImportResult imported_;
    std::function<SealedCells(const Table&)> seal_;
    AmbiguousFile::Topic topic_ = AmbiguousFile::Topic::DecimalMark;

    QLabel* shape_;
    Banner* problem_;
    FormatForm* format_;
    TablePreview* preview_;
    QWidget* question_ = nullptr;
    QLabel* questionText_ = nullptr;
    std::array<QPushButton*, 2> answers_{};
    QTabWidget* notes_ = nullptr;
    NoteList* findings_ = nullptr;
    NoteList* setAside_ = nullptr;
    QProgressBar* progress_ = nullptr;
    QPushButton* stop_ = nullptr;
    QPushButton* open_ = nullptr;
    JobSlot reading_;
};

} // namespace claimlens
