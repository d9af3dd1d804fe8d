#pragma once

#include "engine/pipeline/receipt.h"
#include "engine/pipeline/step_replay.h"
#include "engine/table/table_writer.h"

namespace claimlens {

/// What follows a file's own columns.
struct AddedColumns {
    bool holdsProbabilities = true;
    bool marksUnseen = false;

    /// The whole header, of which `own` are the input's columns.
    QStringList headerAfter(QStringList own, const FittedPipeline& pipeline) const;
};

/// Writes judged claims batch by batch, and keeps the tallies of their receipt.
class ScoredFile {
public:
    ScoredFile(TableWriter& writer, const FittedPipeline& pipeline, const MatchedReader& input,
               AddedColumns added);

    /// `claims` are those of the batch that were judged.
    void add(const RowBatch& batch, const ShapedClaims& claims, const JudgedClaims& judged);
    /// With the counts filled in.
    ScoringReceipt receipt() const;

private:
    /// For each row, the predictors whose level training never saw.
    std::vector<QStringList> watch(const Table& claims);
    void writeOwnCells(const RowBatch& batch, std::size_t row);
    void writeJudgement(std::span<const double> scores, ClassIndex decided);
    void writeNotScored();
    void count(ClassIndex decided, bool hasUnseenLevel, LineNumber line);

    TableWriter& writer_;
    const FittedPipeline& pipeline_;
    AddedColumns added_;
    /// For each of the input's columns, its place among the matched ones if it holds plain numbers or dates.
    /// A workbook takes those as values. All else stays text, so that no code loses a zero.
    std::vector<std::optional<std::size_t>> valuesAt_;
    std::vector<PredictorWatch> watches_;
    ScoringReceipt receipt_;
};

} // namespace claimlens
