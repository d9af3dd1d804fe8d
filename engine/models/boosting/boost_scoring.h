#pragma once

#include "engine/models/boosting/booster.h"
#include "engine/models/scores.h"

namespace claimlens {

/// A booster's trees as moves between slots, by which many rows go down a tree at once.
class BoostScorer {
public:
    /// The booster must outlive this.
    explicit BoostScorer(const Booster& booster);

    Scores predict(const Features& features, const JobControl& job) const;

private:
    struct Split {
        /// A place in `used_`.
        std::size_t column;
        SlotMove move;
    };
    struct Route {
        std::vector<Split> splits{};
        std::vector<double> valueOfSlot{};
    };

    void scoreBlock(const Features& features, std::size_t begin, std::size_t end, Scores& scores,
                    const JobControl& job) const;

    const Booster& booster_;
    /// The features that some tree splits on.
    std::vector<std::uint32_t> used_;
    std::vector<Route> routes_;
};

} // namespace claimlens
