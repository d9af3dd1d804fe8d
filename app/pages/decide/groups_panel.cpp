#include "app/pages/decide/groups_panel.h"

#include "app/pages/common/page.h"
#include "engine/core/text.h"
#include "engine/present/decision_tables.h"
#include "engine/present/disparity_words.h"
#include "widgets/kit/controls.h"
#include "widgets/tables/figure_view.h"

#include <QCheckBox>
#include <QTimer>

namespace claimlens {
namespace {

enum class GroupFigures : std::uint8_t { Ratios, Counts, Proxies };

struct GroupsShown {
    FigureTable table;
    QString summary{};
    QString explanation{};
};

GroupsShown groupsShown(GroupFigures figures, const Comparison& comparison, const Overlay& overlay,
                        std::size_t model, const Grouping& grouping, const StandIns& standIns) {
    const Wording& wording = comparison.wording();
    const QString proxies = describeStandIns(grouping.column, standIns);
    if (figures == GroupFigures::Proxies)
        return {standInsTable(grouping.column, standIns), proxies};
    if (figures == GroupFigures::Counts)
        return {breakdownTable(grouping.column, breakDown(comparison, model, grouping), wording), proxies};
    const std::vector<RunDisparity> runs =
        RunDisparity::of(comparison, overlay, counterpartsOf(overlay, model), grouping);
    GroupsShown shown{disparityTable(grouping.column, runs, wording)};
    if (runs.empty())
        return shown;
    const Disparity& first = runs.front().disparity;
    shown.summary =
        (runs.size() > 1 ? describeRunSavings(runs, wording) : describeDisparity(first, wording)) + ' ' +
        proxies;
    shown.explanation = explainDisparity(first, wording);
    return shown;
}

} // namespace

GroupsPanel::GroupsPanel(OpenStudy& study)
    : study_(study), model_(makeCombo("Model to break down", {}, 12)),
      column_(makeCombo("Column to break down by", {}, 10)), cuts_(makeField("Cut the column at", 84)),
      figures_(makeCombo("Figures for the groups", {}, 7)),
      kept_(named(new QCheckBox("Keep in the report"), "Keep in the report")),
      view_(new FigureView("Groups")), summary_(named(makeParagraph(), "Groups summary")),
      explanation_(makeParagraph()),
      without_(named(makeButton({}, ButtonKind::Link), "Compare with a run without it")) {
    cuts_->setPlaceholderText("cut at…");
    cuts_->setToolTip("Where to cut the number into bands: 65, over 65, or 25; 65");
    kept_->setToolTip(
        "The report always has the groups that you chose last. Tick this to keep these in it as well.");
    setLayout(
        makeColumn({makeRow({model_, makeLabel("by", Tone::Muted), column_, cuts_, Stretch(), figures_}, 6),
                    {view_, 1},
                    summary_,
                    explanation_,
                    makeRow({kept_, Stretch(), without_})},
                   6));
    setContentsMargins(0, 4, 0, 0);
    without_->hide();
    connect(column_, &QComboBox::activated, this, [this] { chooseGrouping({}); });
    connect(cuts_, &QLineEdit::editingFinished, this, [this] {
        if (cuts_->isModified())
            chooseGrouping(cuts_->text());
    });
    connect(kept_, &QCheckBox::clicked, this, &GroupsPanel::keepInReport);
    connect(without_, &QPushButton::clicked, this, &GroupsPanel::trainWithout);
    // Once the study has finished announcing its run.
    connect(&study, &OpenStudy::resultsChanged, this, &GroupsPanel::showBothRuns, Qt::QueuedConnection);
    connect(&study, &OpenStudy::replaced, this, [this] {
        toCompare_.reset();
        standIns_ = nullptr;
        job_.cancel();
    });
    (new WhenVisible(this, [this] { refresh(); }))
        ->on(study, &OpenStudy::comparisonChanged)
        ->on(*model_, &QComboBox::activated)
        ->on(*figures_, &QComboBox::activated);
    connect(&job_, &JobSlot::changed, this, [this] {
        if (!job_.isRunning() && std::exchange(isBehind_, false))
            QTimer::singleShot(0, this, &GroupsPanel::refresh);
    });
}

Grouping GroupsPanel::shownGrouping(const StudyPlan& plan) const {
    const Grouping& chosen = study_.decision().breakdown;
    if (const auto index = plan.table.find(chosen.column); index && !chosen.column.isEmpty()) {
        const Column& column = plan.table.column(*index);
        return column.type() == ColumnType::Number ? Grouping{column.name(), chosen.cuts, chosen.cutsAbove}
                                                   : Grouping{column.name()};
    }
    for (std::size_t index = 0; index < plan.uses.size(); ++index)
        if (plan.uses[index].role == Role::Predictor && plan.table.column(index).isCategory())
            return {plan.table.column(index).name()};
    return {plan.table.column(0).name()};
}

void GroupsPanel::chooseGrouping(const QString& cuts) {
    cuts_->setModified(false);
    const QString problem = study_.editDecision([&](DecisionSettings& decision) {
        decision.breakdown = Grouping::parse(column_->currentText(), cuts, study_.data().decimalHabits());
    });
    markInvalid(cuts_, !problem.isEmpty());
    if (!problem.isEmpty())
        showText(summary_, problem, Tone::Error);
    else
        refresh();
}

void GroupsPanel::keepInReport(bool isKept) {
    const Grouping grouping = shownGrouping(study_.shownComparison()->plan());
    study_.editDecision([&](DecisionSettings& decision) {
        std::erase(decision.keptBreakdowns, grouping);
        if (isKept)
            decision.keptBreakdowns.push_back(grouping);
    });
}

void GroupsPanel::showControls(const Comparison& comparison, const Grouping& grouping) {
    const Table& table = comparison.plan().table;
    setItems(column_, table.names(), static_cast<int>(table.indexOf(grouping.column)));
    keepChoice(model_, titlesOf(study_.overlay().results), comparison.cheapest().value_or(0));
    keepChoice(figures_, {"Ratios", "Counts", "Stand-ins"});
    figures_->setVisible(comparison.isBinary());
    cuts_->setVisible(table.column(grouping.column).type() == ColumnType::Number);
    if (!cuts_->isModified()) {
        cuts_->setText(grouping.cutsText());
        markInvalid(cuts_, false);
    }
    kept_->setChecked(std::ranges::count(study_.decision().keptBreakdowns, grouping) > 0);
}

void GroupsPanel::refresh() {
    const ComparisonPointer comparison = study_.shownComparison();
    // Replacing the job at every move would show nothing until the slider stopped.
    isBehind_ = job_.isRunning();
    if (!comparison || isBehind_)
        return;
    const Grouping grouping = shownGrouping(comparison->plan());
    showControls(*comparison, grouping);
    const auto figures =
        comparison->isBinary() ? static_cast<GroupFigures>(figures_->currentIndex()) : GroupFigures::Counts;
    const auto work = [comparison, grouping, figures, overlay = study_.overlay(),
                       model = model_->currentIndex(), known = standIns_](const Job& job) {
        const StudyPlanPointer& plan = comparison->results().plan;
        const auto standIns = known && known->plan == plan && known->grouping == grouping
                                  ? known
                                  : std::make_shared<const KnownStandIns>(
                                        KnownStandIns{plan, grouping, StandIns::of(*plan, grouping, job)});
        return std::pair(standIns,
                         groupsShown(figures, *comparison, overlay, model, grouping, standIns->found));
    };
    job_.start({}, work, [this](auto found) {
        standIns_ = found.first;
        view_->showTable(std::move(found.second.table));
        showText(summary_, found.second.summary, Tone::Body);
        showText(explanation_, found.second.explanation, Tone::Muted);
        offerRunWithout();
    });
}

void GroupsPanel::offerRunWithout() {
    const StandIns& found = standIns_->found;
    const QStringList columns = found.toLeaveOut(standIns_->grouping);
    without_->setVisible(!columns.isEmpty() && standIns_->plan->training &&
                         static_cast<std::size_t>(columns.size()) < standIns_->plan->predictors.size());
    without_->setText(found.isPredictor ? "Train without this column, and compare"
                                        : "Train without its stand-ins, and compare");
    without_->setToolTip(
        plainToolTip("Train a new run that leaves out " + listed(columns) + ", and show both"));
}

void GroupsPanel::trainWithout() {
    if (!standIns_ || standIns_->plan != study_.results().plan || study_.isTraining())
        return;
    const RunModel shown = study_.overlay().sources[model_->currentIndex()];
    const std::shared_ptr<const KnownStandIns> known = standIns_;
    study_.editDecision([&](DecisionSettings& decision) { decision.breakdown = known->grouping; });
    study_.editSettings([&](StudySettings& settings) {
        // Nothing else may differ between the two runs.
        settings = known->plan->settings;
        for (const QString& column : known->found.toLeaveOut(known->grouping))
            settings.roles[column] = Role::Excluded;
    });
    study_.train();
    toCompare_ = RunModel{study_.runs().current, shown.model};
}

void GroupsPanel::showBothRuns() {
    if (!toCompare_ || study_.isTraining())
        return;
    const RunModel before = *toCompare_;
    toCompare_.reset();
    if (study_.results().isEmpty() || study_.runs().current == before.run)
        return;
    std::vector<RunModel> ticks = study_.runs().ticks;
    std::erase_if(ticks, [&](const RunModel& tick) { return tick.model != before.model; });
    for (const RunModel& model : {before, RunModel{study_.runs().current, before.model}})
        if (std::ranges::count(ticks, model) == 0)
            ticks.push_back(model);
    study_.tick(std::move(ticks));
    // Related rows are kept together, so leaving a column out can change the split.
    if (!study_.overlay().indexOf(before))
        Q_EMIT study_.failed(
            QString(
                "Leaving the column out changed which rows validate, so run %1 cannot be compared with this "
                "one. Restore it in the Runs tab, or choose the split row by row in Setup "
                "and compare again.")
                .arg(before.run));
}

} // namespace claimlens
