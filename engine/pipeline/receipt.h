#pragma once

#include "engine/pipeline/fitted_pipeline.h"
#include "engine/pipeline/matching/matched_reader.h"

#include <numeric>

namespace claimlens {

struct ShortlistOfClaims;

/// The reviews that a file is allowed.
struct FileCapacity {
    std::size_t reviews = 0;
    /// Set for a capacity with a period, with the volume that gave the file's length in time.
    std::optional<Pace> pace{};
    std::optional<Volume> volume{};
    /// Whether that volume is from the file's own dates, and not the study's.
    bool isDated = false;
};

/// What was done to a file of new claims, and how far they are like the training rows.
struct ScoringReceipt {
    QString modelTitle;
    DecisionPolicy policy;
    QStringList decisionNames;
    /// Claims for each decision.
    std::vector<std::uint64_t> decided;
    std::uint64_t undecided = 0;
    std::optional<FileCapacity> capacity{};
    std::optional<CapacityTie> tie{};

    std::uint64_t claimsWithUnseenLevels = 0;
    /// The lines of the first few of them.
    std::vector<LineNumber> unseenLines{};
    std::vector<PredictorCheck> predictors{};
    /// Any changes in it were accepted.
    FileMatch reading{};
    /// Claims that a filter left out, which are written but not scored, nor counted above.
    std::uint64_t leftOut = 0;
    Findings stepNotes{};
    /// Only if the request asked for one.
    std::shared_ptr<const ShortlistOfClaims> shortlist{};

    const Wording& wording() const { return policy.settings.wording; }
    std::uint64_t claimCount() const { return std::reduce(decided.begin(), decided.end(), undecided); }
};

} // namespace claimlens
