#include "engine/models/boosting/bundles.h"

#include <algorithm>

namespace claimlens {

void Bundle::unfold(const GradientSum* joint, GradientSum* histogram) const {
    std::size_t run = 1;
    for (const Member& member : members) {
        for (std::size_t first = 0; first < cellCount; first += run * member.cellCount)
            for (std::size_t cell = 0; cell < member.cellCount; ++cell)
                for (std::size_t place = 0; place < run; ++place)
                    histogram[member.offset + cell] += joint[first + cell * run + place];
        run *= member.cellCount;
    }
}

Bundles::Bundles(const CellRows& rows) {
    // Joint cells must be unfolded at every node, which only enough rows repay.
    constexpr std::size_t rowsPerJointCell = 256;
    const std::size_t mostCells = std::min(maxBins, rows.fittedCount() / rowsPerJointCell);
    std::vector<std::uint32_t> features = rows.byName;
    std::ranges::stable_sort(features, std::greater{},
                             [&](std::uint32_t each) { return rows.map.cellCount(each); });
    for (const std::uint32_t feature : features) {
        const std::size_t cells = rows.map.cellCount(feature);
        const auto roomy = std::ranges::find_if(
            all, [&](const Bundle& each) { return each.cellCount * cells <= mostCells; });
        Bundle& bundle = roomy == all.end() ? all.emplace_back() : *roomy;
        bundle.members.push_back({feature, cells, histogramSize});
        bundle.cellCount *= cells;
        histogramSize += cells;
    }
    for (Bundle& bundle : all) {
        if (bundle.members.size() == 1)
            continue;
        bundle.jointCells.resize(rows.fittedCount());
        std::size_t digit = 1;
        for (const Bundle::Member& member : bundle.members) {
            std::ranges::transform(
                bundle.jointCells, rows.columns[member.feature], bundle.jointCells.begin(),
                [digit](Bin joint, Bin cell) { return static_cast<Bin>(joint + cell * digit); });
            digit *= member.cellCount;
        }
    }
}

} // namespace claimlens
