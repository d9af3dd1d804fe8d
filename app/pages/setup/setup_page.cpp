#include "app/pages/setup/setup_page.h"

#include "app/pages/setup/folded_settings.h"
#include "app/pages/setup/outcome_card.h"
#include "app/pages/setup/predictors_card.h"
#include "app/pages/setup/words_bar.h"
#include "engine/core/text.h"
#include "engine/models/learners.h"
#include "engine/present/plan_summary.h"
#include "engine/study/nested_validation.h"
#include "widgets/kit/settings_form.h"
#include "widgets/theme/theme.h"

#include <QCheckBox>
#include <QFileInfo>
#include <QMenu>
#include <QStackedLayout>

namespace claimlens {
namespace {

QStringList numberPredictorsOf(const StudyPlan& plan) {
    QStringList names;
    for (const PreparedPredictor& predictor : plan.preparation.predictors())
        if (!predictor.isCategory)
            names << predictor.name;
    return names;
}

} // namespace

SetupPage::SetupPage(OpenStudy& study)
    : study_(study), stack_(new QStackedLayout(this)), splitSummary_(named(makeParagraph(), "Split summary")),
      preparationSummary_(makeParagraph()), modelsSummary_(makeParagraph()),
      readiness_(named(makeParagraph(), "Readiness")), train_(makeButton("Train", ButtonKind::Primary)) {
    auto* empty = new EmptyState("setup");
    empty->showMessage("No table is open", "Open a file or the sample, then say here what to predict.",
                       "Go to Start", [this] { Q_EMIT pageRequested(PageId::Start); });
    stack_->addWidget(empty);

    // Each column scrolls by itself, so that a long list of settings never pushes a leak out of sight.
    QWidget* outcome = scrolling(widgetOf(makeColumn({new OutcomeCard(study), {makeSplitCard(), 1}}, 10)));
    QWidget* predictors = scrolling(new PredictorsCard(study));
    QWidget* method = scrolling(widgetOf(makeColumn({makeModelsCard(), {makePreparationCard(), 1}}, 10)));
    train_->setMinimumWidth(140);
    auto* content = new QWidget;
    setPageLayout(
        content,
        makeColumn(
            {makeRow({makeLabel("Setup", Tone::Title), {readiness_, 1}, makeWordsBar(study), train_}, 12),
             {makeRow({{outcome, 10}, {predictors, 11}, {method, 10}}, 10), 1}},
            10));
    stack_->addWidget(content);

    connect(train_, &QPushButton::clicked, this, [this] {
        if (train())
            Q_EMIT pageRequested(PageId::Decide);
    });
    connect(&study, &OpenStudy::opened, this, [this] {
        for (SettingsForm* form : forms_)
            form->dropTyping();
    });
    connect(&study, &OpenStudy::settingsChanged, this, &SetupPage::showSettings);
    // The plan brings the columns that steps make.
    connect(&study, &OpenStudy::planChanged, this, &SetupPage::showSettings);
    (new WhenVisible(this, [this] {
        showPlan();
    }))->on(study, &OpenStudy::planChanged, &OpenStudy::resultsChanged);
    // Putting back the value in use changes no setting, but it does end a refusal.
    for (const QLineEdit* field : findChildren<QLineEdit*>())
        connect(field, &QLineEdit::editingFinished, this, &SetupPage::showPlan);
}

bool SetupPage::train() {
    // Leaving a field is what commits it.
    window()->setFocus();
    for (QLineEdit* field : findChildren<QLineEdit*>()) {
        if (isInvalid(field) && field->isEnabled()) {
            Q_EMIT pageRequested(PageId::Setup);
            field->setFocus();
            field->selectAll();
            showText(readiness_, QString("Correct %1 before training.").arg(quoted(field->accessibleName())),
                     Tone::Error);
            return false;
        }
    }
    study_.train();
    return true;
}

SettingsForm* SetupPage::makeForm(const SettingSpecs& specs) {
    auto* form = forms_.emplace_back(new SettingsForm(specs));
    connect(form, &SettingsForm::chosen, this, [this](const SettingSpec& spec, const QString& value) {
        study_.editSettings([&](StudySettings& settings) { settings.values.set(spec, value); });
    });
    return form;
}

QWidget* SetupPage::makeSplitCard() {
    splitForm_ = makeForm(splitSpecs());
    QPushButton* second = makeButton("From a second file", ButtonKind::Link);
    auto* uses = new QMenu(second);
    uses->addAction("Its rows are the validation set…", this,
                    [this] { Q_EMIT secondFileRequested(SecondFileUse::Validation); });
    uses->addAction("Its rows are the test set…", this,
                    [this] { Q_EMIT secondFileRequested(SecondFileUse::Test); });
    second->setMenu(uses);
    secondFile_ = new Banner("Second file");
    relatedRows_ = new Banner("Related rows");
    return new Card({}, {makeRow({makeLabel("Split", Tone::Heading), Stretch(), second}), secondFile_,
                         splitForm_, splitSummary_, relatedRows_, Stretch()});
}

QPushButton* SetupPage::fold(SettingsForm* form, const SettingSpecs& specs, const QString& subject) {
    return folds_.emplace_back(new FoldedSettings(form, specs, subject))->link();
}

QWidget* SetupPage::makePreparationCard() {
    dates_ = makeButton("Make columns from dates…", ButtonKind::Link);
    dates_->setToolTip(
        "Models cannot read a date itself, but they can read its month or the days between two.");
    connect(dates_, &QPushButton::clicked, this, &SetupPage::dateStepRequested);
    SettingsForm* form = makeForm(preparationSpecs());
    // Steps have taken the place of the date settings, which show only in a project that has them set.
    SettingSpecs offered = preparationSpecs();
    std::erase(offered, &datePartsSetting);
    std::erase(offered, &dateGapsSetting);
    return new Card({}, {makeRow({makeLabel("Preparation", Tone::Heading), Stretch(),
                                  fold(form, offered, "Preparation")}),
                         form, preparationSummary_, makeRow({dates_, Stretch()}), Stretch()});
}

QLayout* SetupPage::makeModelSection(const Learner& learner) {
    auto* chosen = modelSwitches_.emplace_back(named(new QCheckBox(learner.title), learner.name));
    chosen->setAccessibleName("Train " + learner.title);
    SettingsForm* form = makeForm(learner.settingsObeyed());
    QBoxLayout* section =
        makeColumn({makeRow({chosen, Stretch(), fold(form, form->specs(), learner.title)}), form}, 4);
    connect(chosen, &QCheckBox::toggled, form, &QWidget::setEnabled);
    connect(chosen, &QCheckBox::clicked, this, [this, &learner](bool on) {
        study_.editSettings([&](StudySettings& settings) {
            settings.skippedModels.removeAll(learner.name);
            if (!on)
                settings.skippedModels << learner.name;
            settings.skippedModels.sort();
        });
    });
    chosen->setChecked(true);
    return section;
}

QWidget* SetupPage::makeModelsCard() {
    auto* card = new Card("Models");
    card->body()->setSpacing(6);
    everyModelForm_ = makeForm({&calibrationSetting, &nestedSetting});
    for (const Learner& learner : learners())
        card->body()->addLayout(makeModelSection(learner));
    card->body()->addLayout(makeColumn({everyModelForm_, modelsSummary_}));
    return card;
}

void SetupPage::showSettings() {
    const StudySettings& settings = study_.settings();
    stack_->setCurrentIndex(1);
    const QStringList columns = study_.shapedTable().names();
    for (SettingsForm* form : forms_)
        form->showValues(settings.values, columns);
    showSplitChoices();
    for (FoldedSettings* each : folds_)
        each->showChanged(settings.values);
    // Cross-validation alone has taken its place, but a project that has it on must be able to turn it off.
    everyModelForm_->showOnly(settings.values.isOn(nestedSetting)
                                  ? SettingSpecs{&calibrationSetting, &nestedSetting}
                                  : SettingSpecs{&calibrationSetting});
    for (std::size_t index = 0; index < modelSwitches_.size(); ++index)
        modelSwitches_[index]->setChecked(!settings.skippedModels.contains(learners()[index].name));
}

void SetupPage::showSplitChoices() {
    SettingSpecs offered = splitSpecs(study_.settings().values.choice<SplitMethod>(splitMethodSetting));
    if (const std::optional<SecondFile>& second = study_.data().second) {
        std::erase(offered, &splitMethodSetting);
        std::erase(offered, &splitColumnSetting);
        secondFile_->showMessage(
            Banner::Kind::Note,
            QString("The rows of %1 %2.")
                .arg(QFileInfo(second->source.path).fileName(),
                     second->use == SecondFileUse::Test ? "are the test set" : "are the validation set"),
            "Remove", [this] { Q_EMIT secondFileRemovalRequested(); });
    } else {
        secondFile_->clear();
    }
    splitForm_->showOnly(offered);
}

void SetupPage::showRelatedRows() {
    const StudyPlanPointer& plan = study_.plan();
    if (!plan || !plan->hasSplit()) {
        relatedRows_->clear();
        return;
    }
    const bool isPlain =
        plan->settings.values.choice<SplitMethod>(splitMethodSetting) == SplitMethod::Stratified;
    relatedRows_->showMessage(plan->relatedInValidation + plan->relatedInTest > 0 ? Banner::Kind::Warning
                                                                                  : Banner::Kind::Note,
                              describeDependence(*plan), isPlain ? "Keep together" : "", [this] {
                                  study_.editSettings([](StudySettings& settings) {
                                      settings.values.set(splitMethodSetting, "auto");
                                  });
                              });
}

void SetupPage::showPlan() {
    const StudyPlanPointer& plan = study_.plan();
    const bool isComplete = plan && plan->isComplete();
    if (plan && plan->stoppedAt == StudyPlan::Stage::Split)
        showText(splitSummary_, plan->problem, Tone::Error);
    else
        showText(splitSummary_, plan && plan->hasSplit() ? describeParts(*plan) : QString(), Tone::Muted);
    showRelatedRows();
    showText(preparationSummary_, isComplete ? describePreparation(*plan) : QString(), Tone::Muted);
    dates_->setVisible(plan && !plan->columnsWith(Role::Date).isEmpty());
    if (isComplete)
        for (SettingsForm* form : forms_)
            form->offerNumbers(numberPredictorsOf(*plan));
    const QStringList warnings = isComplete && plan->training ? forewarnings(*plan) : QStringList();
    showText(modelsSummary_,
             warnings.isEmpty()
                 ? "Each model tunes itself on the training rows, so none of this needs changing."
                 : warnings.join(' '),
             warnings.isEmpty() ? Tone::Muted : Tone::Warning);

    train_->setEnabled(!study_.planIsCurrent() || isComplete);
    if (!study_.planIsCurrent())
        showText(readiness_, "Checking the settings…", Tone::Muted);
    else if (!isComplete)
        showText(readiness_, plan->problem,
                 plan->settings.outcome.column.isEmpty() ? Tone::Muted : Tone::Error);
    else if (study_.resultsWereDiscarded())
        showText(readiness_, "The outcome has changed. The earlier results are kept as a run.",
                 Tone::Warning);
    else
        showText(readiness_,
                 QString("Ready to predict %1 from %2.")
                     .arg(plan->outcome.description, counted(plan->predictors.size(), "predictor")),
                 Tone::Muted);
}

} // namespace claimlens
