#include "engine/models/forms/points_table.h"

#include "engine/core/parallel.h"
#include "engine/models/boosting/margins.h"

#include <algorithm>

namespace claimlens {
namespace {

bool bandsSuit(const FeatureBands& bands, const Schema& schema) {
    return bands.feature < schema.size() && bands.cuts.size() < maxBins &&
           std::ssize(bands.ofLevel) == schema[bands.feature].levels.size() &&
           (bands.cuts.empty() || bands.ofLevel.empty());
}

bool arePossiblePoints(const std::vector<std::int32_t>& points) {
    return std::ranges::all_of(points,
                               [](std::int32_t each) { return each >= -mostPoints && each <= mostPoints; });
}

} // namespace

std::size_t FeatureBands::count() const {
    return 1 + (ofLevel.empty() ? cuts.size() : std::size_t{std::ranges::max(ofLevel)});
}

std::size_t FeatureBands::bandOfNumber(double value) const {
    return binOf(cuts, value);
}

std::size_t FeatureBands::bandOf(const Features& features, std::size_t row) const {
    const FeatureColumn& column = features.columns[feature];
    return ofLevel.empty() ? bandOfNumber(column.numbers[row]) : ofLevel[column.levels[row]];
}

std::size_t PointsTerm::lineCount() const {
    return sides.front().count() * (isPair() ? sides.back().count() : 1);
}

std::vector<std::uint16_t> PointsTerm::linesOf(const Features& features, std::size_t begin,
                                               std::size_t end) const {
    std::vector<std::uint16_t> lines(end - begin);
    for (const FeatureBands& side : sides) {
        const std::size_t bands = side.count();
        for (std::size_t row = begin; row < end; ++row)
            lines[row - begin] =
                static_cast<std::uint16_t>(lines[row - begin] * bands + side.bandOf(features, row));
    }
    return lines;
}

std::size_t PointsTable::lineCount() const {
    std::size_t lines = 0;
    for (const PointsTerm& term : terms)
        lines += term.lineCount();
    return lines;
}

std::span<const std::int32_t> PointsTable::pointsOf(const PointsTerm& term, std::size_t line) const {
    return std::span(term.points).subspan(line * outputCount(), outputCount());
}

std::span<const std::uint32_t> PointsTable::classRowsOf(const PointsTerm& term, std::size_t line) const {
    return std::span(term.classRows).subspan(line * classCount, classCount);
}

void PointsTable::toProbabilities(std::span<const double> totals, std::span<double> probabilities) const {
    probabilities.front() = 0;
    std::ranges::transform(totals, probabilities.last(outputCount()).begin(),
                           [](double total) { return total * logOddsPerPoint; });
    marginsToProbabilities(probabilities);
}

Scores PointsTable::predict(const Features& features, const JobControl& job) const {
    constexpr std::size_t rowsAtOnce = 2048;
    const std::size_t outputs = outputCount();
    Scores scores = Scores::zeros(features.rowCount, classCount);
    parallelBlocks(features.rowCount, rowsAtOnce, [&](std::size_t begin, std::size_t end) {
        job.throwIfCancelled();
        std::vector<double> totals;
        for (std::size_t row = begin; row < end; ++row)
            totals.insert(totals.end(), start.begin(), start.end());
        for (const PointsTerm& term : terms) {
            const std::vector<std::uint16_t> lines = term.linesOf(features, begin, end);
            for (std::size_t place = 0; place < lines.size(); ++place)
                for (std::size_t output = 0; output < outputs; ++output)
                    totals[place * outputs + output] += term.points[lines[place] * outputs + output];
        }
        for (std::size_t row = begin; row < end; ++row)
            toProbabilities(std::span(totals).subspan((row - begin) * outputs, outputs), scores.row(row));
    });
    return scores;
}

Attribution PointsTable::attribution(const Features& features, RowIndex row, ClassIndex label) const {
    Attribution parts{AttributionScale::LogOdds, 0, std::vector<double>(features.schema.size())};
    const std::size_t firstClass = classCount - outputCount();
    if (label < firstClass)
        return parts;
    const std::size_t output = label - firstClass;
    parts.baseline = start[output] * logOddsPerPoint;
    for (const PointsTerm& term : terms) {
        const std::int32_t points = pointsOf(term, term.linesOf(features, row, row + 1).front())[output];
        for (const FeatureBands& side : term.sides)
            parts.byFeature[side.feature] +=
                points * logOddsPerPoint / static_cast<double>(term.sides.size());
    }
    return parts;
}

bool PointsTable::suits(const Schema& schema) const {
    const auto termSuits = [&](const PointsTerm& term) {
        return (term.sides.size() == 1 || term.sides.size() == 2) &&
               std::ranges::all_of(term.sides,
                                   [&](const FeatureBands& side) { return bandsSuit(side, schema); }) &&
               term.points.size() == term.lineCount() * outputCount() &&
               term.classRows.size() == term.lineCount() * classCount && arePossiblePoints(term.points);
    };
    return outputCount() == outputCountOf(classCount) && arePossiblePoints(start) &&
           std::ranges::all_of(terms, termSuits);
}

} // namespace claimlens
