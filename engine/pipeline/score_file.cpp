#include "engine/pipeline/score_file.h"

#include "engine/pipeline/capacity_gate.h"
#include "engine/pipeline/scored_file.h"
#include "engine/table/workbook_writer.h"

#include <QFileInfo>

#include <algorithm>

namespace claimlens {
namespace {

// Where the passes through the file end, as parts of the job.
constexpr double endOfOpening = 0.1;
constexpr double endOfFirstPass = 0.5;

class FileScoring {
public:
    FileScoring(const FittedPipeline& pipeline, const ScoringRequest& request, const JobControl& job)
        : pipeline_(pipeline), request_(request), job_(job),
          rationing_(request.capacity ? Rationing::On : Rationing::Off),
          reader_(request.input, pipeline.inputFor(rationing_), request.options, job.part(0, endOfOpening)),
          added_{pipeline.givesProbabilities, request.marksUnseen} {}

    ScoringReceipt run() {
        requireSheetHolds(request_.output, reader_.rowCount());
        if (request_.capacity)
            rankForCapacity(request_.capacity->among(reader_.rowCount()));
        else if (mustKnowChangesFirst())
            lookAhead([](const RowBatch&, const Table&) {});

        ScoringReceipt receipt;
        const TableLayout layout{added_.headerAfter(reader_.names(), pipeline_)};
        writeTable(request_.output, layout, [&](TableWriter& writer) { receipt = writeTo(writer); });
        receipt.capacity = capacity_;
        receipt.tie = gate_ ? gate_->tie() : std::nullopt;
        return receipt;
    }

private:
    JudgedClaims judge(const Table& claims) const {
        return pipeline_.judge(claims, rationing_, job_.withoutProgress());
    }

    FileMatch readOrRefuse(const MatchedReader::Consumer& consume, double until) {
        FileMatch match = reader_.read(consume, job_.part(done_, until));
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

    void lookAhead(const MatchedReader::Consumer& consume) {
        const FileMatch match = readOrRefuse(consume, endOfFirstPass);
        if (std::ranges::any_of(match.changes, &ColumnChange::is<NoProbabilities>))
            added_.holdsProbabilities = false;
    }

    void rankForCapacity(std::size_t capacity) {
        capacity_ = capacity;
        gate_ = std::make_unique<CapacityGate>();
        lookAhead([&](const RowBatch&, const Table& claims) { gate_->rank(judge(claims)); });
        gate_->close(capacity, job_);
    }

    ScoringReceipt writeTo(TableWriter& writer) {
        ScoredFile file(writer, pipeline_, reader_, added_);
        const auto write = [&](const RowBatch& batch, const Table& claims) {
            JudgedClaims judged = judge(claims);
            if (gate_)
                gate_->apply(judged);
            file.add(batch, claims, judged);
        };
        FileMatch match = readOrRefuse(write, 1);
        job_.throwIfCancelled();
        ScoringReceipt receipt = file.receipt();
        receipt.reading = std::move(match);
        return receipt;
    }

    const FittedPipeline& pipeline_;
    const ScoringRequest& request_;
    const JobControl& job_;
    Rationing rationing_;
    MatchedReader reader_;
    AddedColumns added_;
    double done_ = endOfOpening;
    std::optional<std::size_t> capacity_;
    std::unique_ptr<CapacityGate> gate_;
};

} // namespace

ScoringReceipt scoreFile(const FittedPipeline& pipeline, const ScoringRequest& request,
                         const JobControl& job) {
    if (request.capacity && !pipeline.isBinary())
        throw UsageError(CapacityForManyClasses{});
    return FileScoring(pipeline, request, job).run();
}

} // namespace claimlens
