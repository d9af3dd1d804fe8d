#include "engine/models/learners.h"
#include "engine/project/saved_parts.h"

#include <algorithm>

namespace claimlens::saved {
namespace {

Scores loadScores(ArchiveReader& archive, const ModelResult& model, std::size_t rows,
                  std::size_t classCount) {
    auto scores = archive.take<Scores>();
    const auto isPossible = [&](double score) {
        constexpr double rounding = 1e-6;
        return model.isScoreColumn() ? std::isfinite(score) : score >= -rounding && score <= 1 + rounding;
    };
    ArchiveReader::require(scores.classCount == classCount && scores.values.size() == rows * classCount &&
                           std::ranges::all_of(scores.values, isPossible));
    return scores;
}

Scorer loadScorer(ArchiveReader& archive, const ModelResult& model, const StudyPlan& plan) {
    const std::size_t classCount = plan.outcome.classCount();
    Scorer scorer;
    if (archive.take<bool>()) {
        ArchiveReader::require(plan.training != nullptr);
        scorer.model = learnerNamed(model.name).load(archive, plan.preparation.schema(), classCount);
        archive(scorer.priorFactors);
        ArchiveReader::require(scorer.priorFactors.size() == classCount &&
                               std::ranges::all_of(scorer.priorFactors, [](double factor) {
                                   return factor > 1e-30 && factor < 1e30;
                               }));
    } else {
        ArchiveReader::require(classCount == 2 &&
                               plan.table.column(model.title).type() == ColumnType::Number);
    }
    scorer.calibration = Calibration::load(archive, classCount);
    return scorer;
}

ScoredClaims loadHeldOut(ArchiveReader& archive, const ModelResult& model, const StudyPlan& plan) {
    const auto rows = archive.take<Rows>();
    if (rows.empty())
        return {};
    ArchiveReader::require(std::ranges::all_of(
        rows, [&](RowIndex row) { return std::ranges::binary_search(plan.split.training, row); }));
    return scoredClaimsOf(plan, rows, loadScores(archive, model, rows.size(), plan.outcome.classCount()));
}

} // namespace

void saveModel(ArchiveWriter& archive, const ModelResult& model) {
    archive(model.name, model.title, model.series, model.givesProbabilities, model.nestedAuc,
            model.nestedInterval, model.tuning, model.summary, model.notes, model.fitSeconds,
            model.predictSeconds, !model.isScoreColumn());
    if (!model.isScoreColumn()) {
        model.scorer.model->save(archive);
        archive(model.scorer.priorFactors);
    }
    archive(model.scorer.calibration, model.assessed.scores(), !model.uncalibrated.values.empty());
    if (!model.uncalibrated.values.empty())
        archive(model.uncalibrated);
    archive(model.heldOut.rows());
    if (model.heldOut.size() > 0)
        archive(model.heldOut.scores());
}

ModelResult loadModel(ArchiveReader& archive, const StudyPlan& plan) {
    ModelResult model;
    archive(model.name, model.title, model.series, model.givesProbabilities, model.nestedAuc,
            model.nestedInterval, model.tuning, model.summary, model.notes, model.fitSeconds,
            model.predictSeconds);
    ArchiveReader::require(model.series < learners().size() + plan.table.columnCount());
    if (const auto& tuning = model.tuning)
        ArchiveReader::require(tuning->results.size() == tuning->candidates.size() &&
                               tuning->chosen < tuning->candidates.size());
    model.scorer = loadScorer(archive, model, plan);

    const Rows& validation = plan.split.validation;
    const std::size_t classCount = plan.outcome.classCount();
    model.assessed =
        scoredClaimsOf(plan, validation, loadScores(archive, model, validation.size(), classCount));
    if (archive.take<bool>())
        model.uncalibrated = loadScores(archive, model, validation.size(), classCount);
    model.heldOut = loadHeldOut(archive, model, plan);
    return model;
}

} // namespace claimlens::saved
