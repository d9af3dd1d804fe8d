#include "app/pages/decide/figure_tabs.h"

#include "app/pages/common/page.h"
#include "app/pages/decide/groups_panel.h"
#include "app/pages/decide/runs_panel.h"
#include "app/pages/decide/savings_watch.h"
#include "app/pages/decide/test_set_panel.h"
#include "engine/present/decision_tables.h"
#include "widgets/kit/controls.h"
#include "widgets/kit/scaling.h"
#include "widgets/tables/figure_view.h"
#include "widgets/theme/theme.h"

namespace claimlens {
namespace {

FigureView* makeLiveTable(const QString& name, OpenStudy& study, FigureTable (*tableOf)(const Comparison&)) {
    auto* view = new FigureView(name);
    const auto refresh = [view, &study, tableOf] {
        if (study.shownComparison())
            view->showTable(tableOf(*study.shownComparison()));
    };
    WhenVisible* live = (new WhenVisible(view, refresh))->on(study, &OpenStudy::comparisonChanged);
    followScale(view, [live] { live->request(); });
    return view;
}

void removeColumn(FigureTable& table, qsizetype column) {
    table.header.removeAt(column);
    for (FigureRow& row : table.rows)
        row.cells.erase(row.cells.begin() + column);
}

/// In large type there is no room for the cost per claim, and the AUC's interval is left to its working.
FigureTable standingsThatFit(const Comparison& comparison) {
    FigureTable table = standingsTable(comparison);
    const Wording& wording = comparison.wording();
    const qsizetype perClaim =
        table.header.indexOf(wording.countsErrors ? "Errors" : wording.say("Per {claim}"));
    if (theme().scale == 1 || perClaim < 0)
        return table;
    removeColumn(table, perClaim);
    for (FigureRow& row : table.rows)
        for (std::size_t column = 1; column < row.cells.size(); ++column)
            row.cells[column].text = row.cells[column].text.section(" (", 0, 0);
    return table;
}

class BaselinesPanel : public QWidget {
public:
    BaselinesPanel(OpenStudy& study, const SavingsWatch& savings)
        : study_(study), savings_(savings), model_(makeCombo("Model to set against the baselines")),
          size_(makeCombo("Size column", {}, 16)), view_(new FigureView("Baselines")),
          sizeLabel_(makeLabel({}, Tone::Muted)), sizeRow_(widgetOf(makeRow({sizeLabel_, size_}))) {
        setLayout(makeColumn({makeRow({model_, Stretch(), sizeRow_}), {view_, 1}}, 4));
        setContentsMargins(0, 6, 0, 0);
        connect(size_, &QComboBox::activated, this, [this](int choice) {
            study_.editDecision([&](DecisionSettings& decision) {
                decision.sizeColumn = choice == 0 ? QString() : size_->currentText();
            });
        });
        (new WhenVisible(this, [this] { refresh(); }))
            ->on(study, &OpenStudy::comparisonChanged)
            ->on(savings, &SavingsWatch::ready)
            ->on(*model_, &QComboBox::activated);
    }

private:
    void refresh() {
        if (!study_.shownComparison())
            return;
        const Comparison& comparison = *savings_.comparison();
        const StudyPlan& plan = comparison.plan();
        QStringList columns{"the cost column, if any"};
        for (std::size_t index = 0; index < plan.uses.size(); ++index)
            if (plan.table.column(index).type() == ColumnType::Number &&
                !plan.uses[index].isKnownAfterwards())
                columns << plan.table.column(index).name();
        setItems(size_, columns,
                 std::max(0, static_cast<int>(columns.indexOf(comparison.settings().sizeColumn))));
        sizeLabel_->setText(inWords(Baseline::LargestFirst, comparison.wording()) + ", by");
        sizeRow_->setVisible(comparison.isBinary() && !comparison.wording().countsErrors);
        keepChoice(model_, titlesOf(comparison.results()), comparison.cheapest().value_or(0));
        FigureTable table =
            baselinesTable(comparison, savings_.sizes(), savings_.intervals(), model_->currentIndex());
        removeColumn(table, 0);
        view_->showTable(std::move(table));
    }

    OpenStudy& study_;
    const SavingsWatch& savings_;
    QComboBox* model_;
    QComboBox* size_;
    FigureView* view_;
    QLabel* sizeLabel_;
    QWidget* sizeRow_;
};

class AucTestsPanel : public QWidget {
public:
    explicit AucTestsPanel(OpenStudy& study) : view_(new FigureView("AUC tests")) {
        setLayout(makeColumn({view_}));
        const auto refresh = [this, &study] {
            view_->showTable({});
            if (!study.results().isEmpty())
                job_.start(
                    {},
                    [results = study.overlay().results](const Job& job) {
                        return aucTestsTable(results, job);
                    },
                    [this](FigureTable table) { view_->showTable(std::move(table)); });
        };
        (new WhenVisible(this, refresh))->on(study, &OpenStudy::runsChanged);
    }

private:
    FigureView* view_;
    JobSlot job_;
};

} // namespace

QTabWidget* makeFigureTabs(OpenStudy& study, const SavingsWatch& savings) {
    auto* tabs = named(new QTabWidget, "Figures");
    tabs->addTab(makeLiveTable("Standings", study, standingsThatFit), "Models");
    tabs->addTab(makeLiveTable("Rates", study, ratesTable), "Rates");
    tabs->addTab(new BaselinesPanel(study, savings), "Baselines");
    tabs->addTab(new GroupsPanel(study), "Groups");
    const int aucTests = tabs->addTab(new AucTestsPanel(study), "AUC tests");
    tabs->addTab(scrolling(new TestSetPanel(study)), "Test set");
    tabs->addTab(new RunsPanel(study), "Runs");
    QObject::connect(&study, &OpenStudy::resultsChanged, tabs, [tabs, aucTests, &study] {
        tabs->setTabEnabled(aucTests, study.results().isEmpty() || study.results().plan->outcome.isBinary());
    });
    return tabs;
}

} // namespace claimlens
