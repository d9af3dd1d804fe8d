#pragma once

#include "engine/models/note_of.h"

namespace claimlens {

struct BoostSummary {
    static constexpr auto savedName = "boost.summary";
    std::uint32_t rounds = 0;
    std::uint32_t leaves = 0;
    double rate = 0;
    bool hasTreesForEachClass = false;
    QStringList rising{};
    QStringList falling{};

    static void fields(auto& self, auto& archive) {
        archive("rounds", self.rounds);
        archive("leaves", self.leaves);
        archive("rate", self.rate);
        archive("hasTreesForEachClass", self.hasTreesForEachClass);
        archive("rising", self.rising);
        archive("falling", self.falling);
    }
};
QString inWords(const BoostSummary& fact, const Wording& wording);

struct TunedBoostLeaves {
    static constexpr auto savedName = "boost.tunedLeaves";
};
QString inWords(const TunedBoostLeaves& fact, const Wording& wording);

struct BoostRanOutOfRounds {
    static constexpr auto savedName = "boost.ranOutOfRounds";
};
QString inWords(const BoostRanOutOfRounds& fact, const Wording& wording);

struct BoostFoundNoSplit {
    static constexpr auto savedName = "boost.noSplit";
};
QString inWords(const BoostFoundNoSplit& fact, const Wording& wording);

/// A predictor with which risk was required only to rise, or only to fall.
struct RefusedTrend {
    enum class Reason : std::uint8_t { NoSuchPredictor, NotANumber, BothWays, ManyClasses };

    QString predictor;
    Reason reason = Reason::NoSuchPredictor;
};
QString inWords(const RefusedTrend& fact, const Wording& wording);

} // namespace claimlens
