#pragma once

#include "engine/models/boosting/cells.h"
#include "engine/models/boosting/histograms.h"
#include "engine/models/scores.h"

// A margin is a row's score on the scale of log-odds. Two classes have one output, the log-odds of the
// second. More have an output each, whose softmax gives the probabilities. The loss is the log loss.

namespace claimlens {

inline std::size_t outputCountOf(std::size_t classCount) {
    return classCount == 2 ? 1 : classCount;
}

/// Turns one row's margins, with 0 for the first of two classes, into its probabilities.
void marginsToProbabilities(std::span<double> row);

/// One output's gradients, for the fitted rows and some padding.
struct Gradients {
    /// Zero for a row that was not drawn.
    std::vector<GradientSum> ofRow{};
    /// 1 or 0.
    std::vector<std::uint8_t> isDrawn{};
    /// What a gradient or Hessian of 1 is in a GradientSum.
    double unit = 1;
};

/// Runs `body(part, begin, end)` over a few equal parts of the rows, at once where they are many enough. The
/// parts follow the number of cores, so only whole numbers may be summed by part.
void forEachRowPart(std::size_t rowCount,
                    const std::function<void(std::size_t part, std::size_t begin, std::size_t end)>& body);
std::size_t rowPartCount(std::size_t rowCount);

/// The margins of some CellRows, fitted and judged alike, as a fit goes on.
class Margins {
public:
    /// Every row starts from the classes' weighted shares.
    explicit Margins(const CellRows& rows);

    std::size_t outputCount() const { return start_.size(); }
    /// By output.
    const std::vector<double>& start() const { return start_; }

    /// Compares the fitted rows' margins with their outcomes, for `drawGradients`.
    void findResiduals();
    /// Draws at most about `share` of the rows, the likelier the larger their gradients, and weights them so
    /// that sums are right on average. A share of 1 takes every row as it is.
    void drawGradients(std::size_t output, double share, std::uint64_t seed, Gradients& gradients) const;

    /// Adds to each row the value of its cell.
    void add(std::size_t output, const Bin* cells, std::span<const float> values);

    /// The raw probabilities of the judged rows.
    Scores judgedScores() const;

private:
    std::size_t fitted_;
    std::size_t rowCount_;
    std::size_t classCount_;
    /// From one output to the next in `margins_` and `residuals_`.
    std::size_t stride_;
    std::vector<double> start_;
    Labels labels_;
    /// At most 1, and 0 past the fitted rows.
    std::vector<float> weights_;
    std::vector<float> margins_;
    std::vector<float> residuals_;
};

} // namespace claimlens
