#include "engine/models/importance.h"

#include "engine/prepare/preparation.h"

#include <algorithm>

namespace claimlens {

std::vector<PredictorImportance> predictorsToShuffle(const Preparation& preparation) {
    std::vector<PredictorImportance> predictors;
    for (const Feature& feature : preparation.schema())
        if (std::ranges::count(predictors, feature.predictor, &PredictorImportance::predictor) == 0)
            predictors.push_back({feature.predictor, preparation.predictors()[feature.predictor].name});
    return predictors;
}

} // namespace claimlens
