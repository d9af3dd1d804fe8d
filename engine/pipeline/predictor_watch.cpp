#include "engine/pipeline/predictor_watch.h"

#include "engine/core/text.h"

#include <algorithm>

namespace claimlens {
namespace {

std::vector<double> decilesOf(const Column& column, std::span<const RowIndex> rows) {
    std::vector<double> values = gather(column.numbers(), rows);
    std::erase_if(values, [](double value) { return std::isnan(value); });
    std::vector<double> edges;
    auto settled = values.begin();
    for (std::ptrdiff_t tenth = 1; tenth < 10 && !values.empty(); ++tenth) {
        const auto edge = values.begin() + std::ssize(values) * tenth / 10;
        std::nth_element(std::exchange(settled, edge), edge, values.end());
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
    std::map<QString, std::size_t> bins;
    for (const RowIndex level : order)
        if (bins.size() < mostLevels && counts[level] > 0)
            bins.try_emplace(levelKey(column.levels()[level]), bins.size() + 2);
    return bins;
}

/// The 99.9% point of chi-squared, by Wilson and Hilferty's approximation.
double rareChiSquared(double freedom) {
    constexpr double z = 3.09;
    const double variance = 2 / (9 * freedom);
    return freedom * std::pow(1 - variance + z * std::sqrt(variance), 3);
}

} // namespace

PredictorWatch::PredictorWatch(const PreparedPredictor& fitted, const Column& column,
                               std::span<const RowIndex> training)
    : check_{fitted.name}, minimum_(fitted.minimum), maximum_(fitted.maximum) {
    if (column.isCategory())
        binOfLevel_ = commonestLevelsOf(column, training);
    else
        edges_ = decilesOf(column, training);
    expected_.resize(2 + binOfLevel_.size() + edges_.size());
    observed_ = expected_;
    count(column, training, expected_);
}

void PredictorWatch::count(const Column& column, std::span<const RowIndex> rows,
                           std::vector<double>& counts) const {
    std::vector<std::size_t> binOfCode;
    for (const QString& level : column.levels()) {
        const auto found = binOfLevel_.find(levelKey(level));
        binOfCode.push_back(found == binOfLevel_.end() ? 1 : found->second);
    }
    for (const RowIndex row : rows) {
        if (column.isMissing(row))
            ++counts[0];
        else if (column.isCategory())
            ++counts[binOfCode[column.codes()[row]]];
        else
            ++counts[1 + std::ranges::lower_bound(edges_, column.numbers()[row]) - edges_.begin()];
    }
}

void PredictorWatch::add(const Column& batch, std::span<const RowIndex> unseen) {
    constexpr qsizetype mostExamples = 3;
    count(batch, allRows(batch.size()), observed_);
    check_.beyondRange += std::ranges::count_if(
        batch.numbers(), [&](double value) { return value < minimum_ || value > maximum_; });
    check_.unseen += unseen.size();
    for (const RowIndex row : unseen)
        if (check_.unseenLevels.size() < mostExamples && !check_.unseenLevels.contains(batch.text(row)))
            check_.unseenLevels << batch.text(row);
}

PredictorCheck PredictorWatch::check() const {
    PredictorCheck check = check_;
    check.filled = static_cast<std::uint64_t>(observed_[0]);
    const double trained = std::reduce(expected_.begin(), expected_.end());
    const double scored = std::reduce(observed_.begin(), observed_.end());
    if (scored < fewestClaimsForDrift)
        return check;
    double index = 0;
    double freedom = -1;
    for (std::size_t bin = 0; bin < expected_.size(); ++bin) {
        if (expected_[bin] + observed_[bin] == 0)
            continue;
        // Half a claim stands in for none, whose logarithm is infinite.
        const double before = std::max(expected_[bin], 0.5) / trained;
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
