#include "engine/pipeline/reasons/reason_finder.h"

#include "engine/core/parallel.h"
#include "engine/models/trees/tree_shap.h"

#include <algorithm>
#include <set>
#include <tuple>

namespace claimlens {
namespace {

ClassIndex likeliestBesides(std::span<const double> scores, ClassIndex label) {
    ClassIndex rival = label == 0 ? 1 : 0;
    for (std::size_t other = 0; other < scores.size(); ++other)
        if (other != label && scores[other] > scores[rival])
            rival = static_cast<ClassIndex>(other);
    return rival;
}

/// The `most` first of the predictors that move the score, in the order of ClaimReasons::reasons.
Rows strongestPredictors(const std::vector<double>& amounts, bool raisingComesFirst, std::size_t most) {
    constexpr double roundingError = 1e-9;
    Rows order =
        rowsWhere(amounts.size(), [&](RowIndex index) { return std::abs(amounts[index]) > roundingError; });
    const auto end = order.begin() + static_cast<std::ptrdiff_t>(std::min(most, order.size()));
    std::ranges::partial_sort(order, end, {}, [&](RowIndex index) {
        return std::tuple((amounts[index] > 0) != raisingComesFirst, -std::abs(amounts[index]), index);
    });
    order.erase(end, order.end());
    return order;
}

} // namespace

ReasonFinder::ReasonFinder(const FittedPipeline& pipeline) : pipeline_(pipeline) {
    constexpr std::size_t backgroundRows = 16;
    std::vector<Column> standIns;
    for (std::size_t predictor = 0; predictor < pipeline.predictors.size(); ++predictor)
        standIns.push_back(usual_.emplace_back(pipeline, predictor).standIns(backgroundRows));
    if (!standIns.empty())
        background_ = pipeline.preparation.apply(Table(std::move(standIns)));
}

AttributionScale ReasonFinder::addParts(const Features& features, const Labels& classes, double sign,
                                        std::span<ClaimReasons> parts, const JobControl& job) const {
    const Model& model = *pipeline_.scorer.model;
    const auto* ensemble = formOf<TreeEnsemble>(&model);
    AttributionScale scale = AttributionScale::Probability;
    const auto add = [&](const Attribution& found, ClaimReasons& to) {
        scale = found.scale;
        to.baseline += sign * found.baseline;
        to.byPredictor.resize(usual_.size());
        for (std::size_t feature = 0; feature < features.schema.size(); ++feature)
            to.byPredictor[features.schema[feature].predictor] += sign * found.byFeature[feature];
    };
    if (!ensemble) {
        for (RowIndex row = 0; row < classes.size(); ++row)
            add(attributionOf(model, features, row, classes[row], background_, job), parts[row]);
        return scale;
    }
    for (const ClassIndex label : std::set(classes.begin(), classes.end())) {
        const Rows rows = rowsWhere(classes.size(), [&](RowIndex row) { return classes[row] == label; });
        const std::vector<Attribution> found = treeShap(*ensemble, features.select(rows), label, job);
        for (std::size_t place = 0; place < rows.size(); ++place)
            add(found[place], parts[rows[place]]);
    }
    return scale;
}

void ReasonFinder::takeApart(const Features& features, const JudgedClaims& judged,
                             std::span<const RowIndex> rows, std::span<ClaimReasons> parts,
                             const JobControl& job) const {
    Labels scored;
    Labels rivals;
    for (const RowIndex row : rows) {
        scored.push_back(scoredClassOf(judged.scores.row(row), judged.decided[row]));
        rivals.push_back(likeliestBesides(judged.scores.row(row), scored.back()));
    }
    if (addParts(features, scored, 1, parts, job) != AttributionScale::LogOdds)
        return;
    addParts(features, rivals, -1, parts, job);
    for (std::size_t place = 0; place < rows.size(); ++place)
        parts[place].logOddsAgainst = rivals[place];
}

std::vector<ClaimReasons> ReasonFinder::explain(const Table& claims, const JudgedClaims& judged,
                                                std::span<const RowIndex> rows, std::size_t most,
                                                const JobControl& job) const {
    std::vector<ClaimReasons> all(rows.size());
    if (rows.empty())
        return all;
    if (const QString& name = pipeline_.scoreColumn; !name.isEmpty()) {
        const Column& given = claims.column(name);
        for (std::size_t place = 0; place < rows.size(); ++place)
            if (most > 0 && !given.isMissing(rows[place]))
                all[place].reasons.push_back({{.column = name}, GivenScore{given.numbers()[rows[place]]}});
        return all;
    }
    const Table predictors = predictorTable(claims, pipeline_.predictors);
    const Features features = pipeline_.preparation.apply(predictors, rows, job.withoutProgress());
    const Rows places = allRows(rows.size());
    // An ensemble's trees are walked by many claims at once. Other models take one claim at a time.
    constexpr std::size_t claimsATask = 16;
    const bool isEnsemble = formOf<TreeEnsemble>(pipeline_.scorer.model.get()) != nullptr;
    parallelBlocks(
        rows.size(), isEnsemble ? rowsExplainedAtOnce : claimsATask, [&](std::size_t begin, std::size_t end) {
            job.throwIfCancelled();
            const std::size_t count = end - begin;
            takeApart(features.select(std::span(places).subspan(begin, count)), judged,
                      rows.subspan(begin, count), std::span(all).subspan(begin, count),
                      job.withoutProgress());
            for (std::size_t place = begin; place < end; ++place) {
                const RowIndex row = rows[place];
                ClaimReasons& why = all[place];
                const Rows strongest = strongestPredictors(
                    why.byPredictor, !pipeline_.isBinary() || judged.decided[row] != 0, most);
                for (const RowIndex predictor : strongest) {
                    why.reasons.push_back(usual_[predictor].beside(predictors.column(predictor), row));
                    why.reasons.back().lowersScore = why.byPredictor[predictor] < 0;
                }
            }
        });
    return all;
}

ClassIndex scoredClassOf(std::span<const double> scores, ClassIndex decided) {
    if (scores.size() == 2)
        return 1;
    return decided == JudgedClaims::undecided
               ? static_cast<ClassIndex>(std::ranges::max_element(scores) - scores.begin())
               : decided;
}

} // namespace claimlens
