#include "engine/core/text.h"
#include "engine/models/neighbours/neighbours_facts.h"
#include "engine/models/neighbours/neighbours_learner.h"

#include <cmath>

namespace claimlens {
namespace {

QString roughDuration(double seconds) {
    constexpr double minute = 60;
    constexpr double hour = 60 * minute;
    constexpr double secondsStep = 5;
    if (seconds < 1.5 * minute)
        return counted(static_cast<std::size_t>(std::ceil(seconds / secondsStep) * secondsStep), "second");
    if (seconds < 1.5 * hour)
        return counted(static_cast<std::size_t>(std::round(seconds / minute)), "minute");
    return counted(static_cast<std::size_t>(std::round(seconds / hour)), "hour");
}

QString neighbourLimitPattern(TooManyNeighbours::Limit limit) {
    switch (limit) {
    case TooManyNeighbours::Limit::TrainingRows:
        return "the training set has only %1";
    case TooManyNeighbours::Limit::UndersampledRows:
        return "undersampling leaves the training set only %1";
    case TooManyNeighbours::Limit::SearchedRows:
        break;
    }
    return "the search is limited to %1 (knn.max_rows)";
}

} // namespace

QString inWords(const NeighboursSummary& fact, const Wording& wording) {
    return wording.say("k = %1 among %2%3", formatCount(fact.k), counted(fact.rows, "row"),
                       fact.isWeighted ? ", weighted by distance" : "");
}

QString inWords(const TunedNeighbourCount& /*fact*/, const Wording& /*wording*/) {
    return neighbourCountSetting.label;
}

QString inWords(const NeighboursSampled& fact, const Wording& wording) {
    return wording.say(
        "Neighbours are sought in a random sample of %1 of the %2 training rows; raise %3 (%4) to use more.",
        formatCount(fact.searched), formatCount(fact.rows), quoted(neighbourRowLimitSetting.label),
        neighbourRowLimitSetting.key);
}

QString inWords(const NeighbourCountUntuned& /*fact*/, const Wording& /*wording*/) {
    return "There were too few held-out rows of each outcome to tune k, so a middling value was taken.";
}

QString inWords(const NeighbourCountTunedOnSample& fact, const Wording& wording) {
    return wording.say("k was tuned on held-out scores of %1 of the %2 training rows.",
                       formatCount(fact.scored), formatCount(fact.rows));
}

QString inWords(const TooManyNeighbours& fact, const Wording& wording) {
    return wording.say("The number of neighbours (knn.k) is %1, but %2. Choose a smaller k, or auto.",
                       formatCount(fact.k),
                       wording.say(neighbourLimitPattern(fact.limit), counted(fact.rows, "row")));
}

QString inWords(const SlowNeighbourSearch& fact, const Wording& wording) {
    return wording.say("The search for neighbours will take roughly %1.", roughDuration(fact.seconds));
}

} // namespace claimlens
