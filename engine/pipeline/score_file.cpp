#include "engine/pipeline/score_file.h"

#include "engine/pipeline/capacity_gate.h"
#include "engine/pipeline/file_capacity.h"
#include "engine/pipeline/scored_file.h"
#include "engine/table/workbook_writer.h"

#include <QFileInfo>

#include <algorithm>

namespace claimlens {
namespace {

// Where the passes through the file end, as parts of the job.
constexpr double endOfOpening = 0.1;
constexpr double endOfFirstPass = 0.5;

/// Those that help to tell the study's own claims from new ones, as far as the file has them.
QStringList identifiersIn(const ScoringRequest& request, const FittedPipeline& pipeline,
                          const JobControl& job) {
    QStringList identifiers = pipeline.steps.identifiers;
    if (identifiers.isEmpty())
        return identifiers;
    const QStringList names =
        MatchedReader(request.input, {pipeline.input.options}, request.options, job.withoutProgress())
            .names();
    identifiers.removeIf([&](const QString& name) { return !findName(names, name); });
    return identifiers;
}

class FileScoring {
public:
    FileScoring(const FittedPipeline& pipeline, const ScoringRequest& request, const JobControl& job)
        : pipeline_(pipeline), request_(request), job_(job),
          rationing_(request.capacity ? Rationing::On : Rationing::Off),
          reader_(request.input, pipeline.inputFor(rationing_, identifiersIn(request, pipeline, job)),
                  request.options, job.part(0, endOfOpening)),
          replay_(pipeline.steps, request.joinFiles, job.withoutProgress()), added_{
                                                                                 pipeline.givesProbabilities,
                                                                                 request.marksUnseen} {}

    ScoringReceipt run() {
        requireSheetHolds(request_.output, reader_.rowCount());
        if (pipeline_.steps.hasHistory())
            learnHistory();
        if (request_.capacity)
            rankForCapacity(*request_.capacity);
        else if (mustKnowChangesFirst())
            lookAhead([](const RowBatch&, const ShapedClaims&) {});

        ScoringReceipt receipt;
        const TableLayout layout{added_.headerAfter(reader_.names(), pipeline_)};
        writeTable(request_.output, layout, [&](TableWriter& writer) { receipt = writeTo(writer); });
        receipt.capacity = capacity_;
        receipt.tie = gate_ ? gate_->tie() : std::nullopt;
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
            added_.holdsProbabilities = false;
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

    ScoringReceipt writeTo(TableWriter& writer) {
        ScoredFile file(writer, pipeline_, reader_, added_);
        const auto write = [&](const RowBatch& batch, const ShapedClaims& claims) {
            JudgedClaims judged = judge(claims);
            if (gate_)
                gate_->apply(judged);
            file.add(batch, claims, judged);
        };
        FileMatch match = readOrRefuse(write, 1);
        job_.throwIfCancelled();
        ScoringReceipt receipt = file.receipt();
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
    AddedColumns added_;
    double done_ = endOfOpening;
    std::optional<FileCapacity> capacity_;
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
