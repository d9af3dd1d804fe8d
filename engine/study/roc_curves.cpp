#include "engine/study/roc_curves.h"

#include "engine/evaluate/roc_band.h"
#include "engine/study/judged_rows.h"
#include "engine/study/training.h"

#include <algorithm>

namespace claimlens {
namespace {

/// The claims of `scored` that are among these ascending rows.
ScoredClaims scoredAmong(const ScoredClaims& scored, const Rows& rows) {
    Rows kept;
    Labels labels;
    Scores scores = Scores::zeros(0, scored.classCount());
    const auto width = static_cast<std::ptrdiff_t>(scored.scores().values.size() / scored.size());
    for (std::size_t claim = 0; claim < scored.size(); ++claim) {
        if (!std::ranges::binary_search(rows, scored.rows()[claim]))
            continue;
        kept.push_back(scored.rows()[claim]);
        labels.push_back(scored.labels()[claim]);
        const auto first = scored.scores().values.begin() + static_cast<std::ptrdiff_t>(claim) * width;
        scores.values.insert(scores.values.end(), first, first + width);
    }
    return {std::move(kept), std::move(labels), std::move(scores)};
}

std::vector<RocCurve> foldCurvesOf(const ModelWithPlan& source, ClassIndex positive, const JobControl& job) {
    const StudyPlan& plan = *source.plan;
    const Folds& folds = plan.training->folds();
    const std::vector<double> rates = falsePositiveGrid();
    std::vector<RocCurve> curves;
    RocCurve mean{rates, std::vector<double>(rates.size())};
    for (std::size_t fold = 0; fold < folds.count(); ++fold) {
        job.throwIfCancelled();
        Rows rows = gather(plan.split.training, folds.heldOut(fold));
        std::ranges::sort(rows);
        const ScoredClaims scored = scoredAmong(
            judgedOn(plan) == JudgedOn::OtherFolds ? source.model->assessed : source.model->heldOut, rows);
        if (auto curve = rocCurveOf(scored, positive)) {
            std::ranges::transform(mean.sensitivities, sensitivitiesAt(scored.ranking(positive), rates),
                                   mean.sensitivities.begin(), std::plus());
            mean.auc += curve->auc;
            curves.push_back(std::move(*curve));
        }
    }
    if (curves.empty())
        return {};
    const auto count = static_cast<double>(curves.size());
    mean.auc /= count;
    for (double& sensitivity : mean.sensitivities)
        sensitivity /= count;
    mean.falsePositiveRates.insert(mean.falsePositiveRates.begin(), 0);
    mean.sensitivities.insert(mean.sensitivities.begin(), 0);
    curves.push_back(std::move(mean));
    return curves;
}

} // namespace

std::optional<RocCurve> rocCurveOf(const ScoredClaims& scored, ClassIndex positive) {
    const auto& estimate = scored.auc(positive);
    if (!estimate)
        return std::nullopt;
    const Ranking& ranking = scored.ranking(positive);
    RocCurve curve{.auc = estimate->auc};
    for (const RowIndex vertex : scored.outline(positive)) {
        const BinaryCounts counts = ranking.countsAt(vertex);
        curve.falsePositiveRates.push_back(static_cast<double>(counts.fp) /
                                           static_cast<double>(ranking.negativeCount()));
        curve.sensitivities.push_back(static_cast<double>(counts.tp) /
                                      static_cast<double>(ranking.positiveCount()));
        curve.thresholds.push_back(ranking.thresholdOf(vertex));
    }
    return curve;
}

std::vector<ModelWithPlan> modelsWithPlans(const StudyResults& results) {
    std::vector<ModelWithPlan> models;
    models.reserve(results.models.size());
    for (const ModelResultPointer& model : results.models)
        models.push_back({results.plan, model});
    return models;
}

bool RocCurves::offers(std::size_t model, Part part) const {
    const auto& [plan, result] = models_[model];
    const bool canScore = result->scorer.model || plan->columnsWith(Role::Score).contains(result->title);
    switch (part) {
    case Part::Training:
        return result->scorer.model && !plan->split.training.empty();
    case Part::Test:
        return canScore && ledger_.hasRevealed(*plan) &&
               std::ranges::count(ledger_.looks(), result->title, &TestLook::modelTitle) > 0;
    case Part::Folds:
        return plan->training && result->heldOut.size() > 0;
    case Part::Validation:
        break;
    }
    return true;
}

std::vector<RocCurve> RocCurves::curves(std::size_t model, Part part, bool withBand,
                                        const JobControl& job) const {
    const std::tuple key(model, part, withBand);
    if (const std::scoped_lock lock(mutex_); known_.contains(key))
        return known_.at(key);
    std::vector<RocCurve> found =
        offers(model, part) ? workOut(models_[model], part, withBand, job) : std::vector<RocCurve>();
    const std::scoped_lock lock(mutex_);
    return known_[key] = std::move(found);
}

std::vector<RocCurve> RocCurves::workOut(const ModelWithPlan& source, Part part, bool withBand,
                                         const JobControl& job) const {
    if (part == Part::Folds)
        return foldCurvesOf(source, positive_, job);
    const StudyPlan& plan = *source.plan;
    const Rows& rows = part == Part::Test ? plan.split.test : plan.split.training;
    const ScoredClaims scored =
        part == Part::Validation
            ? source.model->assessed
            : scoredClaimsOf(plan, rows, scoreRows(plan, *source.model, plan.table, rows, job));
    // A model of the same title may have been trained since the look, and its curve would be another look.
    const auto wasSeen = [&](const TestLook& look) {
        constexpr double rounding = 1e-12;
        return look.modelTitle == source.model->title &&
               std::abs(look.auc.value_or(-1) - scored.overallAuc().value_or(2)) < rounding;
    };
    std::optional<RocCurve> curve = rocCurveOf(scored, positive_);
    if (!curve || (part == Part::Test && std::ranges::none_of(ledger_.looks(), wasSeen)))
        return {};
    if (withBand)
        curve->band = rocBand(scored.ranking(positive_), falsePositiveGrid(), scored.groups(), job);
    return {std::move(*curve)};
}

} // namespace claimlens
