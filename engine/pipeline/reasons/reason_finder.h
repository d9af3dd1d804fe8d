#pragma once

#include "engine/pipeline/reasons/usual_values.h"

namespace claimlens {

inline constexpr std::size_t usualReasonCount = 3;

/// Why a pipeline scores one claim as it does.
struct ClaimReasons {
    /// The raw score before anything is known of the claim, and what each predictor adds to it.
    double baseline = 0;
    std::vector<double> byPredictor{};
    /// Where those are log-odds, the class that they are against. Otherwise they are probabilities.
    std::optional<ClassIndex> logOddsAgainst{};
    /// First those that speak for the decision, then those against it, each with the strongest first. A
    /// predictor that changes nothing is no reason.
    std::vector<Reason> reasons{};
};

/// The class whose probability is explained: the positive one or, of more than two, the decided one.
ClassIndex scoredClassOf(std::span<const double> scores, ClassIndex decided);

/// Explains new claims from a pipeline alone, which outlives it. A claim gets the same reasons in any batch.
class ReasonFinder {
public:
    explicit ReasonFinder(const FittedPipeline& pipeline);

    /// One for each of `rows`, with at most `most` reasons. `claims` are as the pipeline judged them.
    std::vector<ClaimReasons> explain(const Table& claims, const JudgedClaims& judged,
                                      std::span<const RowIndex> rows, std::size_t most,
                                      const JobControl& job = {}) const;

private:
    /// Adds `sign` times each row's attribution for its own class among `classes`.
    AttributionScale addParts(const Features& features, const Labels& classes, double sign,
                              std::span<ClaimReasons> parts, const JobControl& job) const;
    /// `features` are those of `rows`.
    void takeApart(const Features& features, const JudgedClaims& judged, std::span<const RowIndex> rows,
                   std::span<ClaimReasons> parts, const JobControl& job) const;

    const FittedPipeline& pipeline_;
    std::vector<UsualValues> usual_;
    /// Made-up rows, for a model that is known by its predictions alone.
    Features background_;
};

} // namespace claimlens
