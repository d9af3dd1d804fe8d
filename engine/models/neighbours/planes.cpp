#include "engine/models/neighbours/planes.h"

#include <algorithm>
#include <climits>

namespace claimlens {

std::vector<Plane> Plane::allOf(const Schema& schema, ScanShape& shape) {
    std::vector<Member> categories;
    for (const Feature& feature : schema)
        if (feature.isCategory())
            categories.push_back({categories.size(), static_cast<std::size_t>(feature.levels.size())});
    // The largest go first, and the smaller fill the room that they leave.
    std::ranges::stable_sort(categories, std::greater(), &Member::levelCount);
    std::vector<Plane> packed;
    std::vector<Plane> narrow;
    std::vector<Plane> wide;
    for (const Member& category : categories) {
        const auto roomy = std::ranges::find_if(packed, [&](const Plane& plane) {
            return plane.combinations_ * category.levelCount <= sizeof(PlaneKey) &&
                   plane.members_.size() < mostPackedCategories;
        });
        if (roomy != packed.end()) {
            roomy->members_.push_back(category);
            roomy->combinations_ *= category.levelCount;
        } else if (category.levelCount <= 1U << CHAR_BIT) {
            auto& planes = category.levelCount <= sizeof(PlaneKey) ? packed : narrow;
            planes.push_back(Plane(category));
        } else {
            wide.insert(wide.end(), {Plane(category), Plane(category, CHAR_BIT)});
        }
    }
    shape.packedPlanes = packed.size();
    shape.narrowCategories = narrow.size();
    shape.wideCategories = wide.size() / 2;
    packed.insert(packed.end(), narrow.begin(), narrow.end());
    packed.insert(packed.end(), wide.begin(), wide.end());
    return packed;
}

std::uint8_t Plane::byteOf(std::span<const Level> levels) const {
    std::size_t combination = 0;
    for (const Member& member : members_)
        combination = combination * member.levelCount + levels[member.category];
    return static_cast<std::uint8_t>(combination >> shift_);
}

PlaneKey Plane::keyOf(std::span<const Level> levels) const {
    PlaneKey key{};
    if (combinations_ > key.size()) {
        key.fill(byteOf(levels));
        return key;
    }
    std::size_t runLength = combinations_;
    for (const Member& member : members_) {
        runLength /= member.levelCount;
        for (std::size_t combination = 0; combination < combinations_;)
            for (std::size_t level = 0; level < member.levelCount; ++level)
                for (std::size_t each = 0; each < runLength; ++each)
                    key[combination++] += level != levels[member.category] ? 1 : 0;
    }
    return key;
}

} // namespace claimlens
