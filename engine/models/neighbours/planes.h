#pragma once

#include "engine/models/neighbours/scan_simd.h"
#include "engine/prepare/features.h"

namespace claimlens {

/// How one byte of each point is made from its levels.
class Plane {
public:
    /// The planes of a schema's categories in the scan's order. Their counts are written to `shape`.
    static std::vector<Plane> allOf(const Schema& schema, ScanShape& shape);

    std::uint8_t byteOf(std::span<const Level> levels) const;
    PlaneKey keyOf(std::span<const Level> levels) const;

private:
    struct Member {
        std::size_t category;
        std::size_t levelCount;
    };

    explicit Plane(Member first, unsigned shift = 0)
        : members_{first}, combinations_(first.levelCount), shift_(shift) {}

    void makePackedKeys();

    /// The digits of a number, the highest first.
    std::vector<Member> members_;
    std::size_t combinations_;
    unsigned shift_;
    /// For a packed plane, the key of each combination.
    std::vector<PlaneKey> packedKeys_;
};

} // namespace claimlens
