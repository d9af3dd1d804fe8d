#pragma once

#include "engine/pipeline/receipt.h"
#include "engine/study/study.h"

namespace claimlens {

struct ScoringRequest {
    QString input{};
    QString output{};
    /// An index into the study's models.
    std::size_t model = 0;
    /// What these leave open is worked out from the file or, where it does not show, taken from the study.
    ImportOptions options{};
    /// How many of this file's claims can be reviewed. Without it, each claim is decided on its own.
    std::optional<Capacity> capacity{};
    /// Adds a last column that names each claim's predictors with a level unseen in training.
    bool marksUnseen = false;
};

/// Writes the input's own columns, then `probability` and `decision`, in memory that does not grow with the
/// file. The output is replaced all at once or not at all. The study has results.
ScoringReceipt scoreFile(const Study& study, const ScoringRequest& request, const JobControl& job = {});

} // namespace claimlens
