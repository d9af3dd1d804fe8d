#pragma once

#include "engine/models/note_of.h"

namespace claimlens {

/// The held-out figure of a tuning curve.
struct TuningMeasure {
    static constexpr auto savedName = "tuningMeasure";
    enum class Kind : std::uint8_t {
        OutOfBagAuc,
        LeaveOneOutAuc,
        FoldAuc,
        FoldBrierScore,
        FoldErrorRate,
        FoldLogLoss
    };
    friend constexpr auto savedNames(Kind) {
        return std::array{"outOfBagAuc",    "leaveOneOutAuc", "foldAuc",
                          "foldBrierScore", "foldErrorRate",  "foldLogLoss"};
    }

    Kind kind = Kind::FoldAuc;

    static void fields(auto& self, auto& archive) { archive("kind", self.kind); }
};
QString inWords(const TuningMeasure& fact, const Wording& wording);

struct HeldOutScoresSampled {
    static constexpr auto savedName = "heldOutScoresSampled";
    std::size_t rows = 0;

    static void fields(auto& self, auto& archive) { archive("rows", self.rows); }
};
QString inWords(const HeldOutScoresSampled& fact, const Wording& wording);

} // namespace claimlens
