#include "engine/pipeline/reasons/reason_finder.h"

#include "engine/core/parallel.h"

#include <algorithm>

namespace claimlens {
namespace {

ClassIndex likeliestBesides(std::span<const double> scores, ClassIndex label) {
    ClassIndex rival = label == 0 ? 1 : 0;
    for (std::size_t other = 0; other < scores.size(); ++other)
        if (other != label && scores[other] > scores[rival])
            rival = static_cast<ClassIndex>(other);
    return rival;
}

/// The predictors that move the score, in the order of ClaimReasons::reasons.
Rows strongestPredictors(const std::vector<double>& amounts, bool raisingComesFirst) {
    constexpr double roundingError = 1e-9;
    Rows order =
        rowsWhere(amounts.size(), [&](RowIndex index) { return std::abs(amounts[index]) > roundingError; });
    std::ranges::stable_sort(order, {}, [&](RowIndex index) {
        return std::pair((amounts[index] > 0) != raisingComesFirst, -std::abs(amounts[index]));
    });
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

ClaimReasons ReasonFinder::takeApart(const Features& features, RowIndex row, std::span<const double> scores,
                                     ClassIndex label, const JobControl& job) const {
    ClaimReasons parts{.byPredictor = std::vector<double>(usual_.size())};
    const auto add = [&](ClassIndex of, double sign) {
        const Attribution found = attributionOf(*pipeline_.scorer.model, features, row, of, background_, job);
        parts.baseline += sign * found.baseline;
        for (std::size_t feature = 0; feature < features.schema.size(); ++feature)
            parts.byPredictor[features.schema[feature].predictor] += sign * found.byFeature[feature];
        return found.scale;
    };
    if (add(label, 1) == AttributionScale::LogOdds) {
        const ClassIndex rival = likeliestBesides(scores, label);
        parts.logOddsAgainst = rival;
        add(rival, -1);
    }
    return parts;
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
    parallelFor(rows.size(), [&](std::size_t place) {
        job.throwIfCancelled();
        const RowIndex row = rows[place];
        const std::span<const double> scores = judged.scores.row(row);
        const ClassIndex decided = judged.decided[row];
        ClaimReasons& why = all[place];
        why = takeApart(features, static_cast<RowIndex>(place), scores, scoredClassOf(scores, decided), job);
        Rows strongest = strongestPredictors(why.byPredictor, !pipeline_.isBinary() || decided != 0);
        strongest.resize(std::min(strongest.size(), most));
        for (const RowIndex predictor : strongest) {
            why.reasons.push_back(usual_[predictor].beside(predictors.column(predictor), row));
            why.reasons.back().lowersScore = why.byPredictor[predictor] < 0;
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
