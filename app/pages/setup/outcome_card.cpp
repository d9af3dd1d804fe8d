#include "app/pages/setup/outcome_card.h"

#include "engine/core/text.h"
#include "engine/prepare/outcome_suggestion.h"
#include "engine/prepare/outcome_values.h"
#include "engine/present/outcome_words.h"
#include "engine/table/distinct.h"
#include "widgets/kit/check_list.h"

#include <QCheckBox>

namespace claimlens {

OutcomeCard::OutcomeCard(OpenStudy& study)
    : Card("Outcome"), study_(study), column_(makeCombo("Outcome column")),
      kind_(makeCombo("Outcome kind", {"Positive when it is one of these", "Positive when above an amount",
                                       "Each value is a class"})),
      values_(new CheckList("Positive values")),
      undecidedAreNegative_(named(new QCheckBox, "Undecided are negative")),
      threshold_(makeField("Severity threshold")), summary_(named(makeParagraph(), "Outcome summary")) {
    column_->setPlaceholderText("Choose the column to predict…");
    threshold_->setPlaceholderText("The amount");
    for (QWidget* widget : std::initializer_list<QWidget*>{column_, kind_, values_, undecidedAreNegative_,
                                                           threshold_, summary_})
        body()->addWidget(widget);

    connect(column_, &QComboBox::activated, this, &OutcomeCard::chooseColumn);
    connect(kind_, &QComboBox::activated, this, [this](int kind) {
        study_.editSettings([&](StudySettings& settings) {
            settings.outcome.kind = static_cast<OutcomeDefinition::Kind>(kind);
        });
    });
    connect(values_, &QListWidget::itemChanged, this, &OutcomeCard::chooseValues);
    connect(undecidedAreNegative_, &QCheckBox::clicked, this, &OutcomeCard::chooseValues);
    connect(threshold_, &QLineEdit::editingFinished, this, &OutcomeCard::chooseThreshold);
    connect(&study, &OpenStudy::opened, this, [this] {
        suggesting_.cancel();
        shown_.reset();
    });
    connect(&study, &OpenStudy::settingsChanged, this, &OutcomeCard::showSettings);
    // The plan brings the columns that steps make.
    connect(&study, &OpenStudy::planChanged, this, &OutcomeCard::showSettings);
    connect(&study, &OpenStudy::planChanged, this, &OutcomeCard::showPlan);
}

void OutcomeCard::showSettings() {
    const OutcomeDefinition& outcome = study_.settings().outcome;
    const QStringList names = study_.shapedTable().names();
    const bool isChosen = !outcome.column.isEmpty();
    setItems(column_, names, static_cast<int>(names.indexOf(outcome.column)));
    kind_->setCurrentIndex(static_cast<int>(outcome.kind));
    kind_->setVisible(isChosen);
    values_->setVisible(isChosen && outcome.kind == OutcomeDefinition::Kind::Values);
    threshold_->setVisible(isChosen && outcome.kind == OutcomeDefinition::Kind::Above);
    // A change to another setting must not quietly put the old amount in place of one that was refused.
    if (std::exchange(shown_, outcome) != outcome) {
        threshold_->setText(formatTyped(outcome.threshold, study_.data().decimalHabits()));
        refusal_.clear();
        markInvalid(threshold_, false);
    }
    showValues();
}

void OutcomeCard::showValues() {
    constexpr std::size_t mostListed = 300;
    const Table& table = study_.shapedTable();
    const auto index = table.find(study_.settings().outcome.column);
    const auto column = index ? table.columns()[*index] : nullptr;
    tickValues(column == listed_ ? values_->names() : QStringList());
    if (std::exchange(listed_, column) == column || !column)
        return;
    const auto list = [column, mostListed](const Job&) {
        DistinctValues distinct = distinctValues(*column);
        distinct.firstRows.resize(std::min(mostListed, distinct.size()));
        return distinct.texts(*column);
    };
    listing_.start({}, list, [this](const QStringList& values) { tickValues(values); });
}

void OutcomeCard::tickValues(const QStringList& values) {
    const OutcomeDefinition& outcome = study_.settings().outcome;
    const OutcomeValues meanings(values, listed_ ? listed_->type() : ColumnType::Category);
    values_->showChecks(values, meanings.valuesOf(1, outcome));
    const QStringList undecided = meanings.valuesOf(noClass, {.positives = outcome.positives});
    undecidedAreNegative_->setVisible(outcome.kind == OutcomeDefinition::Kind::Values &&
                                      !undecided.isEmpty());
    undecidedAreNegative_->setText(
        QString("Count %1 as negative").arg(listed(undecided, 2).replace('&', "&&")));
    undecidedAreNegative_->setChecked(!undecided.isEmpty() && meanings.valuesOf(noClass, outcome).isEmpty());
}

void OutcomeCard::showPlan() {
    const StudyPlanPointer& plan = study_.plan();
    if (isInvalid(threshold_))
        showText(summary_, refusal_, Tone::Error);
    else if (!plan)
        showText(summary_, "Counting…", Tone::Muted);
    else if (plan->hasOutcome())
        showText(summary_, describeOutcome(plan->outcome), Tone::Muted);
    else
        showText(summary_, plan->settings.outcome.column.isEmpty() ? QString() : plan->problem, Tone::Error);
}

void OutcomeCard::chooseColumn(int index) {
    const auto column = study_.shapedTable().columns()[index];
    if (column->name() == study_.settings().outcome.column)
        return;
    suggesting_.start(
        {}, [column](const Job&) { return suggestOutcome(*column); },
        [this](const OutcomeDefinition& outcome) {
            study_.editSettings([&](StudySettings& settings) { settings.outcome = outcome; });
        });
}

void OutcomeCard::chooseValues() {
    if (!listed_)
        return;
    const OutcomeValues meanings(values_->names(), listed_->type());
    study_.editSettings([&](StudySettings& settings) {
        settings.outcome =
            meanings.withTicked(settings.outcome, values_->ticked(), undecidedAreNegative_->isChecked());
    });
}

void OutcomeCard::chooseThreshold() {
    std::optional<double> threshold;
    refusal_ = QString("The severity threshold must be a number, not %1.").arg(quoted(threshold_->text()));
    try {
        threshold = parseTypedNumber(threshold_->text(), {}, study_.data().decimalHabits());
    } catch (const UsageError& ambiguity) {
        refusal_ = ambiguity.message();
    }
    markInvalid(threshold_, !threshold);
    showPlan();
    if (threshold)
        study_.editSettings([&](StudySettings& settings) { settings.outcome.threshold = *threshold; });
}

} // namespace claimlens
