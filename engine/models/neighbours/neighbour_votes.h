#pragma once

#include "engine/models/neighbours/neighbour_index.h"
#include "engine/models/neighbours/neighbours_model.h"

namespace claimlens {

struct VotingRule {
    NeighbourWeights weights = NeighbourWeights::Equal;
    std::vector<double> classWeights{};

    static void fields(auto& self, auto& archive) {
        archive("weights", self.weights);
        archive("classWeights", self.classWeights);
    }
};

struct NeighbourQueries {
    const Features& features;
    std::span<const RowIndex> rows;
    /// For leave-one-out scores of rows that are themselves reference rows: their labels, by row.
    const Labels* ownLabels = nullptr;
};

/// Turns neighbours into class shares.
class NeighbourVotes {
public:
    /// `largestK` is as for NeighbourIndex.
    NeighbourVotes(ReferenceRows reference, const Schema& schema, VotingRule rule, std::size_t largestK,
                   const JobControl& job);

    /// Scores for each of `ks`, which ascend, from one search. A k beyond the rows that there are takes them
    /// all.
    std::vector<Scores> score(const NeighbourQueries& queries, std::span<const std::size_t> ks,
                              const JobControl& job) const;

    const NeighbourIndex& index() const { return index_; }
    const VotingRule& rule() const { return rule_; }

private:
    using OwnLabel = std::optional<ClassIndex>;
    class Tally;

    NeighbourIndex index_;
    VotingRule rule_;
    /// For each class, its rows at each point.
    std::vector<std::uint32_t> classCounts_;
};

} // namespace claimlens
