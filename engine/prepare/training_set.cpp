#include "engine/prepare/training_set.h"

#include "engine/core/random.h"

namespace claimlens {

TrainingSet::TrainingSet(Table predictors, Labels labels, std::size_t classCount, Folds folds,
                         const TrainingOptions& options, const JobControl& job, const SavedTraining* saved)
    : predictors_(std::move(predictors)), labels_(std::move(labels)), classCount_(classCount),
      folds_(std::move(folds)), options_(options) {
    const Rows rows = allRows(labels_.size());
    preparation_ = saved
                       ? saved->preparation
                       : Preparation::fit(predictors_, rows, options_.preparation, PreparedFor::AnyRows, job);
    whole_ = resample(preparation_.apply(predictors_, rows, job), labels_, classCount_, options_.resampling,
                      options_.seed, saved ? &saved->resampledRows : nullptr);
}

Fold TrainingSet::fold(std::size_t index, const JobControl& job) const {
    const Rows fitted = folds_.fitted(index);
    const Rows heldOut = folds_.heldOut(index);
    const Preparation preparation =
        Preparation::fit(predictors_, fitted, options_.preparation, PreparedFor::TheSameTable, job);
    return {resample(preparation.apply(predictors_, fitted, job), gather(labels_, fitted), classCount_,
                     options_.resampling, Random::derive(options_.seed, index)),
            preparation.apply(predictors_, heldOut, job), gather(labels_, heldOut), heldOut};
}

} // namespace claimlens
