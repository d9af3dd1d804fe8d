#include "engine/pipeline/score_file.h"

#include "engine/core/output_file.h"
#include "engine/core/text.h"
#include "engine/pipeline/review_queue.h"
#include "engine/pipeline/scored_file.h"
#include "engine/present/verdict.h"

namespace claimlens {
namespace {

/// The study's choices that a file cannot show for itself.
ImportOptions withStudyOptions(ImportOptions options, const ImportOptions& study) {
    for (const auto& [name, column] : study.columns)
        if (!options.columns[name].missingMarkers)
            options.columns[name].missingMarkers = column.missingMarkers;
    if (options.encoding.isEmpty())
        options.encoding = study.encoding;
    if (!options.headerLine && study.headerLine == noHeader)
        options.headerLine = noHeader;
    return options;
}

/// A few claims may not show whether 03/04 is in March, so the study's own file settles it.
std::unique_ptr<BatchReader> openClaims(const QString& path, ImportOptions options, const ImportReport& study,
                                        const ClaimJudge& judge, std::vector<ImportNote>& findings,
                                        const JobControl& job) {
    while (true) {
        try {
            return std::make_unique<BatchReader>(path, options, judge.requiredColumns(), job);
        } catch (const AmbiguousFile& ambiguous) {
            const AmbiguousFile::Question& question = ambiguous.question();
            int answer = 0;
            if (question.topic == AmbiguousFile::Topic::DateOrder && !options.dateOrder && study.dateOrder)
                answer = static_cast<int>(*(options.dateOrder = study.dateOrder));
            else if (question.topic == AmbiguousFile::Topic::DecimalMark && !options.decimalMark &&
                     study.decimalMark)
                answer = static_cast<int>(*(options.decimalMark = study.decimalMark));
            else
                throw;
            findings.push_back(
                {ImportNote::Kind::Convention, question.line, question.column,
                 QString("%1 in %2 reads in two ways, and is taken as %3, as in the study's own file.")
                     .arg(quoted(question.value), quoted(question.column), question.readings.value(answer))});
        }
    }
}

/// Passes the flagged claims that do not fit, batch by batch.
class CapacityGate {
public:
    CapacityGate(BatchReader& reader, const ClaimJudge& judge, std::size_t capacity, const JobControl& job) {
        ReviewQueue queue;
        RowIndex claim = 0;
        reader.read(
            [&](const RowBatch& batch) {
                const JudgedClaims claims = judge.judge(batch, job.withoutProgress());
                std::vector<ReviewQueue::Place> places;
                for (std::size_t row = 0; row < claims.decided.size(); ++row, ++claim)
                    if (claims.decided[row] == 1)
                        places.push_back(ReviewQueue::placeOf(claims.worth[row], claim));
                queue.add(places);
            },
            job);
        firstOut_ = queue.firstLeftOut(capacity, job);
    }

    void apply(JudgedClaims& claims) {
        for (std::size_t row = 0; firstOut_ && row < claims.decided.size(); ++row, ++next_) {
            if (claims.decided[row] != 1)
                continue;
            const ReviewQueue::Place place = ReviewQueue::placeOf(claims.worth[row], next_);
            claims.decided[row] = place < *firstOut_ ? 1 : 0;
            if (ReviewQueue::areTied(place, *firstOut_)) {
                ++tie_.tied;
                tie_.fitted += claims.decided[row];
            }
        }
    }

    std::optional<CapacityTie> tie() const { return tie_.fitted > 0 ? std::optional(tie_) : std::nullopt; }

private:
    std::optional<ReviewQueue::Place> firstOut_;
    RowIndex next_ = 0;
    CapacityTie tie_;
};

QString describeRule(const Comparison& comparison, const ScoringRequest& request, std::size_t claims) {
    if (!comparison.isBinary())
        return "Each claim takes the class of least expected loss, whatever else is in the file.";
    const QString threshold =
        QString("Threshold: %1, %2. ")
            .arg(thresholdText(comparison.standings()[request.model]), describeOrigin(comparison));
    if (request.capacity)
        return threshold +
               QString("A capacity of %1 applies to this file, so a decision depends on the other "
                       "claims in it.")
                   .arg(counted(request.capacity->among(claims), "review"));
    if (const auto& capacity = comparison.settings().capacity)
        return threshold + QString("Each claim is decided on its own: the study's capacity of %1 does not "
                                   "apply to this file.")
                               .arg(capacity->text());
    return threshold + "Each claim is decided on its own.";
}

} // namespace

ScoringReceipt scoreFile(const Study& study, const ScoringRequest& request, const JobControl& job) {
    DecisionSettings decision = study.decision;
    if (request.capacity)
        decision.capacity = request.capacity;
    const Comparison comparison(study.results, decision);
    if (request.capacity && !comparison.isBinary())
        throw UsageError("A capacity is for an outcome of two classes.");
    const ClaimJudge judge(comparison, request.model);

    std::vector<ImportNote> findings;
    const SourceFile& source = study.data.source;
    const auto reader = openClaims(request.input, withStudyOptions(request.options, source.options),
                                   source.report, judge, findings, job.part(0, 0.1));
    std::optional<CapacityGate> gate;
    if (request.capacity)
        gate.emplace(*reader, judge, request.capacity->among(reader->rowCount()), job.part(0.1, 0.5));

    ScoringReceipt receipt;
    writeFileAtomically(request.output, [&](QIODevice& device) {
        ScoredFile file(device, judge, reader->names(), request.marksUnseen, job);
        const ImportReport report = reader->read(
            [&](const RowBatch& batch) {
                JudgedClaims claims = judge.judge(batch, job.withoutProgress());
                if (gate)
                    gate->apply(claims);
                file.add(batch, claims);
            },
            job.part(gate ? 0.5 : 0.1, 1));
        receipt = file.receipt();
        findings.insert(findings.end(), report.findings.begin(), report.findings.end());
        job.throwIfCancelled();
    });
    receipt.rule = describeRule(comparison, request, reader->rowCount());
    receipt.tie = gate ? gate->tie() : std::nullopt;
    receipt.findings = std::move(findings);
    return receipt;
}

} // namespace claimlens
