#include "app/pages/decide/cost_bar.h"

#include "app/pages/common/page.h"
#include "app/pages/decide/loss_matrix_dialog.h"
#include "app/pages/decide/ratio_slider.h"
#include "app/pages/decide/threshold_slider.h"
#include "engine/core/text.h"
#include "engine/present/decision_words.h"
#include "engine/present/verdict.h"
#include "widgets/kit/scaling.h"
#include "widgets/theme/theme.h"

namespace claimlens {
namespace {

constexpr int firstTargetChoice = 2;
constexpr int handChoice = 5;

int choiceOf(const DecisionSettings& decision) {
    if (decision.origin == ThresholdOrigin::Target)
        return firstTargetChoice +
               static_cast<int>(std::ranges::find(RateTarget::metrics, decision.target.metric) -
                                RateTarget::metrics.begin());
    return decision.origin == ThresholdOrigin::Hand ? handChoice : static_cast<int>(decision.origin);
}

QString sharedThresholdText(const Comparison& comparison) {
    const auto& standings = comparison.standings();
    const auto thresholdOf = [](const Standing& standing) {
        return standing.rule ? standing.rule->threshold : std::nullopt;
    };
    const auto first = thresholdOf(standings.front());
    const bool isShared = std::ranges::all_of(
        standings, [&](const Standing& standing) { return thresholdOf(standing) == first; });
    return !isShared ? "by model"
           : first   ? formatThreshold(*first)
                     : thresholdText(standings.front(), comparison.wording());
}

void showIn(QLineEdit* field, const QString& text) {
    // A model that arrives must not wipe what is being typed.
    if (field->isModified())
        return;
    markInvalid(field, false);
    if (field->text() == text)
        return;
    field->setText(text);
    field->setCursorPosition(0);
}

} // namespace

void setLosses(DecisionSettings& decision, const LossMatrix& losses) {
    if (losses != decision.losses && decision.origin == ThresholdOrigin::Hand)
        decision.origin = ThresholdOrigin::Formula;
    decision.losses = losses;
}

CostBar::CostBar(OpenStudy& study)
    : study_(study), falseAlarm_(makeField("False alarm")), missedClaim_(makeField("Missed claim")),
      slider_(new RatioSlider(study)), threshold_(makeField("Threshold", 84)),
      origin_(makeCombo("Threshold origin",
                        {"From the costs", "Least training cost", "Target sensitivity", "Target specificity",
                         "Target precision", "By hand"},
                        14)),
      target_(makeField("Target", 56)), capacity_(makeField("Capacity", 84)),
      note_(named(makeParagraph(), "Cost note")) {
    capacity_->setPlaceholderText("no limit");
    matrix_ = makeButton("Loss matrix…");
    connect(matrix_, &QPushButton::clicked, this, [this] { (new LossMatrixDialog(study_, this))->open(); });

    QLabel* firstLabel = makeLabel("False alarm", Tone::Muted);
    QLabel* secondLabel = makeLabel("Threshold", Tone::Muted);
    for (QLabel* label : {firstLabel, secondLabel})
        setScaledWidth(label, 74);
    missedLabel_ = makeLabel({}, Tone::Muted);
    twoClassCosts_ = widgetOf(makeRow({firstLabel, falseAlarm_, missedLabel_, missedClaim_, {slider_, 1}}));
    thresholdSlider_ = new ThresholdSlider(study);
    capacityRow_ = widgetOf(makeRow({makeLabel("Capacity", Tone::Muted), capacity_}));
    twoClassRule_ = widgetOf(makeRow({secondLabel, threshold_, origin_, target_, capacityRow_}));
    body()->setContentsMargins(12, 6, 12, 8);
    body()->setSpacing(4);
    body()->addWidget(twoClassCosts_);
    body()->addWidget(thresholdSlider_);
    body()->addLayout(makeRow({twoClassRule_, {note_, 1}, matrix_}, 12));
    followWording(study, this, [this](const Wording& wording) { showWording(wording); });
    connectControls();
    followScale(this, [this] { fitCostFields(); });
    (new WhenVisible(this, [this] { showDecision(); }))->on(study, &OpenStudy::comparisonChanged);
}

void CostBar::showWording(const Wording& wording) {
    const QString costHelp = " A number, or a share of a column: 50 + 40% of amount";
    capacityRow_->setHidden(wording.countsErrors);
    note_->setAccessibleName(wording.say("{Cost|Threshold} note"));
    matrix_->setHidden(wording.countsErrors);
    origin_->setItemText(static_cast<int>(ThresholdOrigin::Formula),
                         wording.say("{From the costs|One half}"));
    origin_->setItemText(static_cast<int>(ThresholdOrigin::TrainingMinimum),
                         wording.say("{Least training cost|Fewest errors in folds}"));
    missedLabel_->setText(wording.say("Missed {claim}"));
    missedClaim_->setAccessibleName(missedLabel_->text());
    falseAlarm_->setToolTip(wording.say("What {a review} costs when it is needless.") + costHelp);
    missedClaim_->setToolTip(wording.say("What a positive {claim} costs if it is {passed}.") + costHelp);
    threshold_->setToolTip(wording.say("{Claims} that score this or more are flagged. Type a number, nothing "
                                       "or everything to set it by hand."));
    capacity_->setToolTip(
        wording.say("How many of these {claims} can be {reviewed}: a number, or a share such as 5%"));
}

void CostBar::connectControls() {
    for (QLineEdit* field : {falseAlarm_, missedClaim_}) {
        onTyped(field, [this, field](DecisionSettings& decision, const QString& text) {
            LossMatrix losses = decision.lossesFor(2);
            Loss& cost = field == falseAlarm_ ? losses.falseAlarm() : losses.missedClaim();
            cost = Loss::parse(text, field->accessibleName(), study_.data().decimalHabits());
            if (losses.hasOnlyErrorCosts())
                checkErrorCost(cost, "The cost of a " + field->accessibleName().toLower());
            setLosses(decision, losses);
        });
    }
    onTyped(threshold_, [this](DecisionSettings& decision, const QString& text) {
        decision.handThreshold = parseThreshold(text, study_.data().decimalHabits());
        decision.origin = ThresholdOrigin::Hand;
    });
    onTyped(target_, [](DecisionSettings& decision, const QString& text) {
        decision.target.atLeast = RateTarget::parseRate(text);
    });
    onTyped(capacity_, [](DecisionSettings& decision, const QString& text) {
        decision.capacity = text.trimmed().isEmpty() ? std::nullopt : std::optional(Capacity::parse(text));
    });
    connect(origin_, &QComboBox::activated, this, &CostBar::chooseOrigin);
    connect(slider_, &RatioSlider::refused, this,
            [this](const QString& problem) { showText(note_, problem, Tone::Error); });
}

void CostBar::onTyped(QLineEdit* field, const Edit& edit) {
    // What is half typed belongs to the study before.
    connect(&study_, &OpenStudy::opened, field, [field] { field->setModified(false); });
    connect(field, &QLineEdit::editingFinished, this, [this, field, edit] {
        const bool wasTyped = field->isModified();
        field->setModified(false);
        if (!wasTyped || !study_.shownComparison())
            return;
        const QString problem =
            study_.editDecision([&](DecisionSettings& decision) { edit(decision, field->text()); });
        if (problem.isEmpty()) {
            showDecision();
            return;
        }
        markInvalid(field, true);
        showText(note_, problem, Tone::Error);
    });
}

void CostBar::apply(const std::function<void(DecisionSettings&)>& edit) {
    if (const QString problem = study_.editDecision(edit); !problem.isEmpty())
        showText(note_, problem, Tone::Error);
}

void CostBar::chooseOrigin(int choice) {
    const Comparison& comparison = *study_.shownComparison();
    const auto rule = comparison.standings()[comparison.cheapest().value_or(0)].rule;
    apply([&](DecisionSettings& decision) {
        if (choice < firstTargetChoice) {
            decision.origin = static_cast<ThresholdOrigin>(choice);
        } else if (choice < handChoice) {
            decision.origin = ThresholdOrigin::Target;
            decision.target.metric = RateTarget::metrics[choice - firstTargetChoice];
        } else {
            decision.origin = ThresholdOrigin::Hand;
            decision.handThreshold =
                rule ? rule->threshold.value_or(decision.handThreshold) : decision.handThreshold;
        }
    });
}

/// Wide enough for a cost that names a column. There are only two widths, so that a drag never moves the
/// slider.
void CostBar::fitCostFields() {
    const LossMatrix losses = study_.decision().lossesFor(2);
    const int wide = theme().scale > 1 ? 190 : 240;
    falseAlarm_->setFixedWidth(theme().scaled(losses.falseAlarm().varies() ? wide : 84));
    missedClaim_->setFixedWidth(theme().scaled(losses.missedClaim().varies() ? wide : 150));
}

void CostBar::showDecision() {
    if (!study_.shownComparison())
        return;
    const Comparison& comparison = *study_.shownComparison();
    const DecisionSettings& decision = comparison.settings();
    const bool countsErrors = comparison.wording().countsErrors;
    twoClassCosts_->setVisible(comparison.isBinary() && !countsErrors);
    thresholdSlider_->setVisible(comparison.isBinary() && countsErrors);
    twoClassRule_->setVisible(comparison.isBinary());
    QString note = (describeThreshold(comparison) + ' ' + describeCapacity(comparison)).trimmed();
    if (const auto cheapest = comparison.cheapest())
        if (const auto& tie = comparison.standings()[*cheapest].assessment.tie)
            note += " At the capacity, " + inWords(*tie, comparison.wording()) + '.';
    showText(note_, note,
             comparison.isBinary() && decision.origin == ThresholdOrigin::Hand ? Tone::Warning : Tone::Muted);
    if (!comparison.isBinary())
        return;

    fitCostFields();
    showIn(falseAlarm_, decision.losses.falseAlarm().text(study_.data().decimalHabits()));
    showIn(missedClaim_, decision.losses.missedClaim().text(study_.data().decimalHabits()));
    showIn(threshold_, sharedThresholdText(comparison));
    showIn(target_, formatNumber(100 * decision.target.atLeast) + '%');
    showIn(capacity_, decision.capacity ? decision.capacity->text() : QString());
    origin_->setCurrentIndex(choiceOf(decision));
    target_->setVisible(decision.origin == ThresholdOrigin::Target);
}

} // namespace claimlens
