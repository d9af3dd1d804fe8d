#include "engine/models/neighbours/neighbours_model.h"

#include "engine/core/archive.h"
#include "engine/models/neighbours/neighbour_votes.h"

#include <cmath>

namespace claimlens {

NeighboursModel::NeighboursModel(std::shared_ptr<const NeighbourVotes> votes, std::size_t k)
    : votes_(std::move(votes)), k_(k) {}

Scores NeighboursModel::predict(const Features& features, const JobControl& job) const {
    return std::move(votes_->score({features, allRows(features.rowCount)}, {&k_, 1}, job).front());
}

void NeighboursModel::save(ArchiveWriter& archive) const {
    archive("k", k_);
    archive("rule", votes_->rule());
    archive("reference", votes_->index().reference());
}

std::shared_ptr<const Model> NeighboursModel::load(const ArchiveReader& archive, const Schema& schema,
                                                   std::size_t classCount) {
    const auto k = archive.take<std::uint64_t>("k");
    auto rule = archive.take<VotingRule>("rule");
    ReferenceRows reference = ReferenceRows::load(archive.record("reference"), schema, classCount);
    ArchiveReader::require(k >= 1 && k <= reference.rows.size());
    ArchiveReader::require(rule.classWeights.size() == classCount);
    constexpr double largestSummableWeight = 1e100;
    for (const double weight : rule.classWeights)
        ArchiveReader::require(weight >= 0 && weight < largestSummableWeight);
    return std::make_shared<NeighboursModel>(
        std::make_shared<NeighbourVotes>(std::move(reference), schema, std::move(rule), k, JobControl{}), k);
}

std::vector<Neighbour> NeighboursModel::neighboursOf(const Features& features, RowIndex row) const {
    const ReferenceRows& reference = votes_->index().reference();
    std::vector<Neighbour> neighbours;
    const auto list = [&](std::size_t, Neighbourhood& neighbourhood) {
        for (const auto& [squaredDistance, each] : neighbourhood.measure(neighbourhood.widenTo(k_)))
            for (std::size_t at = reference.firstRow[each.point]; at < reference.firstRow[each.point + 1];
                 ++at)
                neighbours.push_back({reference.rows[at], std::sqrt(squaredDistance), reference.labels[at]});
    };
    votes_->index().search(features, {&row, 1}, k_, list, {});
    std::ranges::sort(neighbours, {},
                      [](const Neighbour& each) { return std::pair(each.distance, each.row); });
    return neighbours;
}

} // namespace claimlens
