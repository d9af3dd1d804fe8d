#pragma once

#include "app/jobs/job_slot.h"
#include "engine/study/study_data.h"
#include "widgets/export/figure.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QLineEdit;

namespace claimlens {

class FigureForm;
class FigurePreview;
class ViewMemory;

/// A figure's choices beside the figure itself, and the file to write it to. It stays open with the reason if
/// the file cannot be written.
class FigureEditor : public QDialog {
    Q_OBJECT

public:
    /// Each choice goes into `memory` as it is made. It never replaces a project, or the files that `claims`
    /// were read from.
    FigureEditor(Drawing drawing, std::vector<OtherPanel> others, ViewMemory& memory, QStringList inputs,
                 QWidget* parent);

    /// What the preview shows and Export writes. Empty while it is being worked out.
    const std::optional<ComposedFigure>& figure() const { return figure_; }

Q_SIGNALS:
    void written(const QString& path);

private:
    void compose();
    void showFigure(ComposedFigure figure);
    QString chosenPath() const;
    void showFile();
    void write();
    void copy();
    void rememberSize() const;

    Drawing drawing_;
    std::vector<OtherPanel> others_;
    ViewMemory& memory_;
    /// The files that the study reads, which no figure may replace.
    QStringList inputs_;
    std::optional<ComposedFigure> figure_;
    ExportSize size_;
    /// Why the figure cannot be drawn at that size, if it cannot.
    QString misfit_;
    /// What the user asked for while the figure was being worked out.
    void (FigureEditor::*waiting_)() = nullptr;

    FigureForm* form_;
    FigurePreview* preview_;
    QComboBox* format_;
    QLineEdit* path_;
    QLabel* status_;
    QLabel* problem_;
    QPushButton* confirm_;
    JobSlot composing_;
    JobSlot writing_;
};

/// A name for a file of this title, with no suffix.
QString fileNameFor(const QString& title);

/// At a resolution that suits a page or a slide.
void copyAsPicture(const ComposedFigure& figure);

} // namespace claimlens
