#pragma once

#include "engine/pipeline/reasons/reason_finder.h"
#include "engine/pipeline/receipt.h"
#include "engine/pipeline/scored_layout.h"
#include "engine/pipeline/step_replay.h"
#include "engine/pipeline/worklist/ranked_rows.h"
#include "engine/pipeline/worklist/shortlist.h"

namespace claimlens {

/// Writes judged claims batch by batch, and keeps the tallies of their receipt.
class ScoredFile {
public:
    /// `writer` is for the file at `path`.
    ScoredFile(TableWriter& writer, const QString& path, const FittedPipeline& pipeline,
               const MatchedReader& input, ScoredLayout layout);

    /// Has the receipt carry one. Comes before any batch.
    void keepShortlist(const QStringList& inputNames);
    /// `claims` are those of the batch that were judged.
    void add(const RowBatch& batch, const ShapedClaims& claims, const JudgedClaims& judged,
             const JobControl& job);
    /// Writes any rows that waited to be ranked. The receipt has the counts filled in.
    ScoringReceipt finish(const JobControl& job);

private:
    /// What is known of each claim of a batch. Savings and reasons are empty where nothing needs them.
    struct BatchFigures {
        const JudgedClaims& judged;
        /// The predictors whose level training never saw.
        std::vector<QStringList> unseenIn{};
        std::vector<double> savings{};
        std::vector<QStringList> reasons{};
    };

    TableWriter& rows() { return ranked_ ? *ranked_ : writer_; }
    std::vector<QStringList> watch(const Table& claims);
    std::vector<QStringList> explain(const Table& claims, const JudgedClaims& judged,
                                     const JobControl& job) const;
    void shortlist(const RowBatch& batch, const ShapedClaims& claims, const BatchFigures& found);
    /// `claim` is empty for a row that a filter left out.
    void writeRow(const RowBatch& batch, std::size_t row, const BatchFigures& found,
                  std::optional<std::size_t> claim);
    void writeOwnCell(const RowBatch& batch, std::size_t row, std::size_t place, std::string_view cell);
    void writeAddedCell(const ScoredColumn& column, const BatchFigures& found, std::size_t claim);
    void writeFigure(const ScoredColumn& column, double value);
    void count(ClassIndex decided, bool hasUnseenLevel, LineNumber line);

    TableWriter& writer_;
    const FittedPipeline& pipeline_;
    ScoredLayout layout_;
    /// For each of the input's columns, its place among the matched ones if it holds plain numbers or dates.
    /// A workbook takes those as values. Codes and identifiers stay text, so that none loses a zero.
    std::vector<std::optional<std::size_t>> valuesAt_;
    /// How to read the plain numbers and dates of the columns that the model does not read.
    std::vector<std::optional<reading::ColumnPlan>> unreadPlans_;
    std::vector<PredictorWatch> watches_;
    std::unique_ptr<RankedRows> ranked_;
    std::unique_ptr<ReasonFinder> finder_;
    std::unique_ptr<ShortlistKeeper> keeper_;
    ScoringReceipt receipt_;
};

} // namespace claimlens
