#include "engine/models/neighbours/neighbour_votes.h"

#include <cmath>

namespace claimlens {

NeighbourVotes::NeighbourVotes(ReferenceRows reference, const Schema& schema, VotingRule rule,
                               const JobControl& job)
    : index_(std::move(reference), schema, job), rule_(std::move(rule)),
      classCounts_(index_.reference().pointCount() * rule_.classWeights.size()) {
    const ReferenceRows& rows = index_.reference();
    for (std::size_t point = 0; point < rows.pointCount(); ++point)
        for (std::size_t at = rows.firstRow[point]; at < rows.firstRow[point + 1]; ++at)
            ++classCounts_[point * rule_.classWeights.size() + rows.labels[at]];
}

std::vector<Scores> NeighbourVotes::score(const NeighbourQueries& queries, std::span<const std::size_t> ks,
                                          const JobControl& job) const {
    std::vector<Scores> scores;
    while (scores.size() < ks.size())
        scores.push_back(Scores::zeros(queries.rows.size(), rule_.classWeights.size()));
    // A row that is left out is found as its own nearest neighbour, and its vote is then taken away.
    const auto sought = [&](std::size_t k) {
        return std::min(k + (queries.ownLabels ? 1 : 0), index_.rowCount());
    };

    const auto vote = [&](std::size_t place, Neighbourhood& neighbourhood) {
        const OwnLabel own =
            queries.ownLabels ? OwnLabel((*queries.ownLabels)[queries.rows[place]]) : std::nullopt;
        std::span<const MeasuredPoint> measured;
        for (std::size_t candidate = ks.size(); candidate-- > 0;) {
            const std::span<const std::uint32_t> points = neighbourhood.narrowTo(sought(ks[candidate]));
            const std::span<double> votes = scores[candidate].row(place);
            if (rule_.weights == NeighbourWeights::Equal) {
                countEqually(points, own, votes);
            } else {
                measured = measured.empty() ? neighbourhood.measured() : measured.first(points.size());
                countByDistance(measured, own, votes);
            }
            turnIntoShares(votes);
        }
    };
    index_.search(queries.features, queries.rows, sought(ks.back()), vote, job);
    return scores;
}

void NeighbourVotes::countEqually(std::span<const std::uint32_t> points, OwnLabel own,
                                  std::span<double> votes) const {
    for (std::size_t label = 0; label < votes.size(); ++label) {
        std::uint32_t count = 0;
        for (const std::uint32_t point : points)
            count += classCounts_[point * votes.size() + label];
        votes[label] = count - (own == label ? 1 : 0);
    }
}

void NeighbourVotes::countByDistance(std::span<const MeasuredPoint> points, OwnLabel own,
                                     std::span<double> votes) const {
    const auto add = [&](std::uint32_t point, double weight) {
        for (std::size_t label = 0; label < votes.size(); ++label)
            votes[label] += weight * classCounts_[point * votes.size() + label];
    };
    auto next = points.begin();
    for (; next != points.end() && next->squaredDistance == 0; ++next)
        add(next->point, 1);
    if (own && votes[*own] > 0)
        --votes[*own];
    // Rows at no distance outweigh all others.
    if (std::ranges::max(votes) == 0)
        for (; next != points.end(); ++next)
            add(next->point, 1 / std::sqrt(next->squaredDistance));
}

void NeighbourVotes::turnIntoShares(std::span<double> votes) const {
    double total = 0;
    for (std::size_t label = 0; label < votes.size(); ++label)
        total += votes[label] *= rule_.classWeights[label];
    for (double& share : votes)
        share = total > 0 ? share / total : 1 / static_cast<double>(votes.size());
}

} // namespace claimlens
