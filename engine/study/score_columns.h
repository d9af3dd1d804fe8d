#pragma once

#include "engine/study/results.h"

#include <array>

namespace claimlens {

struct UnusableScoreColumn {
    enum class Fault : std::uint8_t { NoNumber, Gap, NoProbability, ManyClasses };

    Fault fault = Fault::NoNumber;
    QString column;
    RowIndex row = 0;
};
QString inWords(const UnusableScoreColumn& fact, const Wording& wording);

struct ScoreColumnSummary {
    static constexpr auto savedName = "scoreColumn.summary";
    enum class Use : std::uint8_t { AsProbabilities, Calibrated, RankingOnly };
    friend constexpr auto savedNames(Use) {
        return std::array{"asProbabilities", "calibrated", "rankingOnly"};
    }

    Use use = Use::AsProbabilities;

    static void fields(auto& self, auto& archive) { archive("use", self.use); }
};
QString inWords(const ScoreColumnSummary& fact, const Wording& wording);

/// A result for each column with the role Score. One within [0, 1] is taken as probabilities. One whose
/// training rows go beyond that is calibrated on them, if calibration is on.
std::vector<ModelResult> assessScoreColumns(const StudyPlan& plan);

/// The name of the column's result, which is never a learner's.
QString scoreColumnName(const StudyPlan& plan, const QString& column);

/// Throws DataError unless the column has a number in each of these rows, and a probability if `model` takes
/// it for one.
Scores scoresOfColumn(const Column& column, std::span<const RowIndex> rows, const ModelResult& model);

} // namespace claimlens
