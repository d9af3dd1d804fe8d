#include "app/pages/decide/cost_bar.h"

#include "app/pages/common/page.h"
#include "app/pages/decide/cost_edits.h"
#include "app/pages/decide/loss_matrix_dialog.h"
#include "app/pages/decide/ratio_slider.h"
#include "app/pages/decide/threshold_slider.h"
#include "engine/core/text.h"
#include "engine/core/typed_number.h"
#include "engine/decide/business_costs.h"
#include "engine/present/business_words.h"
#include "engine/present/decision_words.h"
#include "engine/present/verdict.h"
#include "engine/study/study_volume.h"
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

/// What the fields beside it do not already say.
QString noteOnRule(const Comparison& comparison) {
    const Wording& wording = comparison.wording();
    QStringList sentences{describeCapacity(comparison)};
    if (const auto cheapest = comparison.cheapest())
        if (const auto& tie = comparison.standings()[*cheapest].assessment.tie)
            sentences << inWords(*tie, wording) + '.';
    if (!isPlainlyFromCosts(comparison))
        sentences.prepend(describeThreshold(comparison));
    sentences.removeAll(QString());
    // Large type has no room for a hint.
    if (sentences.isEmpty() && comparison.losses().incurred == LossMatrix() && theme().scale == 1)
        return wording.say("These costs are only examples. Type your own, as a number or as a share of a "
                           "column: 40% of amount.");
    return sentences.join(' ');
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

CostBar::CostBar(OpenStudy& study)
    : study_(study), falseAlarm_(makeField("False alarm")), missedClaim_(makeField("Missed claim")),
      slider_(new RatioSlider(study)), threshold_(makeField("Threshold", 84)),
      origin_(makeCombo("Threshold origin",
                        {"From the costs", "Least training cost", "Target sensitivity", "Target specificity",
                         "Target precision", "By hand"},
                        14)),
      target_(makeField("Target", 56)), capacity_(makeField("Capacity", 96)),
      volume_(makeField("Volume", 116)), note_(named(makeParagraph(), "Cost note")),
      cells_(named(makeParagraph({}, Tone::Muted), "The four costs")),
      falseAlarmLabel_(makeLabel({}, Tone::Muted)) {
    capacity_->setPlaceholderText("no limit");
    otherForm_ = named(makeButton({}, ButtonKind::Link), "Other form of the costs");
    matrix_ = makeButton("Loss matrix…", ButtonKind::Link);
    connect(otherForm_, &QPushButton::clicked, this, &CostBar::switchForm);
    connect(matrix_, &QPushButton::clicked, this, [this] { (new LossMatrixDialog(study_, this))->open(); });

    QLabel* secondLabel = makeLabel("Threshold", Tone::Muted);
    for (QLabel* label : {falseAlarmLabel_, secondLabel})
        setScaledWidth(label, 92);
    missedLabel_ = makeLabel({}, Tone::Muted);
    twoClassCosts_ =
        widgetOf(makeRow({falseAlarmLabel_, falseAlarm_, missedLabel_, missedClaim_, {slider_, 1}}));
    thresholdSlider_ = new ThresholdSlider(study);
    capacityRow_ = widgetOf(
        makeRow({makeLabel("Volume", Tone::Muted), volume_, makeLabel("Capacity", Tone::Muted), capacity_}));
    cellsRow_ = widgetOf(makeRow({{cells_, 100}, Stretch(), otherForm_, matrix_}));
    twoClassRule_ = widgetOf(makeRow({secondLabel, threshold_, origin_, target_, capacityRow_}));
    body()->setContentsMargins(12, 6, 12, 8);
    body()->setSpacing(2);
    body()->addWidget(twoClassCosts_);
    body()->addWidget(cellsRow_);
    body()->addWidget(thresholdSlider_);
    body()->addLayout(makeRow({twoClassRule_, {note_, 100}, Stretch()}, 12));
    // Room for two lines from the start, so that a note does not move the page under the pointer.
    followScale(this,
                [this] { twoClassRule_->setMinimumHeight(2 * QFontMetrics(theme().font()).lineSpacing()); });
    followWording(study, this, [this](const Wording& wording) { showWording(wording); });
    connectControls();
    WhenVisible* live =
        (new WhenVisible(this, [this] { showDecision(); }))->on(study, &OpenStudy::comparisonChanged);
    followScale(this, [this, live] {
        fitCostFields();
        live->request();
    });
}

void CostBar::showWording(const Wording& wording) {
    capacityRow_->setHidden(wording.countsErrors);
    note_->setAccessibleName(wording.say("{Cost|Threshold} note"));
    cellsRow_->setHidden(wording.countsErrors);
    origin_->setItemText(static_cast<int>(ThresholdOrigin::Formula),
                         wording.say("{From the costs|One half}"));
    origin_->setItemText(static_cast<int>(ThresholdOrigin::TrainingMinimum),
                         wording.say("{Least training cost|Fewest errors in folds}"));
    threshold_->setToolTip(wording.say("{Claims} that score this or more are flagged. Type a number, nothing "
                                       "or everything to set it by hand."));
    capacity_->setToolTip(wording.say("How many {claims} can be {reviewed}: 40 a week, a share such as 5%, "
                                      "or a number of those judged here"));
}

void CostBar::connectControls() {
    for (QLineEdit* field : {falseAlarm_, missedClaim_})
        onTyped(field,
                [this, field](DecisionSettings& decision, const QString&) { takeCost(decision, field); });
    onTyped(volume_, [this](DecisionSettings& decision, const QString& text) {
        setVolume(decision, text, "The volume", *study_.results().plan);
        // A capacity such as 40 a week is refused until there is a volume.
        if (isInvalid(capacity_) && typedCapacity_)
            decision.capacity = typedCapacity_;
    });
    onTyped(threshold_, [this](DecisionSettings& decision, const QString& text) {
        decision.handThreshold = parseThreshold(text, study_.data().decimalHabits());
        decision.origin = ThresholdOrigin::Hand;
    });
    onTyped(target_, [](DecisionSettings& decision, const QString& text) {
        decision.target.atLeast = RateTarget::parseRate(text);
    });
    onTyped(capacity_, [this](DecisionSettings& decision, const QString& text) {
        typedCapacity_.reset();
        if (!text.trimmed().isEmpty())
            typedCapacity_ = Capacity::parse(text);
        decision.capacity = typedCapacity_;
    });
    connect(origin_, &QComboBox::activated, this, &CostBar::chooseOrigin);
    connect(slider_, &RatioSlider::refused, this,
            [this](const QString& problem) { showText(note_, problem, Tone::Error); });
}

void CostBar::takeCost(DecisionSettings& decision, const QLineEdit* field) const {
    const QString text = spelledOutCost(field->text(), study_.results().plan->table);
    const QString name = field->accessibleName();
    const DecimalHabits habits = study_.data().decimalHabits();
    LossMatrix losses = decision.lossesFor(2);
    Loss& cost = field == falseAlarm_ ? losses.falseAlarm() : losses.missedClaim();
    if (isBusinessForm_ && field == missedClaim_)
        cost = parseRecovery(text, quoted(name), cost.varies() ? cost.column : decision.sizeColumn, habits);
    else
        cost = Loss::parse(text, isBusinessForm_ ? quoted(name) : name, habits);
    if (isBusinessForm_ || losses.hasOnlyErrorCosts())
        checkErrorCost(cost, isBusinessForm_ ? quoted(name) : "The cost of a " + name.toLower());
    takeCurrency(decision, text, cost, study_.data());
    setLosses(decision,
              isBusinessForm_ ? BusinessCosts{losses.falseAlarm(), losses.missedClaim()}.matrix() : losses);
}

/// The two amounts stay. What changes is whether the review of a caught claim is paid for.
void CostBar::switchForm() {
    const bool wantsBusinessForm = !isBusinessForm_;
    const QString problem = study_.editDecision([&](DecisionSettings& decision) {
        const LossMatrix before = decision.lossesFor(2);
        LossMatrix losses = BusinessCosts{before.falseAlarm(), before.missedClaim()}.matrix();
        if (!wantsBusinessForm)
            losses.at(1, 1) = {};
        setLosses(decision, losses);
    });
    if (!problem.isEmpty()) {
        showText(note_, problem, Tone::Error);
        return;
    }
    isBusinessForm_ = wantsBusinessForm;
    showDecision();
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

void CostBar::showCosts(const Comparison& comparison) {
    const Wording& wording = comparison.wording();
    const LossMatrix& losses = comparison.settings().losses;
    const bool fitsBusinessForm = BusinessCosts::of(losses).has_value();
    if (!fitsBusinessForm || !losses.hasOnlyErrorCosts())
        isBusinessForm_ = fitsBusinessForm;
    const auto showCost = [&](QLabel* label, QLineEdit* field, const Loss& cost, const QString& name,
                              const QString& help) {
        label->setText(wording.say(name));
        named(field, label->text());
        field->setToolTip(wording.say(help) +
                          " A number, a column's name, or a share of a column: 50 + 40% of amount");
        showIn(field, textWithCurrency(cost, wording, study_.data().decimalHabits()));
    };
    fitCostFields();
    if (isBusinessForm_) {
        showCost(falseAlarmLabel_, falseAlarm_, losses.falseAlarm(), "{A review} costs",
                 "What every one costs, whatever it finds.");
        showCost(missedLabel_, missedClaim_, losses.missedClaim(), "A catch saves",
                 "What catching a positive {claim} saves, before the cost of {reviewing} it.");
    } else {
        showCost(falseAlarmLabel_, falseAlarm_, losses.falseAlarm(), "False alarm",
                 "What {a review} costs when it is needless.");
        showCost(missedLabel_, missedClaim_, losses.missedClaim(), "Missed {claim}",
                 "What a positive {claim} costs if it is {passed}.");
    }
    cells_->setText(describeCells(losses, wording));
    otherForm_->setText(wording.say(isBusinessForm_ ? "Charge only mistakes" : "Charge all {reviews}"));
    otherForm_->setToolTip(wording.say(
        isBusinessForm_
            ? "State the costs as those of the two errors. A caught {claim} then costs nothing."
            : "State the costs as a business does: what {a review} costs, and what a catch saves."));
}

void CostBar::showVolume(const Comparison& comparison) {
    const std::optional<Pace>& typed = comparison.settings().volume;
    const std::optional<Volume>& volume = comparison.volume();
    showIn(volume_, typed ? typed->text() : QString());
    volume_->setPlaceholderText(
        volume ? formatPaceAmount(volume->pace.amount) + ' ' + perPeriod(volume->pace.period) : "not given");
    volume_->setToolTip(
        plainToolTip(describeVolume(comparison) +
                     (volume ? " Type another, such as 500 a week, or a date column's name." : "")));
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
    showText(note_, noteOnRule(comparison),
             comparison.isBinary() && decision.origin == ThresholdOrigin::Hand ? Tone::Warning : Tone::Muted);
    cells_->setVisible(comparison.isBinary());
    otherForm_->setVisible(comparison.isBinary());
    if (!comparison.isBinary())
        return;

    if (!countsErrors) {
        showCosts(comparison);
        showVolume(comparison);
    }
    showIn(threshold_, sharedThresholdText(comparison));
    showIn(target_, formatNumber(100 * decision.target.atLeast) + '%');
    showIn(capacity_, decision.capacity ? decision.capacity->text() : QString());
    origin_->setCurrentIndex(choiceOf(decision));
    target_->setVisible(decision.origin == ThresholdOrigin::Target);
}

} // namespace claimlens
