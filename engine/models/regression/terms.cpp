#include "engine/models/regression/terms.h"

#include "engine/core/moments_simd.h"
#include "engine/core/parallel.h"
#include "engine/models/regression/products_simd.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <tuple>

namespace claimlens {
namespace {

constexpr std::size_t fewestLevelsSetApart = 64;
/// One over anything less could overflow, so such a number counts as constant.
constexpr double leastHalfRange = 1e-290;

void standardise(FeatureTerms& feature, std::span<const double> values, ValueRange range) {
    const double halfRange = range.high / 2 - range.low / 2;
    feature.mean = range.low;
    if (halfRange < leastHalfRange)
        return;
    // Working within [-1, 1] keeps the squares of very large and very small numbers in range.
    const double shrink = 0.5 / halfRange;
    const double origin = values.front() * shrink;
    const auto [sum, squares] = momentsOf(values, shrink, origin);
    const auto count = static_cast<double>(values.size());
    feature.mean = (origin + sum / count) / shrink;
    feature.scale = shrink / std::sqrt((squares - sum * sum / count) / (count - 1));
    feature.reach = std::max(range.high - feature.mean, feature.mean - range.low) * feature.scale;
}

struct ClassDivide {
    /// A gap between the classes, or no more than a shared end, lets the slope across it grow without bound.
    bool exists = false;
    /// Whether each class has a range to itself.
    bool partsAll = false;
};

ClassDivide findDivide(std::span<const double> values, const Labels& labels,
                       std::span<const ClassIndex> classes) {
    std::array<ValueRange, maxClasses> ranges{};
    for (std::size_t row = 0; row < values.size(); ++row)
        if (ValueRange& range = ranges[labels[row]]; values[row] < range.low || values[row] > range.high)
            range.include({values[row], values[row]});
    std::vector<ClassIndex> ascending(classes.begin(), classes.end());
    std::ranges::sort(ascending, {},
                      [&](ClassIndex each) { return std::pair(ranges[each].low, ranges[each].high); });
    ValueRange below = ranges[ascending.front()];
    ClassDivide divide{.partsAll = classes.size() > 1};
    for (const ClassIndex each : std::span(ascending).subspan(1)) {
        divide.exists = divide.exists || below.high <= ranges[each].low;
        divide.partsAll = divide.partsAll && below.high < ranges[each].low;
        below.include(ranges[each]);
    }
    return divide;
}

FeatureTerms examineNumber(std::span<const double> values, const Labels& labels,
                           std::span<const ClassIndex> classes) {
    FeatureTerms feature{.terms = {noTerm}};
    standardise(feature, values, rangeOf(values));
    // Classes that overlap in the first rows overlap in all. One that has no rows yet overlaps nothing.
    constexpr std::size_t firstRows = 1000;
    ClassDivide divide = findDivide(values.first(std::min(firstRows, values.size())), labels, classes);
    if (divide.exists)
        divide = findDivide(values, labels, classes);
    feature.separates = divide.partsAll;
    feature.isUnbounded.assign(classes.size() - 1, divide.exists && feature.scale > 0);
    return feature;
}

FeatureTerms examineCategory(std::span<const Level> levels, std::size_t levelCount, const Labels& labels,
                             std::span<const ClassIndex> classes) {
    FeatureTerms feature{.terms = std::vector(levelCount, noTerm),
                         .levelRows = std::vector<std::size_t>(levelCount)};
    std::vector<std::uint32_t> classesSeen(levelCount);
    for (std::size_t row = 0; row < levels.size(); ++row) {
        ++feature.levelRows[levels[row]];
        classesSeen[levels[row]] |= 1U << labels[row];
    }
    // Against a level that lacks an outcome, no other level would have a finite coefficient.
    const auto reference =
        std::ranges::max_element(classesSeen, {}, [](std::uint32_t seen) { return std::popcount(seen); });
    feature.reference = static_cast<Level>(reference - classesSeen.begin());
    feature.separates = classes.size() > 1 && std::popcount(*reference) == 1;
    for (const std::uint32_t seen : classesSeen) {
        for (const ClassIndex each : classes.subspan(1)) {
            const std::uint32_t needed = (1U << classes.front()) | (1U << each);
            feature.isUnbounded.push_back(seen != 0 && (seen & *reference & needed) != needed);
        }
    }
    return feature;
}

/// Of terms that are made up of each other the last is dropped, and that changes the fit where some are
/// penalised. So the order is not the table's: coarser categories come first, and then shorter names, since a
/// derived column's name tends to be the longer.
Rows featuresInTermOrder(const Schema& schema) {
    Rows order = allRows(schema.size());
    std::ranges::stable_sort(order, {}, [&](RowIndex index) {
        const Feature& feature = schema[index];
        return std::tuple(feature.levels.size(), feature.name.size(), feature.name);
    });
    return order;
}

void numberTerms(Terms& terms, const Rows& order) {
    Term next = 1;
    FeatureTerms* largest = nullptr;
    for (const RowIndex index : order) {
        FeatureTerms& feature = terms.features[index];
        if (feature.levelRows.empty())
            feature.terms.front() = next++;
        else if (feature.terms.size() >= (largest ? largest->terms.size() : fewestLevelsSetApart))
            largest = &feature;
    }
    terms.width = (next + productTile - 1) / productTile * productTile;
    next = static_cast<Term>(terms.width);
    const auto numberLevels = [&next](FeatureTerms& feature) {
        for (std::size_t level = 0; level < feature.levelRows.size(); ++level)
            if (level != feature.reference)
                feature.terms[level] = next++;
    };
    for (const RowIndex index : order)
        if (&terms.features[index] != largest)
            numberLevels(terms.features[index]);
    terms.denseCount = next;
    if (largest)
        numberLevels(*largest);
    terms.count = next;
}

} // namespace

Terms Terms::of(const Sample& sample, const JobControl& job) {
    Terms terms;
    const std::vector<std::size_t> classRows = countClasses(sample.labels, sample.classCount());
    for (std::size_t each = 0; each < classRows.size(); ++each)
        if (classRows[each] > 0)
            terms.classes.push_back(static_cast<ClassIndex>(each));

    const Schema& schema = sample.features.schema;
    terms.features.resize(schema.size());
    parallelFor(schema.size(), [&](std::size_t index) {
        job.throwIfCancelled();
        const FeatureColumn& column = sample.features.columns[index];
        terms.features[index] =
            schema[index].isCategory()
                ? examineCategory(column.levels, schema[index].levels.size(), sample.labels, terms.classes)
                : examineNumber(column.numbers, sample.labels, terms.classes);
    });
    numberTerms(terms, featuresInTermOrder(schema));
    return terms;
}

} // namespace claimlens
