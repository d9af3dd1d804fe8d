#include "app/pages/data/explore/pair_view.h"

#include "app/pages/data/explore/explore_views.h"
#include "engine/core/text.h"
#include "widgets/explore/pair_charts.h"
#include "widgets/explore/rate_charts.h"

namespace claimlens {
namespace {

const QString rateMapKind = "Rates";
const QString countMapKind = "Counts";
const QString scatterKind = "Scatter";
const QString boxesKind = "Box plots";

/// The places among `columns` of the two strongest predictors.
std::pair<std::size_t, std::size_t> likeliestPair(const StudyPlan& plan,
                                                  const std::vector<std::size_t>& columns) {
    Rows order = allRows(columns.size());
    std::ranges::stable_sort(order, std::greater(), [&](RowIndex place) {
        const ColumnUse& use = plan.uses[columns[place]];
        return std::pair(use.role == Role::Predictor, use.aloneAuc);
    });
    return {order[1], order[0]};
}

QString describeBrush(const Column& column, const Range& range) {
    const auto text = [&](double value) {
        return column.type() == ColumnType::Date ? formatDate(std::floor(value)) : formatNumber(value);
    };
    return column.name() + ' ' + text(range.low) + (range.high > range.low ? " to " + text(range.high) : "");
}

} // namespace

PairView::PairView()
    : ExploreView("Two columns"), across_(makeCombo("Across", {}, 17)), down_(makeCombo("Down", {}, 17)),
      kind_(makeCombo("Kind of chart", {}, 8)),
      chart_(
          new ExploreChart("Pair chart", makeRow({down_, makeLabel("by", Tone::Muted), across_, kind_}, 6))) {
    setContent(makeRow({chart_}));
    for (QComboBox* combo : {across_, down_, kind_})
        connect(combo, &QComboBox::activated, this, [this] { refresh(); });
}

void PairView::askForScatter(std::size_t across, std::size_t down) {
    askedFor_ = {voice().nameOf(across), voice().nameOf(down)};
    explore(voice());
}

void PairView::refresh() {
    Q_EMIT rowsDropped();
    const Exploration& explored = *voice().exploration;
    const std::vector<std::size_t> columns = explored.tellingColumns();
    if (columns.size() < 2) {
        showNothing("There are no two columns to compare", "Identifiers and constants are left out.");
        return;
    }
    const auto [usualAcross, usualDown] = likeliestPair(*explored.plan, columns);
    keepChoice(across_, namesOf(columns), usualAcross);
    keepChoice(down_, namesOf(columns), usualDown);
    const auto asked = std::exchange(askedFor_, std::nullopt);
    if (asked) {
        setChoice(across_, std::max(0, across_->findText(asked->first)));
        setChoice(down_, std::max(0, down_->findText(asked->second)));
    }
    const std::size_t across = columns[across_->currentIndex()];
    const std::size_t down = columns[down_->currentIndex()];

    QStringList kinds{countMapKind};
    if (voice().hasRates())
        kinds.prepend(rateMapKind);
    if (!explored.table().column(across).isCategory() && !explored.table().column(down).isCategory())
        kinds << scatterKind;
    if (explored.table().column(down).type() == ColumnType::Number)
        kinds << boxesKind;
    keepChoice(kind_, kinds);
    if (asked && kinds.contains(scatterKind))
        setChoice(kind_, kind_->findText(scatterKind));

    const QString kind = kind_->currentText();
    if (kind == scatterKind)
        workOut(
            [=](const Exploration& exploration, const Job&) { return scatterOf(exploration, across, down); },
            [this](const Scatter& scatter) { showScatter(scatter); });
    else if (kind == boxesKind)
        workOut(
            [=](const Exploration& exploration, const Job&) { return boxPlotsOf(exploration, down, across); },
            [this](const BoxPlots& plots) {
                chart_->showChart(boxPlotChart(voice(), plots), boxPlotCaption,
                                  [this, plots](const ChartArea& area) {
                                      if (const auto choice = choiceAmongBoxes(voice(), plots, area))
                                          Q_EMIT rowsChosen(*choice);
                                  });
            });
    else
        workOut(
            [=](const Exploration& exploration, const Job&) { return crossTabOf(exploration, across, down); },
            [this, kind](const CrossTab& tab) { showMap(tab, kind == rateMapKind); });
}

void PairView::showMap(const CrossTab& tab, bool ofRates) {
    const QString tints =
        ofRates ? voice().wording.say("Overall %1. Cells of under %2 {claims} are paler. ",
                                      formatShare(voice().overallRate()), formatCount(fewestForFullTint))
                : QString();
    chart_->showChart((ofRates ? rateMapChart : countMapChart)(voice(), tab),
                      tints + "Click or drag to see the rows.",
                      [this, tab](const ChartArea& area) { chooseCells(tab, area); });
}

void PairView::showScatter(const Scatter& scatter) {
    QString caption;
    if (!scatter.density.empty())
        caption =
            voice().wording.say("Stronger colour means more {claims}") +
            (voice().hasRates() ? ", and a cell takes the colour of a class that is unusually common there. "
                                : ". ");
    if (scatter.offGrid > 0)
        caption += "Far outliers are off the chart: " + formatCount(scatter.offGrid) + ". ";
    chart_->showChart(scatterChart(voice(), scatter), caption + "Drag to see the rows.",
                      [this, across = scatter.across, down = scatter.down](const ChartArea& area) {
                          choosePoints(across, down, area);
                      });
}

void PairView::chooseCells(const CrossTab& tab, const ChartArea& area) {
    const auto acrossBands = placesWithin(area.x, tab.acrossBands.size());
    const auto downBands = placesWithin(area.y, tab.downBands.size());
    if (!acrossBands || !downBands)
        return;
    Q_EMIT rowsChosen(
        {voice().wording.say("%1: %2; %3: %4", voice().nameOf(tab.across),
                             describeSpan(tab.acrossBands, *acrossBands), voice().nameOf(tab.down),
                             describeSpan(tab.downBands, *downBands)),
         [exploration = voice().exploration, across = tab.across, down = tab.down, first = *acrossBands,
          second = *downBands] { return rowsInCells(*exploration, across, first, down, second); },
         voice().nameOf(tab.across)});
}

void PairView::choosePoints(std::size_t across, std::size_t down, const ChartArea& area) {
    const Table& table = voice().exploration->table();
    const std::vector<ValueLimits> limits{{across, area.x.low, area.x.high}, {down, area.y.low, area.y.high}};
    Q_EMIT rowsChosen(
        {describeBrush(table.column(across), area.x) + "; " + describeBrush(table.column(down), area.y),
         [exploration = voice().exploration, limits] { return rowsWithin(*exploration, limits); },
         voice().nameOf(across)});
}

} // namespace claimlens
