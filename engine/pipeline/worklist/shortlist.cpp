#include "engine/pipeline/worklist/shortlist.h"

#include "engine/pipeline/scored_layout.h"
#include "engine/table/unused_name.h"

#include <algorithm>

namespace claimlens {
namespace {

std::size_t shortlistLength(std::size_t columnCount) {
    constexpr std::size_t mostClaims = 10'000;
    constexpr std::size_t mostCells = 2'000'000;
    return std::clamp<std::size_t>(mostCells / (columnCount + 1), 1, mostClaims);
}

} // namespace

ShortlistKeeper::ShortlistKeeper(const FittedPipeline& pipeline, QString identifierName)
    : pipeline_(pipeline), identifierName_(std::move(identifierName)),
      limit_(shortlistLength(pipeline.input.columns.size())) {}

void ShortlistKeeper::add(const Table& claims, const JudgedClaims& judged,
                          const std::vector<Entry>& entries) {
    Rows rows;
    for (const Entry& entry : entries)
        rows.push_back(entry.row);
    const auto chosen = std::make_shared<const Table>(claims.select(rows));
    for (RowIndex place = 0; place < rows.size(); ++place) {
        const std::span<const double> scores = judged.scores.row(rows[place]);
        kept_.push_back(
            {entries[place], chosen, {scores.begin(), scores.end()}, judged.decided[rows[place]]});
        kept_.back().entry.row = place;
    }
    std::stable_sort(kept_.begin(), kept_.end(),
                     [](const Kept& a, const Kept& b) { return a.entry.rank < b.entry.rank; });
    kept_.resize(std::min(kept_.size(), limit_));
}

Column ShortlistKeeper::gathered(std::size_t column) const {
    const Column& first = kept_.front().claims->column(column);
    QStringList texts;
    std::vector<double> numbers;
    for (const Kept& each : kept_) {
        const Column& values = each.claims->column(column);
        if (first.isCategory())
            texts << values.text(each.entry.row);
        else
            numbers.push_back(values.isCategory() ? missingNumber : values.numbers()[each.entry.row]);
    }
    if (first.isCategory())
        return Column::ofTexts(first.name(), texts);
    return first.type() == ColumnType::Date ? Column::ofDates(first.name(), std::move(numbers))
                                            : Column::ofNumbers(first.name(), std::move(numbers));
}

Column ShortlistKeeper::identifiers(const QStringList& taken) const {
    QStringList texts;
    std::vector<double> lines;
    for (const Kept& each : kept_) {
        texts << each.entry.identifier;
        lines.push_back(static_cast<double>(each.entry.rank.line));
    }
    return identifierName_.isEmpty() ? Column::ofNumbers(unusedName("line", taken), std::move(lines))
                                     : Column::ofTexts(identifierName_, texts);
}

ShortlistOfClaims ShortlistKeeper::finish() const {
    ShortlistOfClaims made{pipeline_};
    if (kept_.empty())
        return made;
    std::vector<Column> read;
    read.reserve(kept_.front().claims->columnCount());
    for (std::size_t column = 0; column < kept_.front().claims->columnCount(); ++column)
        read.push_back(gathered(column));
    made.claims = Table(std::move(read));

    made.judged.scores.classCount = static_cast<std::uint32_t>(pipeline_.decisionNames.size());
    std::vector<double> scores;
    std::vector<double> savings;
    QStringList decisions;
    for (const Kept& each : kept_) {
        std::ranges::copy(each.scores, std::back_inserter(made.judged.scores.values));
        made.judged.decided.push_back(each.decided);
        scores.push_back(shownScore(made.judged, scores.size()));
        savings.push_back(each.entry.saving);
        decisions << pipeline_.decisionNames.value(each.decided, undecidedDecision);
    }

    const QStringList taken = made.claims.names() << identifierName_;
    std::vector<std::shared_ptr<const Column>> columns;
    const auto append = [&](Column column) {
        columns.push_back(std::make_shared<const Column>(std::move(column)));
    };
    append(identifiers(taken));
    for (const auto& column : made.claims.columns())
        if (column->name() == pipeline_.amountColumn)
            columns.push_back(column);
    made.scoreColumn = columns.size();
    append(Column::ofNumbers(unusedName(pipeline_.givesProbabilities ? "probability" : "score", taken),
                             std::move(scores)));
    append(Column::ofNumbers(unusedName(pipeline_.wording().say("{expected_saving|margin}"), taken),
                             std::move(savings)));
    append(Column::ofTexts(unusedName("decision", taken), decisions));
    for (const auto& column : made.claims.columns())
        if (column->name() != pipeline_.amountColumn && column->name() != identifierName_)
            columns.push_back(column);
    made.list = Table(std::move(columns));
    return made;
}

} // namespace claimlens
