#pragma once

#include "engine/models/forest/bag.h"
#include "engine/models/scores.h"

namespace claimlens {

struct Arrival {
    RowIndex row;
    std::uint32_t leaf;
};

/// Told where some rows end in one tree. Calls may run at once, but never two for the same row.
using LeafVisitor = std::function<void(std::size_t tree, std::span<const Arrival>)>;

/// Sends each row down every tree or, given `outOfBag`, down every tree that never saw it.
void routeRows(const Forest& forest, const BinnedRows& rows, const OutOfBag* outOfBag,
               const LeafVisitor& visit, const JobControl& job);

/// For each row, the sums of the class shares that trees have given it.
class ShareTotals {
public:
    ShareTotals(std::size_t rowCount, std::size_t classCount)
        : classCount_(classCount), sums_(rowCount * classCount) {}

    void add(const Forest& forest, std::size_t tree, std::span<const Arrival> arrivals);
    void add(const ShareTotals& other);

    /// The mean shares of those rows that have any.
    HeldOutScores means() const;

private:
    std::size_t classCount_;
    /// The first class's place holds the number of trees.
    std::vector<std::uint64_t> sums_;
};

/// The forest's scores. With `outOfBag`, a row that every tree saw has none.
HeldOutScores scoreRows(const Forest& forest, const BinnedRows& rows, const OutOfBag* outOfBag,
                        const JobControl& job);

} // namespace claimlens
