#include "engine/models/learners.h"
#include "engine/project/saved_parts.h"

#include <algorithm>

namespace claimlens::saved {
namespace {

void descriptionFields(auto& model, auto& archive) {
    archive("name", model.name);
    archive("title", model.title);
    archive("series", model.series);
    archive("givesProbabilities", model.givesProbabilities);
    archive("nestedAuc", model.nestedAuc);
    archive("nestedInterval", model.nestedInterval);
    archive("reliance", model.reliance);
    archive("tuning", model.tuning);
    archive("summary", model.summary);
    archive("notes", model.notes);
    archive("fitSeconds", model.fitSeconds);
    archive("predictSeconds", model.predictSeconds);
}

Scores loadScores(const ArchiveReader& archive, const ModelResult& model, std::size_t rows,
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

ScoredClaims loadHeldOut(const ArchiveReader& archive, const ModelResult& model, const StudyPlan& plan) {
    const auto rows = archive.take<Rows>("heldOutRows");
    if (rows.empty())
        return {};
    ArchiveReader::require(std::ranges::all_of(
        rows, [&](RowIndex row) { return std::ranges::binary_search(plan.split.training, row); }));
    return scoredClaimsOf(
        plan, rows, loadScores(archive.record("heldOut"), model, rows.size(), plan.outcome.classCount()));
}

std::vector<JudgedFold> loadJudgedFolds(const ArchiveReader& archive, const ModelResult& model,
                                        const StudyPlan& plan) {
    std::vector<JudgedFold> folds;
    if (!archive.has("judgedFolds"))
        return folds;
    for (const ArchiveReader& record : archive.records("judgedFolds")) {
        folds.push_back({record.take<Rows>("claims"), loadHeldOut(record, model, plan)});
        ArchiveReader::require(std::ranges::all_of(
            folds.back().claims, [&](RowIndex claim) { return claim < model.assessed.size(); }));
    }
    return folds;
}

void saveHeldOut(ArchiveWriter& archive, const ScoredClaims& heldOut) {
    if (heldOut.size() == 0)
        return;
    archive("heldOutRows", heldOut.rows());
    archive("heldOut", heldOut.scores());
}

ModelResult loadDescription(const ArchiveReader& archive, const StudyPlan& plan) {
    ModelResult model;
    descriptionFields(model, archive);
    ArchiveReader::require(model.series < learners().size() + plan.table.columnCount());
    if (const auto& tuning = model.tuning)
        ArchiveReader::require(tuning->results.size() == tuning->candidates.size() &&
                               tuning->chosen < tuning->candidates.size());
    return model;
}

ScoredClaims loadAssessed(const ArchiveReader& archive, const ModelResult& model, const StudyPlan& plan) {
    const Rows& rows = plan.split.validation;
    return scoredClaimsOf(
        plan, rows, loadScores(archive.record("assessed"), model, rows.size(), plan.outcome.classCount()));
}

} // namespace

void saveModel(ArchiveWriter& archive, const StudyResults& results, std::size_t index) {
    const ModelResult& model = *results.models[index];
    descriptionFields(model, archive);
    saveScorer(archive, model.scorer, results.scorers());
    archive("assessed", model.assessed.scores());
    if (!model.uncalibrated.values.empty())
        archive("uncalibrated", model.uncalibrated);
    saveHeldOut(archive, model.heldOut);
    if (!model.folds.empty())
        archive.records("judgedFolds", model.folds.size(), [&](std::size_t fold) {
            archive("claims", model.folds[fold].claims);
            saveHeldOut(archive, model.folds[fold].heldOut);
        });
}

ModelResult loadModel(const ArchiveReader& archive, const StudyResults& earlier) {
    const StudyPlan& plan = *earlier.plan;
    ModelResult model = loadDescription(archive, plan);
    model.scorer = loadScorer(archive, model.name, plan.preparation.schema(), plan.outcome.classCount(),
                              earlier.scorers());
    ArchiveReader::require(model.isScoreColumn() ? plan.table.column(model.title).type() == ColumnType::Number
                                                 : plan.training != nullptr);
    model.assessed = loadAssessed(archive, model, plan);
    if (archive.has("uncalibrated"))
        model.uncalibrated = loadScores(archive.record("uncalibrated"), model, model.assessed.size(),
                                        plan.outcome.classCount());
    model.heldOut = loadHeldOut(archive, model, plan);
    model.folds = loadJudgedFolds(archive, model, plan);
    return model;
}

ModelResult loadModelScores(const ArchiveReader& archive, const StudyPlan& plan) {
    ModelResult model = loadDescription(archive, plan);
    model.assessed = loadAssessed(archive, model, plan);
    return model;
}

} // namespace claimlens::saved
