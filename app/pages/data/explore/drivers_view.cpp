#include "app/pages/data/explore/explore_views.h"
#include "engine/core/text.h"
#include "widgets/explore/rate_charts.h"
#include "widgets/tables/figure_list.h"

namespace claimlens {
namespace {

class DriversView : public ExploreView {
public:
    DriversView()
        : ExploreView("Drivers"), list_(new FigureList("Ranked columns", {0, 2})),
          chart_(new ExploreChart("Driver chart")) {
        setContent(makeRow({{new Card({}, {list_}), 5}, {chart_, 7}}, 10));
        connect(list_, &FigureList::rowChosen, this, [this](std::size_t row) { showDriver(drivers_[row]); });
    }

private:
    void refresh() override {
        workOut(findDrivers, [this](std::vector<Driver> drivers) {
            drivers_ = std::move(drivers);
            list_->showTable(driversTable(voice(), drivers_));
            if (drivers_.empty())
                showNothing("No column to rank", "Every other column is an identifier or has one value.");
        });
    }

    void showDriver(const Driver& driver) {
        Q_EMIT rowsDropped();
        chart_->showChart(driverChart(voice(), driver), voice().describe(driver),
                          [this, driver](const ChartArea& area) { chooseBands(driver, area.y); });
    }

    void chooseBands(const Driver& driver, const Range& brush) {
        constexpr qsizetype mostNamed = 4;
        const std::optional<BandSpan> places = placesWithin(brush, driver.bands.size());
        if (!places)
            return;
        const std::vector<std::size_t> drawn = bandsAsDrawn(voice(), driver);
        std::vector<std::size_t> bands;
        QStringList names;
        for (std::size_t place = places->first; place <= places->last; ++place) {
            bands.push_back(drawn[place]);
            names << inWords(driver.bands[drawn[place]], voice().wording);
        }
        const QString name = voice().nameOf(driver.column);
        Q_EMIT rowsChosen({name + ": " + listed(names, mostNamed),
                           [exploration = voice().exploration, column = driver.column, bands] {
                               return rowsInBands(*exploration, column, bands);
                           },
                           name});
    }

    FigureList* list_;
    ExploreChart* chart_;
    std::vector<Driver> drivers_;
};

} // namespace

ExploreView* makeDriversView() {
    return new DriversView;
}

} // namespace claimlens
