#pragma once

#include "engine/prepare/preparation.h"

#include <functional>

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

/// How one predictor's training rows fall into the bins of the stability index. These are a number's training
/// deciles, or a category's commonest levels and the rest, and one more for gaps.
struct PredictorBaseline {
    std::vector<double> edges{};
    /// From a level's key to its place among the commonest.
    std::map<QString, std::size_t> commonest{};
    std::vector<double> counts{};

    static PredictorBaseline of(const Column& column, std::span<const RowIndex> training);
    /// Free text has only two bins, for gaps and the rest, so that none of it is kept.
    static PredictorBaseline ofText(const Column& column, std::span<const RowIndex> training);

    /// Adds these rows to `tally`, which has a count for each bin.
    void countInto(std::vector<double>& tally, const Column& column, std::span<const RowIndex> rows) const;
    /// Counts the other levels among the rest.
    void keepOnly(const std::function<bool(const QString& key)>& isKept);
    bool isWellFormed() const;
    double gapCount() const;
    /// Of the numbers up to the edge at this place and above the one before, or of the level at this place.
    double valueCount(std::size_t place) const;

    static void fields(auto& self, auto& archive) {
        archive("edges", self.edges);
        archive("commonest", self.commonest);
        archive("counts", self.counts);
    }
};

/// Tallies one predictor over batches of new claims, in fixed memory.
class PredictorWatch {
public:
    PredictorWatch(const PreparedPredictor& fitted, PredictorBaseline baseline);

    /// `unseen` are the batch's rows with a level that training never saw.
    void add(const Column& batch, std::span<const RowIndex> unseen);
    PredictorCheck check() const;

private:
    PredictorCheck check_;
    double minimum_;
    double maximum_;
    PredictorBaseline baseline_;
    std::vector<double> observed_;
};

} // namespace claimlens
