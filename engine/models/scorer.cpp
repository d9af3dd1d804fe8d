#include "engine/models/scorer.h"

#include "engine/core/archive.h"
#include "engine/models/forms/blend.h"
#include "engine/models/learners.h"

#include <algorithm>

namespace claimlens {

Scores Scorer::uncalibrated(const Features& features, const JobControl& job) const {
    return withPriorCorrected(model->predict(features, job));
}

Scores Scorer::withPriorCorrected(Scores raw) const {
    // Rescaling by factors of 1 would still round, and part scores that were tied.
    if (std::ranges::any_of(priorFactors, [](double factor) { return factor != 1; }))
        for (std::size_t row = 0; row < raw.rowCount(); ++row)
            correctPrior(raw.row(row), priorFactors);
    return raw;
}

Scores Scorer::ofColumn(std::span<const double> values) const {
    if (!calibration.isIdentity())
        return calibration.applyToVendorScore(values);
    Scores scores;
    for (const double value : values)
        scores.values.insert(scores.values.end(), {1 - value, value});
    return scores;
}

FittedScorer fitScorer(const Learner& learner, const FitRequest& request) {
    const auto method = learner.needsCalibration
                            ? request.settings.choice<CalibrationMethod>(calibrationSetting)
                            : CalibrationMethod::Off;
    const bool calibrates = method != CalibrationMethod::Off;
    Fit fit = learner.fit(
        {request.training, request.settings, request.wantsHeldOutScores || calibrates, request.job});
    Scorer scorer{fit.model, request.training.whole().priorFactors};
    if (learner.blendsOthers)
        std::ranges::fill(scorer.priorFactors, 1);
    fit.heldOut.scores = scorer.withPriorCorrected(std::move(fit.heldOut.scores));
    if (calibrates && !fit.heldOut.rows.empty()) {
        const Labels labels = gather(request.training.labels(), fit.heldOut.rows);
        if (method == CalibrationMethod::Isotonic)
            fit.smoothHeldOut = Calibration::fit(CalibrationMethod::Logistic, fit.heldOut.scores, labels)
                                    .apply(fit.heldOut.scores);
        scorer.calibration = Calibration::fit(method, fit.heldOut.scores, labels);
        fit.heldOut.scores = scorer.calibration.apply(std::move(fit.heldOut.scores));
    }
    return {std::move(scorer), std::move(fit)};
}

void saveScorer(ArchiveWriter& archive, const Scorer& scorer, const ScorersByLearner& others) {
    if (scorer.model) {
        archive.record("model", [&] {
            if (const auto* blend = formOf<Blend>(scorer.model.get()))
                blend->saveBeside(others, archive);
            else
                scorer.model->save(archive);
        });
        archive("priorFactors", scorer.priorFactors);
    }
    archive("calibration", scorer.calibration);
}

Scorer loadScorer(const ArchiveReader& archive, const QString& learner, const Schema& schema,
                  std::size_t classCount, const ScorersByLearner& others) {
    Scorer scorer;
    if (archive.has("model")) {
        ArchiveReader::require(!schema.empty());
        const Learner& kind = savedLearnerNamed(learner);
        const ArchiveReader model = archive.record("model");
        scorer.model = kind.blendsOthers ? Blend::loadBeside(others, model, schema, classCount)
                                         : kind.load(model, schema, classCount);
        archive("priorFactors", scorer.priorFactors);
        ArchiveReader::require(scorer.priorFactors.size() == classCount &&
                               std::ranges::all_of(scorer.priorFactors, [](double factor) {
                                   return factor > 1e-30 && factor < 1e30;
                               }));
    } else {
        ArchiveReader::require(classCount == 2);
    }
    scorer.calibration = Calibration::load(archive.record("calibration"), classCount);
    return scorer;
}

} // namespace claimlens
