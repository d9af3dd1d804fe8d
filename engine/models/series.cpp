#include "engine/models/series.h"

#include "engine/models/learners.h"

#include <set>

namespace claimlens {

std::vector<std::uint32_t> distinctSeries(std::span<const std::uint32_t> usual) {
    const std::set<std::uint32_t> claimed(usual.begin(), usual.end());
    std::set<std::uint32_t> given;
    auto spare = static_cast<std::uint32_t>(learners().size());
    std::vector<std::uint32_t> distinct;
    for (const std::uint32_t series : usual) {
        while (claimed.contains(spare) || given.contains(spare))
            ++spare;
        distinct.push_back(given.contains(series) ? spare : series);
        given.insert(distinct.back());
    }
    return distinct;
}

} // namespace claimlens
