#include "app/pages/data/explore/explore_views.h"
#include "engine/core/text.h"
#include "widgets/explore/pair_charts.h"
#include "widgets/explore/rate_charts.h"
#include "widgets/tables/figure_list.h"

namespace claimlens {
namespace {

const QString howToGetNumbers =
    "A column's type is changed under Table, and new columns are made under Steps.";

class NumbersView : public ExploreView {
public:
    NumbersView()
        : ExploreView("Numbers"), list_(new FigureList("Spread of each number", {0})),
          chart_(new ExploreChart("Box plots")) {
        setContent(makeRow({{new Card({}, {list_}), 2}, {chart_, 1}}, 10));
        connect(list_, &FigureList::rowChosen, this,
                [this](std::size_t row) { showBoxes(spreads_[row].column); });
    }

private:
    void refresh() override {
        workOut(spreadsOf, [this](std::vector<ColumnSpread> spreads) {
            spreads_ = std::move(spreads);
            chart_->showChart({}, {}, {});
            list_->showTable(spreadsTable(voice(), spreads_));
            if (spreads_.empty())
                showNothing("No column holds numbers", howToGetNumbers);
        });
    }

    void showBoxes(std::size_t column) {
        Q_EMIT rowsDropped();
        workOut([column](const Exploration& exploration,
                         const Job&) { return boxPlotsOf(exploration, column, std::nullopt); },
                [this](const BoxPlots& plots) {
                    chart_->showChart(boxPlotChart(voice(), plots), boxPlotCaption,
                                      [this, plots](const ChartArea& area) {
                                          if (const auto choice = choiceAmongBoxes(voice(), plots, area))
                                              Q_EMIT rowsChosen(*choice);
                                      });
                });
    }

    FigureList* list_;
    ExploreChart* chart_;
    std::vector<ColumnSpread> spreads_;
};

class CorrelationsView : public ExploreView {
public:
    explicit CorrelationsView(std::function<void(std::size_t, std::size_t)> showPair)
        : ExploreView("Correlations"), method_(makeCombo("Kind of correlation", {}, 18)),
          chart_(new ExploreChart("Correlation map", makeRow({method_}))), showPair_(std::move(showPair)) {
        setContent(makeRow({chart_}));
        connect(method_, &QComboBox::activated, this, [this] { refresh(); });
    }

private:
    void refresh() override {
        keepChoice(method_, {"Of values (Pearson)", "Of ranks (Spearman)"});
        const auto method = static_cast<CorrelationMethod>(method_->currentIndex());
        workOut([method](const Exploration& exploration,
                         const Job& job) { return correlationsOf(exploration, method, job); },
                [this](const Correlations& correlations) { showMap(correlations); });
    }

    void showMap(const Correlations& correlations) {
        const std::vector<std::size_t>& columns = correlations.columns;
        if (columns.size() < 2) {
            showNothing("Correlations need two columns of numbers", howToGetNumbers);
            return;
        }
        const QString which =
            columns.size() < correlations.numberColumnCount
                ? QString("The %1 of %2 numbers that are most closely tied to another. ")
                      .arg(formatCount(columns.size()), formatCount(correlations.numberColumnCount))
                : QString();
        chart_->showChart(correlationChart(voice(), correlations), which + "Click a cell to see that pair.",
                          [this, columns](const ChartArea& area) {
                              const auto across = placesWithin(area.x, columns.size());
                              const auto down = placesWithin(area.y, columns.size());
                              if (across && down)
                                  showPair_(columns[across->first], columns[down->first]);
                          });
    }

    QComboBox* method_;
    ExploreChart* chart_;
    std::function<void(std::size_t, std::size_t)> showPair_;
};

} // namespace

std::optional<RowChoice> choiceAmongBoxes(const ExploreVoice& voice, const BoxPlots& plots,
                                          const ChartArea& area) {
    const std::optional<BandSpan> boxes = placesWithin(area.x, plots.bands.size());
    if (!boxes)
        return std::nullopt;
    const QString name = voice.nameOf(plots.column);
    return RowChoice{voice.wording.say("%1, with %2 from %3 to %4", describeSpan(plots.bands, *boxes), name,
                                       formatNumber(area.y.low), formatNumber(area.y.high)),
                     [exploration = voice.exploration, plots, span = *boxes, area] {
                         return rowsInBoxes(*exploration, plots, span, area.y.low, area.y.high);
                     },
                     name};
}

ExploreView* makeNumbersView() {
    return new NumbersView;
}

ExploreView* makeCorrelationsView(std::function<void(std::size_t, std::size_t)> showPair) {
    return new CorrelationsView(std::move(showPair));
}

} // namespace claimlens
