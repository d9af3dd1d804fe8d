#include "engine/study/score_columns.h"

#include "engine/models/learners.h"
#include "engine/models/note_of.h"

namespace claimlens {
namespace {

using ScoreFault = UnusableScoreColumn::Fault;

std::vector<double> scoreValues(const Column& column, std::span<const RowIndex> rows) {
    if (column.type() != ColumnType::Number)
        throw DataError(UnusableScoreColumn{ScoreFault::NoNumber, column.name()});
    for (const RowIndex row : rows)
        if (column.isMissing(row))
            throw DataError(UnusableScoreColumn{ScoreFault::Gap, column.name(), row});
    return gather(column.numbers(), rows);
}

ModelResult assessScoreColumn(const StudyPlan& plan, const Column& column) {
    if (!plan.outcome.isBinary())
        throw DataError(UnusableScoreColumn{ScoreFault::ManyClasses, column.name()});
    const Split& split = plan.split;
    const std::vector<double> training = scoreValues(column, split.training);
    const auto method = plan.settings.values.choice<CalibrationMethod>(calibrationSetting);

    ModelResult result;
    result.title = column.name();
    result.name = scoreColumnName(plan, column.name());
    // Training rows alone say whether to calibrate. Validation rows can only withdraw the name of
    // probability.
    const bool isTrainingWithinUnit = std::ranges::all_of(training, isProbability);
    if (isTrainingWithinUnit && std::ranges::all_of(scoreValues(column, split.validation), isProbability)) {
        result.summary = noteOf(ScoreColumnSummary{ScoreColumnSummary::Use::AsProbabilities});
    } else if (!isTrainingWithinUnit && method != CalibrationMethod::Off) {
        result.scorer.calibration =
            Calibration::fitToVendorScore(method, training, gather(plan.outcome.labels, split.training));
        result.summary = noteOf(ScoreColumnSummary{ScoreColumnSummary::Use::Calibrated});
    } else {
        result.givesProbabilities = false;
        result.summary = noteOf(ScoreColumnSummary{ScoreColumnSummary::Use::RankingOnly});
    }
    result.assessed =
        scoredClaimsOf(plan, split.validation, scoresOfColumn(column, split.validation, result));
    result.heldOut = scoredClaimsOf(plan, split.training, scoresOfColumn(column, split.training, result));
    return result;
}

} // namespace

QString scoreColumnName(const StudyPlan& plan, const QString& column) {
    const bool isTaken = std::ranges::count(plan.settings.chosenLearners(), column, &Learner::name) > 0;
    return isTaken ? column + " (column)" : column;
}

Scores scoresOfColumn(const Column& column, std::span<const RowIndex> rows, const ModelResult& model) {
    Scores scores = model.scorer.ofColumn(scoreValues(column, rows));
    for (std::size_t place = 0; model.givesProbabilities && place < rows.size(); ++place)
        if (!isProbability(scores.row(place)[1]))
            throw DataError(UnusableScoreColumn{ScoreFault::NoProbability, column.name(), rows[place]});
    return scores;
}

std::vector<ModelResult> assessScoreColumns(const StudyPlan& plan) {
    std::vector<ModelResult> results;
    for (const QString& name : plan.columnsWith(Role::Score)) {
        results.push_back(assessScoreColumn(plan, plan.table.column(name)));
        results.back().series = static_cast<std::uint32_t>(learners().size() + results.size() - 1);
    }
    return results;
}

} // namespace claimlens
