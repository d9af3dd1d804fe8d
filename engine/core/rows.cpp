#include "engine/core/rows.h"

#include "engine/core/random.h"

namespace claimlens {

Rows sampleRows(std::size_t count, std::size_t limit, std::uint64_t seed) {
    if (count <= limit)
        return allRows(count);
    Random random(seed);
    Rows rows;
    rows.reserve(limit);
    for (RowIndex row = 0; rows.size() < limit; ++row)
        if (random.below(count - row) < limit - rows.size())
            rows.push_back(row);
    return rows;
}

std::vector<std::size_t> countClasses(std::span<const ClassIndex> labels, std::size_t classCount) {
    std::vector<std::size_t> counts(classCount);
    for (const ClassIndex label : labels)
        ++counts[label];
    return counts;
}

} // namespace claimlens
