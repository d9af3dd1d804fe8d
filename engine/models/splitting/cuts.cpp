#include "engine/models/splitting/cuts.h"

#include "engine/table/table.h"

#include <algorithm>

namespace claimlens {

double cutBetween(double low, double high) {
    const double middle = std::midpoint(low, high);
    return middle < high ? middle : low;
}

std::vector<std::uint32_t> featuresByName(const Schema& schema) {
    QStringList keys;
    for (const Feature& feature : schema)
        keys << nameKey(feature.name);
    std::vector<std::uint32_t> order = allRows(schema.size());
    std::ranges::stable_sort(order,
                             [&](std::uint32_t a, std::uint32_t b) { return keys.at(a) < keys.at(b); });
    return order;
}

} // namespace claimlens
