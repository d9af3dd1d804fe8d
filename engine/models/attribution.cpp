#include "engine/models/attribution.h"

#include "engine/core/random.h"
#include "engine/models/model.h"

#include <algorithm>

namespace claimlens {
namespace {

/// The features of each predictor. They go by name, so that the order of the columns changes nothing.
std::vector<Rows> featuresByPredictor(const Schema& schema) {
    std::vector<Rows> predictors;
    for (RowIndex feature = 0; feature < schema.size(); ++feature) {
        const auto known = std::ranges::find(predictors, schema[feature].predictor,
                                             [&](const Rows& own) { return schema[own.front()].predictor; });
        (known == predictors.end() ? predictors.emplace_back() : *known).push_back(feature);
    }
    std::ranges::stable_sort(predictors, {}, [&](const Rows& own) { return schema[own.front()].name; });
    return predictors;
}

/// Gives the rows of `walk` from `first` on the value that `row` has in `source`.
void adoptValue(FeatureColumn& walk, std::ptrdiff_t first, const FeatureColumn& source, RowIndex row) {
    if (source.levels.empty())
        std::fill(walk.numbers.begin() + first, walk.numbers.end(), source.numbers[row]);
    else
        std::fill(walk.levels.begin() + first, walk.levels.end(), source.levels[row]);
}

} // namespace

Attribution attributionOf(const Model& model, const Features& features, RowIndex row, ClassIndex label,
                          const Features& background, const JobControl& job) {
    if (std::optional<Attribution> own = model.attribution(features, row, label))
        return std::move(*own);

    std::vector<Rows> predictors = featuresByPredictor(features.schema);
    Attribution parts{.byFeature = std::vector<double>(features.schema.size())};
    const auto walks = static_cast<double>(background.rowCount);
    Random random(1);
    for (RowIndex start = 0; start < background.rowCount; ++start) {
        random.shuffle(predictors);
        // Row n of the walk has this row's values of the first n predictors.
        Features walk = background.select(Rows(predictors.size() + 1, start));
        for (std::ptrdiff_t step = 0; step < std::ssize(predictors); ++step)
            for (const RowIndex feature : predictors[step])
                adoptValue(walk.columns[feature], step + 1, features.columns[feature], row);
        const std::vector<double> scores = model.predict(walk, job.withoutProgress()).ofClass(label);
        parts.baseline += scores.front() / walks;
        for (std::size_t step = 0; step < predictors.size(); ++step)
            parts.byFeature[predictors[step].front()] += (scores[step + 1] - scores[step]) / walks;
    }
    return parts;
}

} // namespace claimlens
