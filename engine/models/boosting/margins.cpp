#include "engine/models/boosting/margins.h"

#include "engine/core/parallel.h"
#include "engine/core/random.h"
#include "engine/models/boosting/gradients_simd.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <thread>

namespace claimlens {
namespace {

std::size_t paddedRows(std::size_t rows) {
    return (rows + gradientPadding - 1) / gradientPadding * gradientPadding;
}

std::vector<double> startingMargins(const CellRows& rows) {
    // Half a row keeps the margin of a class with no rows finite.
    constexpr double fewestRows = 0.5;
    std::vector<double> logs;
    const std::vector<std::size_t> sizes = countClasses(rows.labels, rows.classCount());
    for (std::size_t label = 0; label < sizes.size(); ++label)
        logs.push_back(
            std::log(std::max(fewestRows, static_cast<double>(sizes[label]) * rows.classWeights[label])));
    if (logs.size() == 2)
        return {logs[1] - logs[0]};
    const double largest = std::ranges::max(logs);
    for (double& margin : logs)
        margin -= largest;
    return logs;
}

} // namespace

void marginsToProbabilities(std::span<double> row) {
    const double largest = std::ranges::max(row);
    double total = 0;
    for (double& value : row) {
        value = value == largest ? 1 : std::exp(value - largest);
        total += value;
    }
    for (double& value : row)
        value /= total;
}

std::size_t rowPartCount(std::size_t rowCount) {
    // With fewer, waking another thread costs more than it saves.
    constexpr std::size_t fewestRowsInPart = 65'536;
    static const std::size_t cores = std::max(2U, std::thread::hardware_concurrency());
    return std::clamp<std::size_t>(rowCount / fewestRowsInPart, 1, cores);
}

void forEachRowPart(std::size_t rowCount,
                    const std::function<void(std::size_t, std::size_t, std::size_t)>& body) {
    const std::size_t parts = rowPartCount(rowCount);
    if (parts == 1) {
        body(0, 0, rowCount);
        return;
    }
    const std::size_t size = paddedRows((rowCount + parts - 1) / parts);
    parallelBlocks(rowCount, size,
                   [&](std::size_t begin, std::size_t end) { body(begin / size, begin, end); });
}

Margins::Margins(const CellRows& rows)
    : fitted_(rows.fittedCount()), rowCount_(rows.rowCount), classCount_(rows.classCount()),
      stride_(paddedRows(rowCount_)), start_(startingMargins(rows)), labels_(rows.labels), weights_(stride_),
      residuals_(stride_ * start_.size()) {
    const double heaviest = std::ranges::max(rows.classWeights);
    for (std::size_t row = 0; row < fitted_; ++row)
        weights_[row] = static_cast<float>(rows.classWeights[labels_[row]] / heaviest);
    labels_.resize(stride_);
    for (const double margin : start_)
        margins_.insert(margins_.end(), stride_, static_cast<float>(margin));
}

void Margins::findResiduals() {
    forEachRowPart(paddedRows(fitted_), [&](std::size_t, std::size_t begin, std::size_t end) {
        residualsOfMargins({&margins_[begin], &labels_[begin], outputCount(), stride_, end - begin},
                           &residuals_[begin]);
    });
}

void Margins::drawGradients(std::size_t output, double share, std::uint64_t seed,
                            Gradients& gradients) const {
    const std::size_t count = paddedRows(fitted_);
    const auto residualsIn = [&](std::size_t begin, std::size_t end) {
        return WeightedResiduals{&residuals_[output * stride_ + begin], &weights_[begin], end - begin};
    };
    std::atomic<std::uint64_t> parts = 0;
    forEachRowPart(count, [&](std::size_t, std::size_t begin, std::size_t end) {
        parts += totalResidualSize(residualsIn(begin, end));
    });
    const double total = static_cast<double>(parts) / residualSizeParts;
    const double sureSize = share < 1 ? total / static_cast<double>(fitted_) / share : 0;
    // Even if every row is drawn, no sum outgrows its half of the word.
    constexpr double roomForSums = 1 << 30;
    gradients.unit = static_cast<float>(roomForSums / (total + sureSize * static_cast<double>(fitted_)));
    gradients.ofRow.resize(count);
    gradients.isDrawn.resize(count);
    const auto salt = static_cast<std::uint32_t>(Random(seed).next());
    forEachRowPart(count, [&](std::size_t, std::size_t begin, std::size_t end) {
        const GradientDraw draw{static_cast<float>(sureSize), static_cast<float>(gradients.unit),
                                salt + static_cast<std::uint32_t>(begin)};
        drawPackedGradients(residualsIn(begin, end), draw, &gradients.ofRow[begin].packed,
                            &gradients.isDrawn[begin]);
    });
}

void Margins::add(std::size_t output, const Bin* cells, std::span<const float> values) {
    forEachRowPart(rowCount_, [&](std::size_t, std::size_t begin, std::size_t end) {
        addValuesOfCells({cells + begin, end - begin}, values, &margins_[output * stride_ + begin]);
    });
}

Scores Margins::judgedScores() const {
    Scores scores = Scores::zeros(rowCount_ - fitted_, classCount_);
    const std::size_t firstClass = classCount_ - outputCount();
    for (std::size_t row = fitted_; row < rowCount_; ++row) {
        const std::span<double> own = scores.row(row - fitted_);
        for (std::size_t output = 0; output < outputCount(); ++output)
            own[firstClass + output] = margins_[output * stride_ + row];
        marginsToProbabilities(own);
    }
    return scores;
}

} // namespace claimlens
