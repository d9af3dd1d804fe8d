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
    for (Plane& plane : packed)
        plane.makePackedKeys();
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
    if (!packedKeys_.empty())
        return packedKeys_[byteOf(levels)];
    PlaneKey key;
    key.fill(byteOf(levels));
    return key;
}

void Plane::makePackedKeys() {
    packedKeys_.resize(combinations_);
    for (std::size_t own = 0; own < combinations_; ++own) {
        for (std::size_t other = 0; other < combinations_; ++other) {
            std::size_t placeValue = combinations_;
            for (const Member& member : members_) {
                placeValue /= member.levelCount;
                packedKeys_[own][other] +=
                    own / placeValue % member.levelCount != other / placeValue % member.levelCount ? 1 : 0;
            }
        }
    }
}

} // namespace claimlens
