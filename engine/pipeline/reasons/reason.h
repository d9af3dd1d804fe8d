#pragma once

#include "engine/core/wording.h"
#include "engine/prepare/predictors.h"

#include <variant>

namespace claimlens {

/// A claim's number beside the training rows', of which four fifths are at least `low`, and four fifths at
/// most `high`.
struct NumberBesideUsual {
    double value = 0;
    double low = 0;
    double median = 0;
    double high = 0;
    double minimum = 0;
    double maximum = 0;
};

struct LevelBesideUsual {
    QString level;
    /// Of the training rows. Empty for a level that is not among their commonest.
    std::optional<double> share{};
    /// Empty if that is the claim's own, or if no level is common.
    QString commonest{};
};

struct GapBesideUsual {
    double share = 0;
};

/// The words of a free text, which have no usual value.
struct OwnWording {};

/// All that is known of a score from elsewhere.
struct GivenScore {
    double value = 0;
};

/// One predictor that moves a claim's score, with the claim's value beside what is usual.
struct Reason {
    PredictorSource source;
    std::variant<NumberBesideUsual, LevelBesideUsual, GapBesideUsual, OwnWording, GivenScore> evidence;
    bool lowersScore = false;
};
/// "delay is 41; most are 7 or less"
QString inWords(const Reason& reason, const Wording& wording);

} // namespace claimlens
