#pragma once

#include "engine/study/test_set.h"

#include <map>
#include <mutex>

namespace claimlens {

/// The drawn vertices of one ROC curve.
struct RocCurve {
    std::vector<double> falsePositiveRates{};
    std::vector<double> sensitivities{};
    /// Empty for a mean of curves.
    std::vector<double> thresholds{};
    /// For a mean of curves, the mean of theirs.
    double auc = 0;
    /// At each rate of falsePositiveGrid(), where it was asked for.
    std::vector<Interval> band{};
};

/// Empty where the claims lack a class.
std::optional<RocCurve> rocCurveOf(const ScoredClaims& scored, ClassIndex positive);

/// A model as it was trained.
struct ModelWithPlan {
    StudyPlanPointer plan;
    ModelResultPointer model;
};

std::vector<ModelWithPlan> modelsWithPlans(const StudyResults& results);

/// The ROC curves of some models on rows other than validation's, and bands. Each is slow the first time, and
/// is then remembered. Safe to share between threads.
class RocCurves {
public:
    enum class Part : std::uint8_t { Validation, Training, Test, Folds };

    RocCurves(std::vector<ModelWithPlan> models, TestLedger ledger, ClassIndex positive)
        : models_(std::move(models)), ledger_(std::move(ledger)), positive_(positive) {}

    const StudyPlan& planOf(std::size_t model) const { return *models_[model].plan; }

    /// Whether the model can have curves of this part. Quick.
    bool offers(std::size_t model, Part part) const;

    /// One curve, or for Folds each fold's and then their mean. None where the rows lack a class. A test
    /// curve is given only for the very scores that a counted look has seen.
    std::vector<RocCurve> curves(std::size_t model, Part part, bool withBand,
                                 const JobControl& job = {}) const;

private:
    std::vector<RocCurve> workOut(const ModelWithPlan& source, Part part, bool withBand,
                                  const JobControl& job) const;

    std::vector<ModelWithPlan> models_;
    TestLedger ledger_;
    ClassIndex positive_;
    mutable std::mutex mutex_;
    mutable std::map<std::tuple<std::size_t, Part, bool>, std::vector<RocCurve>> known_;
};

} // namespace claimlens
