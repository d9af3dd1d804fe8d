#pragma once

#include "engine/prepare/preparation.h"

namespace claimlens {

/// How a predictor's values in new claims differ from those of the training rows.
struct PredictorCheck {
    QString name;
    std::uint64_t filled = 0;
    std::uint64_t unseen = 0;
    std::uint64_t beyondRange = 0;
    /// The first few levels that training never saw.
    QStringList unseenLevels{};
    /// The population stability index. Empty with too few claims to measure it.
    std::optional<double> stability{};
    /// The index is at least `driftingIndex`, and more than chance would give with so few claims.
    bool hasDrifted = false;
};

inline constexpr double driftingIndex = 0.1;
inline constexpr std::size_t fewestClaimsForDrift = 100;

/// Tallies one predictor over batches of new claims, in fixed memory. The bins of the index are a number's
/// training deciles, or a category's twenty commonest levels and the rest, and one more for gaps.
class PredictorWatch {
public:
    PredictorWatch(const PreparedPredictor& fitted, const Column& column, std::span<const RowIndex> training);

    /// `unseen` are the batch's rows with a level that training never saw.
    void add(const Column& batch, std::span<const RowIndex> unseen);
    PredictorCheck check() const;

private:
    void count(const Column& column, std::span<const RowIndex> rows, std::vector<double>& counts) const;

    PredictorCheck check_;
    double minimum_;
    double maximum_;
    std::vector<double> edges_;
    std::map<QString, std::size_t> binOfLevel_;
    /// By bin. Bin 0 is for gaps, and a category's bin 1 for its rarer and unseen levels.
    std::vector<double> expected_;
    std::vector<double> observed_;
};

} // namespace claimlens
