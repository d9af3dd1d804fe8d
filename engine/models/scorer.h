#pragma once

#include "engine/models/calibration/calibration.h"
#include "engine/models/learner.h"

namespace claimlens {

inline bool isProbability(double score) {
    return score >= 0 && score <= 1;
}

/// A fitted model with all that stands between its raw scores and probabilities.
struct Scorer {
    /// Null for a score column, which is only calibrated.
    std::shared_ptr<const Model> model;
    std::vector<double> priorFactors{};
    Calibration calibration{};

    Scores withPriorCorrected(Scores raw) const;
    Scores uncalibrated(const Features& features, const JobControl& job = {}) const;
    Scores probabilities(const Features& features, const JobControl& job = {}) const {
        return calibration.apply(uncalibrated(features, job));
    }
    /// For a score column, whose values are left as they are unless it was calibrated.
    Scores ofColumn(std::span<const double> values) const;
};

/// A learner tuned, fitted and calibrated within one training set.
struct FittedScorer {
    Scorer scorer;
    /// Its held-out scores are corrected and calibrated.
    Fit fit;
};
FittedScorer fitScorer(const Learner& learner, const FitRequest& request);

/// By the learner's name.
using ScorersByLearner = std::map<QString, Scorer>;

/// Writes its fields. A blend leaves out the members that are among `others`,
/// which must then be given to loadScorer.
void saveScorer(ArchiveWriter& archive, const Scorer& scorer, const ScorersByLearner& others = {});
Scorer loadScorer(const ArchiveReader& archive, const QString& learner, const Schema& schema,
                  std::size_t classCount, const ScorersByLearner& others = {});

} // namespace claimlens
