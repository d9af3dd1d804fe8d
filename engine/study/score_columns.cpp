#include "engine/study/score_columns.h"

#include "engine/core/text.h"
#include "engine/models/learners.h"

namespace claimlens {
namespace {

std::vector<double> scoreValues(const Column& column, std::span<const RowIndex> rows) {
    if (column.type() != ColumnType::Number)
        throw DataError(QString("The score column %1 is a %2, and must be a number.")
                            .arg(quoted(column.name()), typeName(column.type())));
    for (const RowIndex row : rows)
        if (column.isMissing(row))
            throw DataError(QString("The score column %1 has no number in row %2. Models are compared on the "
                                    "same claims, so each needs one.")
                                .arg(quoted(column.name()), formatCount(row + 1)));
    return gather(column.numbers(), rows);
}

ModelResult assessScoreColumn(const StudyPlan& plan, const Column& column) {
    if (!plan.outcome.isBinary())
        throw DataError(
            QString("The score column %1 needs an outcome of two classes.").arg(quoted(column.name())));
    const Split& split = plan.split;
    const std::vector<double> training = scoreValues(column, split.training);
    const auto isProbability = [](double score) { return score >= 0 && score <= 1; };
    // Where there are training rows, they alone say whether to calibrate.
    const bool withinUnit = std::ranges::all_of(scoreValues(column, split.studied()), isProbability);
    const auto method = plan.settings.values.choice<CalibrationMethod>(calibrationSetting);

    ModelResult result;
    result.title = column.name();
    result.name = scoreColumnName(plan, column.name());
    if (withinUnit) {
        result.summary = "within [0, 1], so taken as probabilities";
    } else if (!training.empty() && method != CalibrationMethod::Off) {
        result.scorer.calibration =
            Calibration::fitToVendorScore(method, training, gather(plan.outcome.labels, split.training));
        result.summary = "not probabilities, so calibrated on training rows";
    } else {
        result.givesProbabilities = false;
        result.summary =
            "not probabilities, so it has a threshold only if one is searched for or set by hand";
    }
    result.assessed = scoredClaimsOf(plan, split.validation,
                                     scoresOfColumn(column, split.validation, result.scorer.calibration));
    result.heldOut = scoredClaimsOf(plan, split.training,
                                    scoresOfColumn(column, split.training, result.scorer.calibration));
    return result;
}

} // namespace

QString scoreColumnName(const StudyPlan& plan, const QString& column) {
    const bool isTaken = std::ranges::count(plan.settings.chosenLearners(), column, &Learner::name) > 0;
    return isTaken ? column + " (column)" : column;
}

Scores scoresOfColumn(const Column& column, std::span<const RowIndex> rows, const Calibration& calibration) {
    const std::vector<double> values = scoreValues(column, rows);
    if (!calibration.isIdentity())
        return calibration.applyToVendorScore(values);
    Scores scores;
    for (const double value : values)
        scores.values.insert(scores.values.end(), {1 - value, value});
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
