#pragma once

#include "engine/models/forms/nearest_rows.h"
#include "engine/models/learner.h"
#include "engine/models/neighbours/reference_rows.h"

#include <array>

namespace claimlens {

class NeighbourVotes;

/// In the order of the setting's choices.
enum class NeighbourWeights : std::uint8_t { Equal, InverseDistance };

constexpr auto savedNames(NeighbourWeights) {
    return std::array{"equal", "inverseDistance"};
}

/// Scores a row by the classes of the k training rows nearest to it, and of all that tie with the k-th.
class NeighboursModel final : public Model, public NearestRows {
public:
    NeighboursModel(std::shared_ptr<const NeighbourVotes> votes, std::size_t k);

    Scores predict(const Features& features, const JobControl& job) const override;
    void save(ArchiveWriter& archive) const override;
    static std::shared_ptr<const Model> load(const ArchiveReader& archive, const Schema& schema,
                                             std::size_t classCount);

    FittedForm form() const override { return this; }
    std::size_t k() const override { return k_; }
    std::vector<Neighbour> neighboursOf(const Features& features, RowIndex row) const override;
    NeighbourErrors errorsByK(const NeighbourErrorsRequest& request) const override;

private:
    std::shared_ptr<const NeighbourVotes> votes_;
    std::size_t k_;
};

} // namespace claimlens
