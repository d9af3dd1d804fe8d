#pragma once

#include "app/pages/common/page.h"
#include "engine/core/settings.h"
#include "engine/prepare/second_file.h"

class QCheckBox;
class QLabel;
class QPushButton;

namespace claimlens {

class FoldedSettings;
class SettingsForm;
struct Learner;

/// The outcome, the split, the preparation and the models, each with a line on its effect, and Train.
class SetupPage : public Page {
    Q_OBJECT

public:
    explicit SetupPage(OpenStudy& study);

    /// Starts training, unless a field holds a refused value, which is then shown instead.
    bool train();

Q_SIGNALS:
    void secondFileRequested(claimlens::SecondFileUse use);
    void secondFileRemovalRequested();
    void dateStepRequested();

private:
    SettingsForm* makeForm(const SettingSpecs& specs);
    /// Returns the link that opens `specs`.
    QPushButton* fold(SettingsForm* form, const SettingSpecs& specs, const QString& subject);
    QWidget* makeSplitCard();
    QWidget* makePreparationCard();
    QWidget* makeModelsCard();
    QLayout* makeModelSection(const Learner& learner);
    void showSettings();
    void showSplitChoices();
    void showRelatedRows();
    void showPlan();

    OpenStudy& study_;
    QStackedLayout* stack_;
    std::vector<SettingsForm*> forms_;
    SettingsForm* everyModelForm_ = nullptr;
    SettingsForm* splitForm_ = nullptr;
    std::vector<FoldedSettings*> folds_;
    QPushButton* dates_ = nullptr;
    Banner* secondFile_ = nullptr;
    Banner* relatedRows_ = nullptr;
    std::vector<QCheckBox*> modelSwitches_;
    QLabel* splitSummary_;
    QLabel* preparationSummary_;
    QLabel* modelsSummary_;
    QLabel* readiness_;
    QPushButton* train_;
};

} // namespace claimlens
