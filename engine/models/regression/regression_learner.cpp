#include "engine/models/regression/regression_learner.h"

#include "engine/models/cross_validation.h"
#include "engine/models/regression/regression_facts.h"
#include "engine/models/regression/regression_model.h"
#include "engine/models/regression/tabulation.h"

namespace claimlens {

const SettingSpec ridgeSetting{
    .key = "logistic.ridge",
    .label = "Ridge penalty",
    .help = "Shrinks the coefficients towards zero, which steadies a fit with many levels or few rows; 0 is "
            "plain maximum likelihood.",
    .kind = SettingSpec::Kind::Number,
    .defaultValue = "0",
    .minimum = 0,
    .maximum = 1e6,
};

namespace {

constexpr std::size_t mostOutOfFoldRows = 30'000;

std::shared_ptr<const RegressionModel> fitWithTable(const Sample& sample, double ridge,
                                                    const JobControl& job) {
    const EstimationOptions options{ridge};
    const Estimate estimate = estimateRegression(sample, options, job);
    return std::make_shared<RegressionModel>(sumOfTerms(estimate, sample.classCount()),
                                             tabulate(estimate, sample, options, job));
}

HeldOutScores outOfFoldRegression(const TrainingSet& training, double ridge, const JobControl& job) {
    const auto scoreFold = [ridge](const Fold& fold, std::size_t, const JobControl& foldJob) {
        const Estimate estimate = estimateRegression(fold.training, {ridge, false}, foldJob);
        return std::vector{sumOfTerms(estimate, fold.training.classCount()).predict(fold.heldOut, foldJob)};
    };
    return std::move(crossValidate(training, scoreFold, {.rowLimit = mostOutOfFoldRows}, job).front());
}

Fit fitRegression(const FitRequest& request) {
    const double ridge = request.settings.number(ridgeSetting);
    const double share = request.wantsHeldOutScores ? 0.3 : 1;
    const auto model = fitWithTable(request.training.whole(), ridge, request.job.part(0, share));
    const CoefficientTable& table = model->table();

    Fit fit{.model = model,
            .summary = noteOf(RegressionSummary{table.coefficients.size(), ridge}),
            .notes = table.notes};
    if (request.wantsHeldOutScores)
        fit.heldOut = outOfFoldRegression(request.training, ridge, request.job.part(share, 1));
    request.job.advanceTo(1);
    return fit;
}

} // namespace

Learner regressionLearner() {
    return {.name = "logistic",
            .title = "Regression",
            .settings = {&ridgeSetting},
            .fit = fitRegression,
            .load = RegressionModel::load,
            .needsCalibration = false};
}

} // namespace claimlens
