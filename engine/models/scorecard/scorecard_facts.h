#pragma once

#include "engine/models/note_of.h"

namespace claimlens {

struct ScorecardSummary {
    static constexpr auto savedName = "scorecard.summary";
    std::size_t curves = 0;
    std::size_t pairs = 0;
    std::size_t lines = 0;

    static void fields(auto& self, auto& archive) {
        archive("curves", self.curves);
        archive("pairs", self.pairs);
        archive("lines", self.lines);
    }
};
QString inWords(const ScorecardSummary& fact, const Wording& wording);

struct TunedScorecardRounds {
    static constexpr auto savedName = "scorecard.tunedRounds";
};
QString inWords(const TunedScorecardRounds& fact, const Wording& wording);

struct ScorecardIsEmpty {
    static constexpr auto savedName = "scorecard.isEmpty";
};
QString inWords(const ScorecardIsEmpty& fact, const Wording& wording);

} // namespace claimlens
