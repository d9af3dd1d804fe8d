#pragma once

#include "engine/core/random.h"
#include "engine/models/forest/bag_source.h"

namespace claimlens {

/// Where a record starts, in words, since the processor multiplies an index by eight for nothing.
using RecordPlace = std::uint32_t;

inline const std::uint8_t* recordAt(const std::uint8_t* records, RecordPlace place) {
    return records + recordWord * place;
}

/// Room for records, starting on a cache line.
class RecordMemory {
public:
    std::uint8_t* withRoomFor(std::size_t bytes);

private:
    std::vector<std::uint8_t> bytes_;
};

/// The records of the distinct rows of one tree's bag, packed together unless they must stand as strips do.
class BaggedRows {
public:
    /// Takes a bag in place of the last. Returns the bins of levels, as in ForestTree, which it finds from
    /// that bag alone.
    std::vector<std::vector<Bin>> fill(const BagSource& source, const Sample& sample,
                                       std::span<const std::uint8_t> draws, Random& random);

    std::size_t size() const { return size_; }
    /// If not, the records are where their rows' are in the source, and must stay there.
    bool isPacked() const { return isPacked_; }
    RecordPlace placeOf(std::size_t index) const {
        return static_cast<RecordPlace>((isPacked_ ? index : rows_[index]) * (stride_ / recordWord));
    }
    std::size_t stride() const { return stride_; }
    const std::uint8_t* records() const { return records_; }
    const std::vector<std::uint32_t>& classDraws() const { return classDraws_; }

private:
    void listRows(std::span<const std::uint8_t> draws);
    void dealIntoParts(Random& random);

    std::size_t size_ = 0;
    /// The first `size_` are the bag's rows, ascending, and the part that each is dealt to.
    Rows rows_;
    std::vector<std::uint8_t> parts_;
    std::vector<std::uint32_t> classDraws_;
    RecordMemory memory_;
    std::uint8_t* records_ = nullptr;
    std::size_t stride_ = 0;
    bool isPacked_ = true;
};

} // namespace claimlens
