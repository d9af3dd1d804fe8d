#include "engine/core/text.h"
#include "engine/study/score_columns.h"

namespace claimlens {

QString inWords(const UnusableScoreColumn& fact, const Wording& wording) {
    using Fault = UnusableScoreColumn::Fault;
    const QString column = quoted(fact.column);
    const QString row = formatCount(fact.row + 1);
    switch (fact.fault) {
    case Fault::NoNumber:
        return wording.say("The score column %1 must be a number.", column);
    case Fault::Gap:
        return wording.say("The score column %1 has no number in row %2. Models are compared on the same "
                           "{claims}, so each needs one.",
                           column, row);
    case Fault::NoProbability:
        return wording.say(
            "The score column %1 is taken as probabilities, and in row %2 it is outside 0 to 1.", column,
            row);
    case Fault::ManyClasses:
        break;
    }
    return wording.say("The score column %1 needs an outcome of two classes.", column);
}

QString inWords(const ScoreColumnSummary& fact, const Wording& /*wording*/) {
    switch (fact.use) {
    case ScoreColumnSummary::Use::AsProbabilities:
        return "within [0, 1], so taken as probabilities";
    case ScoreColumnSummary::Use::Calibrated:
        return "not probabilities, so calibrated on training rows";
    case ScoreColumnSummary::Use::RankingOnly:
        break;
    }
    return "not probabilities, so it has a threshold only if one is searched for or set by hand";
}

} // namespace claimlens
