#pragma once

#include "engine/decide/priced_claims.h"
#include "engine/evaluate/scored_claims.h"
#include "engine/pipeline/matching/matched_reader.h"
#include "engine/pipeline/predictor_watch.h"
#include "engine/study/study.h"

namespace claimlens {

/// How a model and its rule did on some claims whose outcomes are known.
struct Performance {
    ScoredClaims scored{};
    Assessment assessment{};
    /// Of the simple policy that the study states its savings against.
    double referenceCost = 0;
    /// With those that have no outcome.
    std::size_t claims = 0;
    std::size_t flagged = 0;

    double savingPerClaim() const {
        return (referenceCost - assessment.cost) / static_cast<double>(scored.size());
    }
    /// With two classes: what the probabilities add up to, and how many there were.
    double expectedPositives() const;
    std::size_t positives() const;
};

struct MonthChecked {
    double firstDay = 0;
    Performance performance{};
};

enum class Advice : std::uint8_t {
    Keep,
    Watch,
    RetrainForRanking,
    RetrainForCalibration,
    TooFew,
    OnlyReviewedAreKnown
};

/// A saved model and rule, judged on the new rows of a later file. Nothing is fitted.
struct LaterCheck {
    ModelResultPointer model;
    std::optional<double> threshold{};
    /// The share of claims that could be flagged, which is that of the study's own figures.
    std::optional<double> capacityShare{};
    /// What savings are stated against, such as reviewing nothing.
    ClassIndex reference = 0;
    Performance promised{};
    Performance found{};
    /// Empty without a date column.
    std::vector<MonthChecked> months{};
    std::vector<PredictorCheck> predictors{};
    /// By a filter, or for a gap in a cost or score column.
    std::size_t leftOut = 0;
    /// The study's own claims, which are left out too.
    std::size_t alreadyStudied = 0;
    FileMatch reading{};

    bool isBinary() const { return found.scored.classCount() == 2; }
    /// Whether the outcomes that are known, or the positives among them, are nearly all of flagged claims.
    bool knowsOnlyReviewed() const;
    Advice advice() const;
};

struct CheckRequest {
    QString path{};
    ImportOptions options{};
    QStringList joinFiles{};
    OnChanges onChanges = OnChanges::Refuse;
};

struct NoKnownOutcomes {
    QString column;
};
QString inWords(const NoKnownOutcomes& fact, const Wording& wording);

struct OnlyStudiedClaims {};
QString inWords(const OnlyStudiedClaims& fact, const Wording& wording);

/// Throws as scoring does for a file that differs from the study's.
LaterCheck checkAgainstOutcomes(const Study& study, std::size_t model, const CheckRequest& request,
                                const JobControl& job = {});
/// One for each model. Those that need the same columns share one reading of the file.
std::vector<LaterCheck> checkAgainstOutcomes(const Study& study, std::span<const std::size_t> models,
                                             const CheckRequest& request, const JobControl& job = {});

} // namespace claimlens
