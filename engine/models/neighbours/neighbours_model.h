#pragma once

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

struct Neighbour {
    /// An index into TrainingSet::whole(), which is the training rows in order unless they were resampled.
    /// Loading a model cannot check it.
    RowIndex row = 0;
    /// In scaled units.
    double distance = 0;
    ClassIndex label = 0;

    bool operator==(const Neighbour&) const = default;
};

/// Scores a row by the classes of the k training rows nearest to it, and of all that tie with the k-th.
class NeighboursModel : public Model {
public:
    NeighboursModel(std::shared_ptr<const NeighbourVotes> votes, std::size_t k);

    Scores predict(const Features& features, const JobControl& job) const override;
    void save(ArchiveWriter& archive) const override;
    static std::shared_ptr<const Model> load(const ArchiveReader& archive, const Schema& schema,
                                             std::size_t classCount);

    std::size_t k() const { return k_; }
    /// The rows that give this row its score, nearest first: k of them, or more where there are ties.
    std::vector<Neighbour> neighboursOf(const Features& features, RowIndex row) const;

private:
    std::shared_ptr<const NeighbourVotes> votes_;
    std::size_t k_;
};

} // namespace claimlens
