#include "engine/explain/partial_dependence.h"

#include <algorithm>

namespace claimlens {
namespace {

std::vector<double> valuesToTry(std::span<const double> numbers, const DependenceOptions& options) {
    constexpr std::size_t rowsForQuantiles = 100'000;
    std::vector<double> sorted = gather(numbers, sampleRows(numbers.size(), rowsForQuantiles, options.seed));
    std::ranges::sort(sorted);
    std::vector<double> values;
    std::ranges::unique_copy(sorted, std::back_inserter(values));
    if (values.size() <= options.points)
        return values;

    // The middle of each equal slice, so that one outlier does not stretch the axis. Where most rows have the
    // same value, as with amounts that are mostly zero, the slices are of the distinct values as well.
    const auto middles = [](std::span<const double> ascending, std::size_t slices,
                            std::vector<double>& into) {
        for (std::size_t slice = 0; slice < slices; ++slice)
            into.push_back(ascending[(2 * slice + 1) * ascending.size() / (2 * slices)]);
        std::ranges::sort(into);
        into.erase(std::unique(into.begin(), into.end()), into.end());
    };
    std::vector<double> chosen;
    middles(sorted, options.points, chosen);
    middles(values, options.points - chosen.size(), chosen);
    return chosen;
}

} // namespace

PartialDependence partialDependence(const Predict& predict, const Features& rows, std::size_t feature,
                                    const DependenceOptions& options, const JobControl& job) {
    Features altered = rows.select(sampleRows(rows.rowCount, options.rows, options.seed));
    PartialDependence dependence{.rowsAveraged = altered.rowCount};
    if (altered.rowCount == 0)
        return dependence;
    const bool isCategory = rows.schema[feature].isCategory();
    if (isCategory)
        dependence.levels = rows.schema[feature].levels.mid(0, static_cast<qsizetype>(options.points));
    else
        dependence.values = valuesToTry(rows.columns[feature].numbers, options);

    const std::size_t points = isCategory ? dependence.levels.size() : dependence.values.size();
    for (std::size_t point = 0; point < points; ++point) {
        if (isCategory)
            std::ranges::fill(altered.columns[feature].levels, static_cast<Level>(point));
        else
            std::ranges::fill(altered.columns[feature].numbers, dependence.values[point]);
        const Scores scores = predict(altered, job.withoutProgress());
        dependence.means.classCount = scores.classCount;
        for (std::size_t label = 0; label < scores.classCount; ++label) {
            const std::vector<double> ofClass = scores.ofClass(label);
            dependence.means.values.push_back(std::accumulate(ofClass.begin(), ofClass.end(), 0.0) /
                                              static_cast<double>(ofClass.size()));
        }
        job.advanceTo(static_cast<double>(point + 1) / static_cast<double>(points));
    }
    return dependence;
}

} // namespace claimlens
