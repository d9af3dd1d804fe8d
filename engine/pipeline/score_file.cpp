#include "engine/pipeline/score_file.h"

#include "engine/pipeline/capacity_gate.h"
#include "engine/pipeline/file_capacity.h"
#include "engine/pipeline/scored_file.h"
#include "engine/pipeline/worklist/receipt_sheet.h"
#include "engine/table/workbook_writer.h"

#include <QFileInfo>

#include <algorithm>

namespace claimlens {
namespace {

// Where the passes through the file end, as parts of the job.
constexpr double endOfOpening = 0.1;
constexpr double endOfFirstPass = 0.5;
constexpr double endOfUnrankedRows = 0.8;

/// The columns that are read only if the file has them: those that help to tell the study's own claims from
/// new ones, and for a ranked list the amount.
QStringList optionalColumnsIn(const ScoringRequest& request, const FittedPipeline& pipeline,
                              Rationing rationing, const JobControl& job) {
    QStringList wanted = pipeline.steps.identifiers;
    const bool isListed = request.keepsShortlist || namesWorkbook(request.output);
    if (isListed && !pipeline.amountColumn.isEmpty() &&
        !pipeline.columnsRead(rationing).contains(pipeline.amountColumn))
        wanted << pipeline.amountColumn;
    if (wanted.isEmpty())
        return wanted;
    const QStringList names =
        MatchedReader(request.input, {pipeline.input.options}, request.options, job.withoutProgress())
            .names();
    wanted.removeIf([&](const QString& name) { return !findName(names, name); });
    return wanted;
}

ScoredContents contentsFor(const ScoringRequest& request, const FittedPipeline& pipeline,
                           std::size_t rowCount) {
    // Explaining a claim takes far longer than scoring it, and nobody reads so far down a list.
    constexpr std::size_t mostExplainedUnasked = 10'000;
    const bool isRanked = namesWorkbook(request.output);
    const bool hasUsualReasons = isRanked && pipeline.scoreColumn.isEmpty();
    return {.isRanked = isRanked,
            .holdsProbabilities = pipeline.givesProbabilities,
            .marksUnseen = request.marksUnseen,
            .reasonCount = request.reasonCount.value_or(hasUsualReasons ? usualReasonCount : 0),
            .explainsPassed = request.reasonCount || !pipeline.isBinary() || rowCount <= mostExplainedUnasked,
            .keepsPassed = !request.flaggedOnly};
}

class FileScoring {
public:
    FileScoring(const FittedPipeline& pipeline, const ScoringRequest& request, const JobControl& job)
        : pipeline_(pipeline), request_(request), job_(job),
          rationing_(request.capacity ? Rationing::On : Rationing::Off),
          reader_(request.input,
                  pipeline.inputFor(rationing_, optionalColumnsIn(request, pipeline, rationing_, job)),
                  request.options, job.part(0, endOfOpening)),
          replay_(pipeline.steps, request.joinFiles, job.withoutProgress()),
          contents_(contentsFor(request, pipeline, reader_.rowCount())) {}

    ScoringReceipt run() {
        if (contents_.keepsPassed)
            requireSheetHolds(request_.output, reader_.rowCount());
        if (pipeline_.steps.hasHistory())
            learnHistory();
        if (request_.capacity)
            rankForCapacity(*request_.capacity);
        else if (mustKnowChangesFirst())
            lookAhead([](const RowBatch&, const ShapedClaims&) {});

        ScoringReceipt receipt;
        const ScoredLayout layout = ScoredLayout::of(reader_.names(), pipeline_, contents_);
        const auto write = [&](TableWriter& writer) { receipt = writeTo(writer, layout); };
        if (contents_.isRanked) {
            SheetLooks looks = layout.looks();
            looks.notes = [&] { return receiptSheet(receipt, request_.input, contents_); };
            writeWorkbook(request_.output, {layout.names()}, write, looks);
        } else {
            writeTable(request_.output, {layout.names()}, write);
        }
        return receipt;
    }

private:
    using Consumer = std::function<void(const RowBatch&, const ShapedClaims&)>;

    JudgedClaims judge(const ShapedClaims& claims) const {
        return claims.places.empty() ? JudgedClaims()
                                     : pipeline_.judge(claims.table, rationing_, job_.withoutProgress());
    }

    void learnHistory() {
        std::vector<Table> batches;
        reader_.read([&](const RowBatch&, const Table& claims) { batches.push_back(claims); },
                     job_.withoutProgress());
        replay_.learnWholeFile(batches, job_);
    }

    FileMatch readOrRefuse(const Consumer& consume, double until) {
        replay_.rewind();
        const auto shape = [&](const RowBatch& batch, const Table& claims) {
            consume(batch, replay_.next(claims, job_));
        };
        FileMatch match = reader_.read(shape, job_.part(done_, until));
        std::ranges::copy(replay_.changes(), std::back_inserter(match.changes));
        done_ = until;
        if (!match.changes.empty() && request_.onChanges == OnChanges::Refuse)
            throw DataError(RefusedChanges{match.changes});
        return match;
    }

    /// Usually a refusal at the end just drops the unfinished file. But what has gone into a pipe cannot be
    /// taken back, and a header must not call an accepted score of 20 a probability.
    bool mustKnowChangesFirst() const {
        if (request_.onChanges == OnChanges::Accept)
            return pipeline_.trustsScoreColumn();
        const QFileInfo output(request_.output);
        return output.exists() && !output.isFile();
    }

    void lookAhead(const Consumer& consume) {
        const FileMatch match = readOrRefuse(consume, endOfFirstPass);
        if (std::ranges::any_of(match.changes, &ColumnChange::is<NoProbabilities>))
            contents_.holdsProbabilities = false;
    }

    void rankForCapacity(const Capacity& capacity) {
        gate_ = std::make_unique<CapacityGate>();
        std::size_t scored = 0;
        lookAhead([&](const RowBatch&, const ShapedClaims& claims) {
            gate_->rank(judge(claims));
            scored += claims.places.size();
        });
        capacity_ =
            capacityOfFile(pipeline_, request_, capacity, reader_.names(), scored, job_.withoutProgress());
        gate_->close(capacity_->reviews, job_);
    }

    ScoringReceipt writeTo(TableWriter& writer, const ScoredLayout& layout) {
        ScoredFile file(writer, request_.output, pipeline_, reader_, layout);
        if (request_.keepsShortlist)
            file.keepShortlist(reader_.names());
        const auto write = [&](const RowBatch& batch, const ShapedClaims& claims) {
            JudgedClaims judged = judge(claims);
            if (gate_)
                gate_->apply(judged);
            file.add(batch, claims, judged, job_.withoutProgress());
        };
        FileMatch match = readOrRefuse(write, contents_.isRanked ? endOfUnrankedRows : 1);
        job_.throwIfCancelled();
        ScoringReceipt receipt = file.finish(job_.part(done_, 1));
        receipt.capacity = capacity_;
        receipt.tie = gate_ ? gate_->tie() : std::nullopt;
        receipt.reading = std::move(match);
        receipt.stepNotes = replay_.notes();
        return receipt;
    }

    const FittedPipeline& pipeline_;
    const ScoringRequest& request_;
    const JobControl& job_;
    Rationing rationing_;
    MatchedReader reader_;
    StepReplay replay_;
    ScoredContents contents_;
    double done_ = endOfOpening;
    std::optional<FileCapacity> capacity_;
    std::unique_ptr<CapacityGate> gate_;
};

} // namespace

ScoringReceipt scoreFile(const FittedPipeline& pipeline, const ScoringRequest& request,
                         const JobControl& job) {
    if (request.capacity && !pipeline.isBinary())
        throw UsageError(CapacityForManyClasses{});
    if (request.flaggedOnly && !pipeline.isBinary())
        throw UsageError(FlaggedOfManyClasses{});
    return FileScoring(pipeline, request, job).run();
}

} // namespace claimlens
