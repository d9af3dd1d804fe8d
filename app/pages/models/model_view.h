#pragma once

#include "app/study/open_study.h"
#include "widgets/export/drawing.h"
#include "widgets/kit/controls.h"

class QStackedWidget;

namespace claimlens {

class ExportButton;
class WhenVisible;

/// One view of a model, under a line that says what it shows. It does nothing until it is on screen, and
/// keeps what it worked out until it is given another model.
class ModelView : public QWidget {
public:
    /// Null lets go of the model, and stops any work on it.
    void showModel(const ModelResultPointer& model);
    const ModelResultPointer& model() const { return model_; }

protected:
    ModelView(OpenStudy& study, const QString& name);

    /// There is a model, and it is one of the study's.
    virtual void refresh() = 0;
    virtual Drawing drawing() const = 0;

    /// `side`, which has its own heading, takes the right quarter.
    void setParts(QLayout* controls, QLayout* body, QWidget* side = nullptr);
    /// Refreshes whenever the user makes a choice in it.
    QComboBox* refreshingCombo(const QString& name);

    /// A link that lists these lines in a panel.
    QPushButton* listingLink(const QString& text, std::function<QStringList()> lines);
    /// Now, or when the view is next shown.
    void requestRefresh();

    /// Shows that work is going on, until `done` calls showBody or showMessage.
    template <class Work, class Done>
    void compute(Work work, Done done) {
        showMessage("Working it out…");
        working_.start(accessibleName(), std::move(work), std::move(done));
    }
    void showBody(const QString& caption);
    /// In place of the body.
    void showMessage(const QString& text);

    OpenStudy& study() const { return study_; }
    const StudyPlanPointer& plan() const { return study_.results().plan; }
    const Wording& wording() const { return wording_; }

private:
    OpenStudy& study_;
    ModelResultPointer model_;
    Wording wording_;
    QLabel* caption_;
    QLabel* message_;
    QPushButton* again_;
    ExportButton* export_;
    QStackedWidget* stack_;
    WhenVisible* refresher_;
    JobSlot working_;
};

} // namespace claimlens
