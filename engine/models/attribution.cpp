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

/// Walks from rows of the background to one row, to be predicted together. A walk's first row is where it
/// starts, and each later one takes on one more predictor's value.
class WalksToRow {
public:
    WalksToRow(const Features& features, RowIndex row, const Features& background)
        : features_(features), row_(row),
          background_(background), steps_{features.schema,
                                          std::vector<FeatureColumn>(features.columns.size())} {}

    std::size_t cellCount() const { return steps_.rowCount * steps_.columns.size(); }

    void add(RowIndex start, const std::vector<Rows>& predictors) {
        const auto differs = [&](RowIndex feature) {
            const FeatureColumn& own = features_.columns[feature];
            const FeatureColumn& other = background_.columns[feature];
            return own.levels.empty() ? own.numbers[row_] != other.numbers[start]
                                      : own.levels[row_] != other.levels[start];
        };
        credited_.emplace_back();
        for (const Rows& predictor : predictors) {
            for (const RowIndex feature : predictor)
                fillUp(feature, background_, start);
            // A value that is already there would change nothing, and needs no prediction.
            if (std::ranges::any_of(predictor, differs))
                credited_.emplace_back(predictor.front());
        }
        for (RowIndex feature = 0; feature < steps_.columns.size(); ++feature)
            fillUp(feature, features_, row_);
        steps_.rowCount = credited_.size();
    }

    /// Predicts the walks so far, credits their steps, and forgets them.
    void settle(const Model& model, ClassIndex label, Attribution& parts, const JobControl& job) {
        const std::vector<double> scores = model.predict(steps_, job.withoutProgress()).ofClass(label);
        const auto walks = static_cast<double>(background_.rowCount);
        for (std::size_t step = 0; step < scores.size(); ++step) {
            if (const std::optional<RowIndex> feature = credited_[step])
                parts.byFeature[*feature] += (scores[step] - scores[step - 1]) / walks;
            else
                parts.baseline += scores[step] / walks;
        }
        std::ranges::fill(steps_.columns, FeatureColumn());
        steps_.rowCount = 0;
        credited_.clear();
    }

private:
    /// Gives the steps that still lack a value of this feature the one that `row` has in `source`.
    void fillUp(RowIndex feature, const Features& source, RowIndex row) {
        const FeatureColumn& values = source.columns[feature];
        if (values.levels.empty())
            steps_.columns[feature].numbers.resize(credited_.size(), values.numbers[row]);
        else
            steps_.columns[feature].levels.resize(credited_.size(), values.levels[row]);
    }

    const Features& features_;
    RowIndex row_;
    const Features& background_;
    Features steps_;
    /// For each step, the first feature of the predictor that it changes. None where a walk starts.
    std::vector<std::optional<RowIndex>> credited_;
};

} // namespace

Attribution attributionOf(const Model& model, const Features& features, RowIndex row, ClassIndex label,
                          const Features& background, const JobControl& job) {
    if (std::optional<Attribution> own = model.attribution(features, row, label))
        return std::move(*own);

    std::vector<Rows> predictors = featuresByPredictor(features.schema);
    Attribution parts{.byFeature = std::vector<double>(features.schema.size())};
    constexpr std::size_t mostCellsAtOnce = 1'000'000;
    WalksToRow walks(features, row, background);
    Random random(1);
    for (RowIndex start = 0; start < background.rowCount; ++start) {
        random.shuffle(predictors);
        walks.add(start, predictors);
        if (walks.cellCount() >= mostCellsAtOnce || start + 1 == background.rowCount)
            walks.settle(model, label, parts, job);
    }
    return parts;
}

} // namespace claimlens
