#include "engine/explore/drivers.h"

#include "engine/core/parallel.h"
#include "engine/prepare/leak_check.h"

#include <algorithm>

namespace claimlens {
namespace {

constexpr std::size_t mostDriverBands = 20;

/// By Chernoff's bound, a rate lies this far from `usual` by chance at most once in exp(surprise) times. It
/// holds for a handful of rows too, as a normal approximation does not.
double surpriseOfRate(double rate, double usual, double rowCount) {
    const auto term = [](double seen, double expected) {
        return seen > 0 ? seen * std::log(seen / expected) : 0;
    };
    return rowCount * (term(rate, usual) + term(1 - rate, 1 - usual));
}

/// 0 unless the rate is both beyond chance, among so many candidates, and different enough to matter.
double strikingness(double rate, double usual, double rowCount, std::size_t candidates) {
    constexpr double chance = 0.05;
    constexpr double leastOddsRatio = 1.5;
    if (rowCount == 0 || usual <= 0 || usual >= 1)
        return 0;
    const double odds = rate * (1 - usual);
    const double usualOdds = usual * (1 - rate);
    const double surprise = surpriseOfRate(rate, usual, rowCount);
    const bool matters = std::max(odds, usualOdds) >= leastOddsRatio * std::min(odds, usualOdds);
    return matters && surprise > std::log(static_cast<double>(candidates) / chance) ? surprise : 0;
}

double strikingnessOfBand(const Driver& driver, std::size_t band, std::size_t label,
                          const ClassTally& overall) {
    const ClassTally& tally = driver.tallies[band];
    const double usual = overall.rateOf(label);
    // Related rows say less than their number suggests, which only the interval allows for.
    if (tally.total() == 0 || tally.intervals[label].contains(usual))
        return 0;
    return strikingness(tally.rateOf(label), usual, static_cast<double>(tally.total()), driver.candidates);
}

Driver driverOf(const Exploration& exploration, std::size_t column, const Rows& sample) {
    const StudyPlan& plan = *exploration.plan;
    const ColumnUse& use = plan.uses[column];
    Bands bands = bandsForRates(exploration, column, mostDriverBands);
    Driver driver{.column = column,
                  .isKnownAfterwards = use.isKnownAfterwards(),
                  .bands = bands.all,
                  .tallies = exploration.tally(bands.bandOf, bands.all.size()),
                  .isOrdered = bands.areOrdered};
    for (const Band& band : driver.bands)
        driver.candidates += std::max<std::size_t>(1, band.valueCount);
    // The plan's own figure is of all its training rows, so it will not do once some of those are sealed.
    if (use.aloneAuc && exploration.rows.size() == plan.split.studied().size())
        driver.auc = use.aloneAuc;
    else if (!sample.empty())
        driver.auc = aloneAuc(plan.table.column(column).select(sample), gather(plan.outcome.labels, sample),
                              exploration.classCount());
    return driver;
}

} // namespace

bool Driver::standsOut(std::size_t band, std::size_t label, const ClassTally& overall) const {
    return strikingnessOfBand(*this, band, label, overall) > 0;
}

std::vector<std::size_t> Driver::strikingBands(std::size_t label, const ClassTally& overall) const {
    std::vector<std::size_t> striking;
    for (std::size_t band = 0; band < bands.size(); ++band)
        if (standsOut(band, label, overall))
            striking.push_back(band);
    std::ranges::stable_sort(striking, std::greater(), [&](std::size_t band) {
        return std::pair(tallies[band].rateOf(label) > overall.rateOf(label),
                         strikingnessOfBand(*this, band, label, overall));
    });
    return striking;
}

std::vector<LevelCode> strikingLevels(const Column& column, const Labels& labels, std::size_t classCount) {
    constexpr std::size_t mostKept = 12;
    if (!column.isCategory() || classCount < 2)
        return {};
    const auto levelCount = static_cast<std::size_t>(column.levels().size());
    Rows counts(levelCount * classCount);
    Rows sizes(levelCount);
    for (std::size_t row = 0; row < labels.size(); ++row) {
        if (const LevelCode level = column.codes()[row]; level != missingCode) {
            ++counts[level * classCount + labels[row]];
            ++sizes[level];
        }
    }
    const std::vector<std::size_t> classSizes = countClasses(labels, classCount);
    const std::size_t candidates = levelCount - std::ranges::count(sizes, 0);
    std::vector<double> scores(levelCount);
    std::vector<LevelCode> striking;
    for (std::size_t level = 0; level < levelCount; ++level) {
        const double size = sizes[level];
        for (std::size_t label = 0; label < classCount; ++label) {
            const double usual = static_cast<double>(classSizes[label]) / static_cast<double>(labels.size());
            const double rate = counts[level * classCount + label] / size;
            scores[level] = std::max(scores[level], strikingness(rate, usual, size, candidates));
        }
        if (scores[level] > 0)
            striking.push_back(static_cast<LevelCode>(level));
    }
    std::ranges::stable_sort(striking, std::greater(), [&](LevelCode level) { return scores[level]; });
    striking.resize(std::min(striking.size(), mostKept));
    return striking;
}

Bands bandsForRates(const Exploration& exploration, std::size_t column, std::size_t limit) {
    const Column cells = exploration.cells(column);
    return bandsOf(cells, limit,
                   {.evensCounts = exploration.hasOutcome(),
                    .keptLevels = strikingLevels(cells, exploration.labels, exploration.classCount())});
}

std::vector<Driver> findDrivers(const Exploration& exploration, const JobControl& job) {
    constexpr std::size_t sampledOfEachClass = 4000;
    const StudyPlan& plan = *exploration.plan;
    std::vector<std::size_t> columns = exploration.tellingColumns();
    std::erase_if(columns, [&](std::size_t column) { return plan.uses[column].role == Role::Outcome; });
    const Rows sample = exploration.hasOutcome()
                            ? sampleOfEachClass(plan.outcome, exploration.rows, sampledOfEachClass)
                            : Rows();
    std::vector<Driver> drivers(columns.size());
    parallelFor(columns.size(), [&](std::size_t index) {
        job.throwIfCancelled();
        drivers[index] = driverOf(exploration, columns[index], sample);
    });
    std::ranges::stable_sort(drivers, std::greater(), [](const Driver& driver) {
        return std::pair(!driver.isKnownAfterwards, driver.auc);
    });
    return drivers;
}

Rows rowsInBands(const Exploration& exploration, std::size_t column, const std::vector<std::size_t>& bands) {
    const Bands banded = bandsForRates(exploration, column, mostDriverBands);
    std::vector<bool> isWanted(banded.all.size());
    for (const std::size_t band : bands)
        isWanted[band] = true;
    return gather(exploration.rows, rowsWhere(exploration.rows.size(), [&](RowIndex place) -> bool {
                      return isWanted[banded.bandOf[place]];
                  }));
}

} // namespace claimlens
