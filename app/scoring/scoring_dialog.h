#pragma once

#include "app/jobs/job_slot.h"
#include "engine/pipeline/score_file.h"
#include "engine/study/study.h"

#include <QDialog>

class QBoxLayout;
class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QProgressBar;

namespace claimlens {

class ChangesCard;
class OpenStudy;

/// Scores a file of new claims with the study as it was when the dialog opened, and ends with the receipt.
class ScoringDialog : public QDialog {
    Q_OBJECT

public:
    ScoringDialog(OpenStudy& study, QWidget* parent);

Q_SIGNALS:
    /// The receipt has a shortlist of the claims of `input`.
    void scored(const ScoringReceipt& receipt, const QString& input);
    void listRequested();

private:
    QWidget* makeForm(const OpenStudy& study);
    const Wording& wording() const { return study_.decision.wording; }
    void askHowToRead();
    /// `report` is what reading with `options` gave.
    void setOptions(const ImportOptions& options, const ImportReport& report);
    void suggestOutput();
    ScoringRequest request() const;
    const Steps& trainedSteps() const { return study_.results.plan->settings.steps; }
    /// Whether scoring this file shows how the model does on the test set.
    bool holdsTestClaims(const QString& path) const;
    /// What the user must agree to first, by pressing Score again. Empty if nothing.
    QString warningAbout(const ScoringRequest& wanted);
    void score();
    void showProgress();
    void showRefusal(const ColumnChanges& changes);
    /// What was refused, or accepted, holds for one file read in one way for one model.
    void forgetRefusal();
    void finish(const ScoringReceipt& receipt, const ScoringRequest& request, std::size_t model);
    void resizeInPlace(QSize size);
    void showReceipt(const ScoringReceipt& receipt, const QString& output);

    OpenStudy& open_;
    Study study_;
    /// Chosen for the file that is named now.
    ImportOptions options_;
    QComboBox* model_;
    QLineEdit* input_;
    QLabel* format_;
    std::vector<QLineEdit*> joinFiles_;
    QLineEdit* output_;
    QCheckBox* limited_;
    QLineEdit* capacity_;
    QCheckBox* flaggedOnly_;
    ChangesCard* changes_;
    QWidget* form_ = nullptr;
    QBoxLayout* page_ = nullptr;
    QLabel* problem_;
    QProgressBar* progress_;
    QPushButton* confirm_;
    QPushButton* dismiss_;
    /// A file that the user has agreed to replace.
    QString replaceable_;
    /// One of the study's own files that the user has agreed to spend a look on.
    QString revealable_;
    JobSlot scoring_;
};

} // namespace claimlens
