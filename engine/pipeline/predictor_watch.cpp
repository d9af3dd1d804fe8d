#include "engine/pipeline/predictor_watch.h"

#include "engine/core/text.h"

#include <algorithm>
#include <numeric>

namespace claimlens {
namespace {

constexpr std::size_t gapBin = 0;
constexpr std::size_t firstValueBin = 1;

std::vector<double> decilesOf(const Column& column, std::span<const RowIndex> rows) {
    std::vector<double> values = gather(column.numbers(), rows);
    std::erase_if(values, [](double value) { return std::isnan(value); });
    std::vector<double> edges;
    auto settled = values.begin();
    for (std::ptrdiff_t tenth = 1; tenth < 10 && !values.empty(); ++tenth) {
        const auto edge = values.begin() + std::ssize(values) * tenth / 10;
        std::nth_element(settled, edge, values.end());
        settled = edge;
        // A value that spans two deciles gets a bin of its own, or a move to rarer values below it would not
        // show.
        if (edges.empty() || *edge > edges.back())
            edges.push_back(*edge);
        else if (const double below = std::nextafter(*edge, -HUGE_VAL);
                 !std::ranges::binary_search(edges, below))
            edges.insert(edges.end() - 1, below);
    }
    return edges;
}

std::map<QString, std::size_t> commonestLevelsOf(const Column& column, std::span<const RowIndex> rows) {
    constexpr std::size_t mostLevels = 20;
    std::vector<std::size_t> counts(column.levels().size());
    for (const RowIndex row : rows)
        if (!column.isMissing(row))
            ++counts[column.codes()[row]];
    Rows order = allRows(counts.size());
    std::ranges::stable_sort(order, std::greater(), [&](RowIndex level) { return counts[level]; });
    std::map<QString, std::size_t> places;
    for (const RowIndex level : order)
        if (places.size() < mostLevels && counts[level] > 0)
            places.try_emplace(levelKey(column.levels()[level]), places.size());
    return places;
}

/// Among so few, counting is quicker than a search, whose branches cannot be predicted.
std::size_t countEdgesBelow(std::span<const double> edges, double value) {
    std::size_t count = 0;
    for (const double edge : edges)
        count += edge < value ? 1 : 0;
    return count;
}

/// The 99.9% point of chi-squared, by Wilson and Hilferty's approximation.
double rareChiSquared(double freedom) {
    constexpr double z = 3.09;
    const double variance = 2 / (9 * freedom);
    return freedom * std::pow(1 - variance + z * std::sqrt(variance), 3);
}

} // namespace

PredictorBaseline PredictorBaseline::of(const Column& column, std::span<const RowIndex> training) {
    PredictorBaseline baseline;
    if (column.isCategory())
        baseline.commonest = commonestLevelsOf(column, training);
    else
        baseline.edges = decilesOf(column, training);
    baseline.counts.resize(firstValueBin + baseline.commonest.size() + baseline.edges.size() + 1);
    baseline.countInto(baseline.counts, column, training);
    return baseline;
}

void PredictorBaseline::keepOnly(const std::function<bool(const QString&)>& isKept) {
    PredictorBaseline kept{.counts = {counts[gapBin]}};
    double rest = counts.back();
    for (const auto& [key, place] : commonest) {
        if (isKept(key)) {
            kept.commonest.emplace(key, kept.commonest.size());
            kept.counts.push_back(counts[firstValueBin + place]);
        } else {
            rest += counts[firstValueBin + place];
        }
    }
    kept.counts.push_back(rest);
    *this = std::move(kept);
}

bool PredictorBaseline::isWellFormed() const {
    return counts.size() == firstValueBin + commonest.size() + edges.size() + 1 &&
           std::ranges::all_of(commonest, [&](const auto& entry) { return entry.second < commonest.size(); });
}

PredictorBaseline PredictorBaseline::ofText(const Column& column, std::span<const RowIndex> training) {
    PredictorBaseline baseline{.counts = std::vector<double>(firstValueBin + 1)};
    baseline.countInto(baseline.counts, column, training);
    return baseline;
}

double PredictorBaseline::gapCount() const {
    return counts[gapBin];
}

double PredictorBaseline::valueCount(std::size_t place) const {
    return counts[firstValueBin + place];
}

void PredictorBaseline::countInto(std::vector<double>& tally, const Column& column,
                                  std::span<const RowIndex> rows) const {
    std::vector<std::size_t> placeOfCode;
    for (const QString& level : column.levels()) {
        const auto found = commonest.empty() ? commonest.end() : commonest.find(levelKey(level));
        placeOfCode.push_back(found == commonest.end() ? commonest.size() : found->second);
    }
    for (const RowIndex row : rows) {
        if (column.isMissing(row))
            ++tally[gapBin];
        else if (column.isCategory())
            ++tally[firstValueBin + placeOfCode[column.codes()[row]]];
        else
            ++tally[firstValueBin + countEdgesBelow(edges, column.numbers()[row])];
    }
}

PredictorWatch::PredictorWatch(const PreparedPredictor& fitted, PredictorBaseline baseline)
    : check_{fitted.name}, minimum_(fitted.minimum), maximum_(fitted.maximum), baseline_(std::move(baseline)),
      observed_(baseline_.counts.size()) {}

void PredictorWatch::add(const Column& batch, std::span<const RowIndex> unseen) {
    constexpr qsizetype mostExamples = 3;
    baseline_.countInto(observed_, batch, allRows(batch.size()));
    check_.beyondRange += std::ranges::count_if(
        batch.numbers(), [&](double value) { return value < minimum_ || value > maximum_; });
    check_.unseen += unseen.size();
    for (const RowIndex row : unseen)
        if (check_.unseenLevels.size() < mostExamples && !check_.unseenLevels.contains(batch.text(row)))
            check_.unseenLevels << batch.text(row);
}

PredictorCheck PredictorWatch::check() const {
    PredictorCheck check = check_;
    check.filled = static_cast<std::uint64_t>(observed_[gapBin]);
    const std::vector<double>& expected = baseline_.counts;
    const double trained = std::reduce(expected.begin(), expected.end());
    const double scored = std::reduce(observed_.begin(), observed_.end());
    if (scored < fewestClaimsForDrift)
        return check;
    double index = 0;
    double freedom = -1;
    for (std::size_t bin = 0; bin < expected.size(); ++bin) {
        if (expected[bin] + observed_[bin] == 0)
            continue;
        // Half a claim stands in for none, whose logarithm is infinite.
        const double before = std::max(expected[bin], 0.5) / trained;
        const double now = std::max(observed_[bin], 0.5) / scored;
        index += (now - before) * std::log(now / before);
        ++freedom;
    }
    check.stability = index;
    // With no drift, the index over (1/n + 1/m) is close to chi-squared.
    check.hasDrifted = index >= driftingIndex && index > rareChiSquared(freedom) * (1 / trained + 1 / scored);
    return check;
}

} // namespace claimlens
