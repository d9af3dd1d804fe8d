#include "engine/models/neighbours/neighbour_votes.h"

#include <array>
#include <cmath>

namespace claimlens {

/// The votes for one query, as its neighbourhood widens.
class NeighbourVotes::Tally {
public:
    Tally(const NeighbourVotes& votes, OwnLabel own)
        : counts_(votes.classCounts_), pointCount_(votes.index_.reference().pointCount()),
          classWeights_(votes.rule_.classWeights) {
        if (own)
            whole_[*own] = -1;
    }

    /// `rows` is what the points hold together, so the first class needs no count.
    void addEqually(std::span<const Candidate> points, std::size_t rows) {
        for (std::size_t label = 1; label < classWeights_.size(); ++label) {
            std::uint32_t count = 0;
            for (const Candidate& each : points)
                count += rowsAt(each.point, label);
            whole_[label] += count;
            rows -= count;
        }
        whole_[0] += static_cast<double>(rows);
    }

    void addByDistance(std::span<const MeasuredPoint> points) {
        for (const auto& [squaredDistance, candidate] : points) {
            const double weight = squaredDistance > 0 ? 1 / std::sqrt(squaredDistance) : 1;
            for (std::size_t label = 0; label < classWeights_.size(); ++label)
                (squaredDistance > 0 ? byDistance_ : whole_)[label] +=
                    weight * rowsAt(candidate.point, label);
        }
    }

    void writeShares(std::span<double> shares) const {
        // Under distance weights, rows at no distance outweigh all others.
        const auto& votes =
            std::ranges::max(std::span(whole_).first(shares.size())) > 0 ? whole_ : byDistance_;
        double total = 0;
        for (std::size_t label = 0; label < shares.size(); ++label)
            total += shares[label] = votes[label] * classWeights_[label];
        for (double& share : shares)
            share = total > 0 ? share / total : 1 / static_cast<double>(shares.size());
    }

private:
    std::uint32_t rowsAt(std::uint32_t point, std::size_t label) const {
        return counts_[label * pointCount_ + point];
    }

    std::span<const std::uint32_t> counts_;
    std::size_t pointCount_;
    std::span<const double> classWeights_;
    std::array<double, maxClasses> whole_{};
    std::array<double, maxClasses> byDistance_{};
};

NeighbourVotes::NeighbourVotes(ReferenceRows reference, const Schema& schema, VotingRule rule,
                               std::size_t largestK, const JobControl& job)
    : index_(std::move(reference), schema, largestK, job), rule_(std::move(rule)),
      classCounts_(index_.reference().pointCount() * rule_.classWeights.size()) {
    const ReferenceRows& rows = index_.reference();
    for (std::size_t point = 0; point < rows.pointCount(); ++point)
        for (std::size_t at = rows.firstRow[point]; at < rows.firstRow[point + 1]; ++at)
            ++classCounts_[rows.labels[at] * rows.pointCount() + point];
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
        Tally tally(*this, own);
        for (std::size_t index = 0; index < ks.size(); ++index) {
            const std::size_t rowsBefore = neighbourhood.rowsGiven();
            const std::span<const Candidate> added = neighbourhood.widenTo(sought(ks[index]));
            if (rule_.weights == NeighbourWeights::Equal)
                tally.addEqually(added, neighbourhood.rowsGiven() - rowsBefore);
            else
                tally.addByDistance(neighbourhood.measure(added));
            tally.writeShares(scores[index].row(place));
        }
    };
    index_.search(queries.features, queries.rows, sought(ks.back()), vote, job);
    return scores;
}

} // namespace claimlens
