#pragma once

#include "engine/pipeline/claim_judge.h"
#include "engine/pipeline/receipt.h"
#include "engine/table/csv_writer.h"

namespace claimlens {

/// Writes judged claims batch by batch, and keeps the tallies of their receipt.
class ScoredFile {
public:
    /// Writes the header. `names` are the input's own columns.
    ScoredFile(QIODevice& device, const ClaimJudge& judge, const QStringList& names, bool marksUnseen,
               const JobControl& job);

    void add(const RowBatch& batch, const JudgedClaims& claims);
    /// With the counts filled in.
    ScoringReceipt receipt() const;

private:
    /// For each row, the predictors whose level training never saw.
    std::vector<QStringList> watch(const RowBatch& batch);

    CsvWriter writer_;
    const StudyPlan& plan_;
    bool marksUnseen_;
    std::vector<PredictorWatch> watches_;
    ScoringReceipt receipt_;
};

} // namespace claimlens
