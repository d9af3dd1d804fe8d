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

void removeColumn(FigureTable& table, qsizetype column) {
    table.header.removeAt(column);
    for (FigureRow& row : table.rows)
        row.cells.erase(row.cells.begin() + column);
}

/// Every model that the verdict weighs, drawn or not.
FigureView* makeStandings(OpenStudy& study, const SavingsWatch& savings) {
    auto* view = new FigureView("Standings");
    view->keepBestRowInSight();
    const auto refresh = [view, &savings] {
        if (!savings.comparison())
            return;
        const Wording& wording = savings.comparison()->wording();
        FigureTable table = standingsTable(*savings.comparison());
        // In large type the AUC's interval is left to its working.
        if (theme().scale > 1)
            for (FigureRow& row : table.rows)
                for (std::size_t column = 1; column < row.cells.size(); ++column)
                    row.cells[column].text = row.cells[column].text.section(" (", 0, 0);
        view->setSpareColumns({wording.countsErrors ? "Errors" : wording.say("Per {claim}"), "Threshold"});
        view->showTable(std::move(table));
    };
    WhenVisible* live = (new WhenVisible(view, refresh))->on(study, &OpenStudy::comparisonChanged);
    followScale(view, [live] { live->request(); });
    return view;
}

/// A row for each figure, and a column for each model or, with more than two classes, each class of one
/// model.
class RatesPanel : public QWidget {
public:
    RatesPanel(OpenStudy& study, const SavingsWatch& savings)
        : savings_(savings), model_(makeCombo("Model whose rates are shown")),
          view_(new FigureView("Rates")) {
        setLayout(makeColumn({makeRow({model_, Stretch()}), {view_, 1}}, 0));
        (new WhenVisible(this, [this] { refresh(); }))
            ->on(study, &OpenStudy::comparisonChanged)
            ->on(*model_, &QComboBox::activated);
    }

private:
    void refresh() {
        if (!savings_.comparison())
            return;
        const Comparison& comparison = *savings_.comparison();
        keepChoice(model_, titlesOf(comparison.results()), comparison.cheapest().value_or(0));
        model_->setHidden(comparison.isBinary());
        FigureTable table = ratesTable(comparison);
        if (!comparison.isBinary()) {
            const ModelResult& model = *comparison.results().models[model_->currentIndex()];
            std::erase_if(table.rows, [&](const FigureRow& row) { return row.series != model.series; });
            for (std::size_t row = 0; row < table.rows.size(); ++row)
                table.rows[row].cells.front().text =
                    comparison.plan().outcome.classNames.value(static_cast<qsizetype>(row));
            table.header.front() = "Class against the rest";
        }
        // Down the side, there is room to spell them out.
        for (const auto& [letters, name] : {std::pair("TP", "True positives"),
                                            {"FN", "False negatives"},
                                            {"FP", "False positives"},
                                            {"TN", "True negatives"}})
            table.header.replaceInStrings(letters, QString("%1 (%2)").arg(name, letters));
        view_->showTable(transposed(table));
    }

    const SavingsWatch& savings_;
    QComboBox* model_;
    FigureView* view_;
};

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
        QStringList columns{comparison.losses().steering.varies() ? "(the costs' column)"
                                                                  : "(choose a column)"};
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

FigureTabs::FigureTabs(OpenStudy& study, const SavingsWatch& savings) {
    named(this, "Figures");
    addTab(makeStandings(study, savings), "Models");
    longTabs_ << addTab(new RatesPanel(study, savings), "Rates");
    addTab(new BaselinesPanel(study, savings), "Baselines");
    longTabs_ << addTab(new GroupsPanel(study), "Groups");
    const int aucTests = addTab(new AucTestsPanel(study), "AUC tests");
    addTab(scrolling(new TestSetPanel(study)), "Test set");
    longTabs_ << addTab(new RunsPanel(study), "Runs");
    connect(&study, &OpenStudy::replaced, this, [this] { setCurrentIndex(0); });
    connect(&study, &OpenStudy::resultsChanged, this, [this, aucTests, &study] {
        setTabEnabled(aucTests, study.results().isEmpty() || study.results().plan->outcome.isBinary());
    });
}

} // namespace claimlens
