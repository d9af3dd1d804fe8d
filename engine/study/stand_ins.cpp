#include "engine/study/stand_ins.h"

#include "engine/study/breakdown.h"

#include <boost/math/special_functions/gamma.hpp>

#include <algorithm>

namespace claimlens {
namespace {

struct TieToGroups {
    double strength = 0;
    double pValue = 1;
};

TieToGroups tieBetween(const GroupedRows& groups, const Bands& bands) {
    const std::size_t width = bands.all.size();
    std::vector<double> inGroup(groups.names.size());
    std::vector<double> inBand(width);
    std::vector<double> inBoth(inGroup.size() * width);
    for (std::size_t row = 0; row < groups.groupOf.size(); ++row) {
        ++inGroup[groups.groupOf[row]];
        ++inBand[bands.bandOf[row]];
        ++inBoth[groups.groupOf[row] * width + bands.bandOf[row]];
    }
    const auto freedomOf = [](const std::vector<double>& counts) {
        return static_cast<double>(std::ranges::count_if(counts, [](double count) { return count > 0; })) - 1;
    };
    const auto rows = static_cast<double>(groups.groupOf.size());
    const double freedom = freedomOf(inGroup) * freedomOf(inBand);
    const double shorterSide = std::min(freedomOf(inGroup), freedomOf(inBand));
    if (shorterSide < 1 || shorterSide >= rows - 1)
        return {};
    double phiSquared = -1;
    for (std::size_t cell = 0; cell < inBoth.size(); ++cell)
        if (inBoth[cell] > 0)
            phiSquared += inBoth[cell] * inBoth[cell] / (inGroup[cell / width] * inBand[cell % width]);
    const double beyondChance = std::max(0.0, phiSquared - freedom / (rows - 1));
    const double most = shorterSide - shorterSide * shorterSide / (rows - 1);
    return {std::min(1.0, std::sqrt(beyondChance / most)),
            boost::math::gamma_q(freedom / 2, std::max(0.0, rows * phiSquared) / 2)};
}

} // namespace

StandIns StandIns::of(const StudyPlan& plan, const Grouping& grouping, const JobControl& job) {
    constexpr std::size_t mostRows = 20'000;
    constexpr std::size_t mostLevels = 50;
    constexpr std::size_t mostRanges = 10;
    constexpr double chanceOfAFalseName = 0.05;
    const QString own = columnOf(plan.table, grouping).name();
    const Rows& studied = plan.split.studied();
    const Rows rows = gather(studied, sampleRows(studied.size(), mostRows, 0));
    const GroupedRows groups = GroupedRows::of(plan.table, grouping, rows, {});
    StandIns found;
    for (const PredictorSource& source : plan.predictors) {
        job.throwIfCancelled();
        if (source.column == own || source.secondColumn == own) {
            found.isPredictor = true;
            continue;
        }
        const Column values = predictorTable(plan.table, {source}).column(0).select(rows);
        const TieToGroups tie = tieBetween(
            groups, bandsOf(values, values.isCategory() ? mostLevels : mostRanges, {.evensCounts = true}));
        if (tie.strength >= weakestStandIn &&
            tie.pValue * static_cast<double>(plan.predictors.size()) < chanceOfAFalseName)
            found.others.push_back({source.name(), source.column, tie.strength});
    }
    std::ranges::stable_sort(found.others, std::greater(), &StandIn::strength);
    return found;
}

QStringList StandIns::toLeaveOut(const Grouping& grouping) const {
    if (isPredictor)
        return {grouping.column};
    QStringList columns;
    for (const StandIn& each : others)
        columns << each.column;
    columns.removeDuplicates();
    return columns;
}

} // namespace claimlens
