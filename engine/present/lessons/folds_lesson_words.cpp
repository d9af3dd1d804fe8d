#include "engine/core/text.h"
#include "engine/lessons/folds_experiment.h"

#include <numeric>

namespace claimlens {

LessonFindings FoldsExperiment::findings(std::size_t round) const {
    const Round& shown = rounds[round];
    const auto errorOf = [](const BinaryCounts& counts) { return rateFigure(Metric::ErrorRate, counts); };
    return {{"Error rates",
             {"This fold's error", "Cross-validated error", "Training error", "Error on fresh claims"},
             {{{errorOf(shown.counts), errorOf(crossValidated), errorOf(training), errorOf(fresh)}}}},
            QString("Fold %1 of %2: the model is fitted to %3, and is wrong on %4 of the other %5.")
                .arg(formatCount(round + 1), formatCount(rounds.size()),
                     counted(shown.fitted.size(), "claim"), formatCount(shown.counts.fp + shown.counts.fn),
                     formatCount(shown.heldOut.size()))};
}

Answer FoldsExperiment::answer() {
    constexpr std::array mistakes{8.0, 10.0, 6.0, 9.0, 7.0};
    constexpr double claims = 40 * mistakes.size();
    const double all = std::reduce(mistakes.begin(), mistakes.end());
    return {all / claims, 0.003, all / mistakes.size() / 100,
            QString("Mistakes / claims = %1 / %2 = %3")
                .arg(formatNumber(all), formatNumber(claims), formatPercent(all / claims)),
            true};
}

} // namespace claimlens
