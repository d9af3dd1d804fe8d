#include "engine/lessons/matrix_experiment.h"

#include "engine/core/text.h"
#include "engine/decide/priced_claims.h"
#include "engine/present/metric_words.h"

#include <cmath>

namespace claimlens {

BinaryCounts StatedRates::counts() const {
    const auto partOf = [](double share, double whole) {
        return static_cast<std::uint64_t>(std::llround(share * whole));
    };
    const std::uint64_t positives = partOf(prevalence, claimCount);
    const std::uint64_t negatives = partOf(1, claimCount) - positives;
    const std::uint64_t caught = partOf(sensitivity, static_cast<double>(positives));
    const std::uint64_t cleared = partOf(specificity, static_cast<double>(negatives));
    return {.tp = caught, .fn = positives - caught, .fp = negatives - cleared, .tn = cleared};
}

MatrixExperiment MatrixExperiment::ofOwn(const BinaryCounts& counts) {
    const std::uint64_t positives = counts.tp + counts.fn;
    const std::uint64_t negatives = counts.fp + counts.tn;
    return {{{"Yours", counts, 3},
             {"Flag none", {.fn = positives, .tn = negatives}, 4},
             {"Flag all", {.tp = positives, .fp = negatives}, 5}}};
}

double MatrixExperiment::costPerClaim(std::size_t model, double missedClaim) const {
    const ConfusionMatrix confusion(models[model].counts);
    return Assessment{confusion, costOf(confusion, LossMatrix::ofErrors(falseAlarm, missedClaim))}
        .costPerClaim();
}

Answer MatrixExperiment::answer() {
    const MatrixExperiment examples;
    const BinaryCounts& forest = examples.models[1].counts;
    const BinaryCounts& neighbours = examples.models[2].counts;
    const auto moreAlarms = static_cast<double>(forest.fp - neighbours.fp);
    const auto fewerMisses = static_cast<double>(neighbours.fn - forest.fn);
    const double level = moreAlarms * falseAlarm / fewerMisses;
    return {level, 0.5, moreAlarms * falseAlarm,
            QString("%1 × %2 / %3 = %4")
                .arg(formatNumber(moreAlarms), formatNumber(falseAlarm), formatNumber(fewerMisses),
                     formatNumber(level))};
}

} // namespace claimlens
