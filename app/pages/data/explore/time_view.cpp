#include "app/pages/data/explore/explore_views.h"
#include "widgets/explore/rate_charts.h"

namespace claimlens {
namespace {

class TimeView : public ExploreView {
public:
    TimeView()
        : ExploreView("Over time"), column_(makeCombo("Time", {}, 16)), unit_(makeCombo("Period", {}, 9)),
          volume_(new ExploreChart("Volume chart", makeRow({column_, unit_}, 6))),
          rate_(new ExploreChart("Rate chart")) {
        setContent(makeRow({{volume_, 1}, {rate_, 1}}, 10));
        for (QComboBox* combo : {column_, unit_})
            connect(combo, &QComboBox::activated, this, [this] { refresh(); });
    }

private:
    void refresh() override {
        Q_EMIT rowsDropped();
        workOut([](const Exploration& exploration, const Job&) { return timeColumnsOf(exploration); },
                [this](const std::vector<std::size_t>& columns) { showColumns(columns); });
    }

    void showColumns(const std::vector<std::size_t>& columns) {
        if (columns.empty()) {
            showNothing(
                "No column tells the time",
                "Make a date from its parts with a formula under Steps, or change a type under Table.");
            return;
        }
        keepChoice(column_, namesOf(columns));
        // After the first, in the order of CalendarUnit.
        keepChoice(unit_, {"Automatic", "By day", "By week", "By month", "By quarter", "By year"});
        const std::size_t column = columns[column_->currentIndex()];
        const int choice = unit_->currentIndex();
        const auto unit = choice == 0 ? std::nullopt : std::optional(static_cast<CalendarUnit>(choice - 1));
        unit_->setVisible(voice().exploration->table().column(column).type() == ColumnType::Date);
        rate_->setVisible(voice().hasRates());
        for (ExploreChart* chart : {volume_, rate_})
            chart->showChart({}, {}, {});
        workOut([column, unit](const Exploration& exploration,
                               const Job&) { return timelineOf(exploration, column, unit); },
                [this](const Timeline& timeline) { showTimeline(timeline); });
    }

    void showTimeline(const Timeline& timeline) {
        if (timeline.bands.empty())
            return;
        const auto choose = [this, timeline](const ChartArea& area) { choosePeriods(timeline, area.x); };
        const Band& first = timeline.bands.front();
        const QString by = first.kind == Band::Kind::Period && first.step.count == 1
                               ? ", by " + calendarUnitNames()[static_cast<int>(first.step.unit)]
                               : "";
        const std::size_t total = std::reduce(timeline.volumes.begin(), timeline.volumes.end());
        volume_->showChart(
            volumeChart(voice(), timeline),
            voice().wording.say("%1%2. Click or drag to see the rows.", voice().wording.counted(total), by),
            choose);
        if (voice().hasRates())
            rate_->showChart(rateOverTimeChart(voice(), timeline),
                             voice().counted(voice().exploration->rows.size()) + by + '.', choose);
    }

    void choosePeriods(const Timeline& timeline, const Range& brush) {
        const std::vector<double> places = placesOfPeriods(timeline);
        // A brush takes in a period as soon as it is well onto its bar.
        const double leeway = places.size() > 1 ? (places[1] - places[0]) / 3 : 1;
        const auto first = std::ranges::lower_bound(places, brush.low - leeway) - places.begin();
        const auto end = std::ranges::upper_bound(places, brush.high + leeway) - places.begin();
        if (first >= end)
            return;
        const BandSpan periods{static_cast<std::size_t>(first), static_cast<std::size_t>(end - 1)};
        const QString name = voice().nameOf(timeline.column);
        Q_EMIT rowsChosen({name + ": " + describeSpan(timeline.bands, periods),
                           [exploration = voice().exploration, timeline, periods] {
                               return rowsInPeriods(*exploration, timeline, periods);
                           },
                           name, true});
    }

    QComboBox* column_;
    QComboBox* unit_;
    ExploreChart* volume_;
    ExploreChart* rate_;
};

} // namespace

ExploreView* makeTimeView() {
    return new TimeView;
}

} // namespace claimlens
