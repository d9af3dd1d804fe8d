#include "engine/pipeline/file_capacity.h"

namespace claimlens {
namespace {

std::optional<DateSpan> spanOfFile(const FittedPipeline& pipeline, const ScoringRequest& request,
                                   const JobControl& job) {
    const ExpectedColumn dates{pipeline.policy.dateColumn, ColumnType::Date, ExpectedColumn::Need::Nothing};
    ExpectedFile expected{pipeline.input.options, {dates}};
    expected.options.columns.try_emplace(dates.name);
    DateTally tally;
    const auto addDates = [&](const RowBatch&, const Table& columns) {
        for (const double date : columns.column(0).numbers())
            tally.add(date);
    };
    MatchedReader(request.input, expected, request.options, job).read(addDates, job);
    return tally.span();
}

} // namespace

FileCapacity capacityOfFile(const FittedPipeline& pipeline, const ScoringRequest& request,
                            const Capacity& capacity, const QStringList& columns, std::size_t claims,
                            const JobControl& job) {
    const DecisionPolicy& policy = pipeline.policy;
    if (!capacity.period)
        return {capacity.among(claims)};
    std::optional<Volume> volume = policy.volume;
    bool isDated = false;
    if (!policy.dateColumn.isEmpty() && findName(columns, policy.dateColumn)) {
        if (const std::optional<DateSpan> span = spanOfFile(pipeline, request, job)) {
            volume = Volume::counted(claims, *span, policy.dateColumn);
            isDated = true;
        }
    }
    if (!volume)
        throw UsageError(FileHasNoPeriod{capacity.text()});
    // The file's own year, where the study's figures take the usual one.
    const double periods = isDated && volume->span
                               ? volume->span->lengthIn(*capacity.period)
                               : static_cast<double>(claims) / volume->per(*capacity.period);
    return {wholeReviews(capacity.amount * periods), capacity.pace(), volume, isDated};
}

} // namespace claimlens
