#include "engine/table/read/survey.h"

#include "engine/core/memory.h"
#include "engine/core/parallel.h"
#include "engine/table/read/columns/identifiers.h"
#include "engine/table/read/faults.h"
#include "engine/table/read/layout/footer.h"
#include "engine/table/read/layout/subtotals.h"
#include "engine/table/read/source/limits.h"
#include "engine/table/table.h"

#include <algorithm>

namespace claimlens::reading {
namespace {

std::vector<PlannedColumn> inOrder(const std::vector<ColumnPlan>& plans) {
    std::vector<PlannedColumn> columns;
    columns.reserve(plans.size());
    for (const ColumnPlan& plan : plans)
        columns.push_back({columns.size(), plan});
    return columns;
}

std::size_t cellBytes(const ColumnPlan& plan) {
    return plan.type == ColumnType::Category ? sizeof(LevelCode) : sizeof(double);
}

std::vector<ColumnBuilder> buildersFor(const std::vector<PlannedColumn>& columns, std::size_t expectedRows,
                                       const JobControl& job) {
    // A little spare room costs less than growing, which would copy the column.
    const std::size_t rows = expectedRows + expectedRows / 8;
    std::vector<ColumnBuilder> builders;
    builders.reserve(columns.size());
    for (const PlannedColumn& column : columns)
        builders.emplace_back(column.plan, rows);
    parallelFor(builders.size(), [&](std::size_t index) { builders[index].fetchRoom(expectedRows, job); });
    return builders;
}

class Surveyor {
public:
    Surveyor(RowSource& source, std::vector<ColumnPlan> requested, const ImportOptions& options,
             KeepValues keep)
        : source_(source), requested_(std::move(requested)), options_(options), keep_(keep) {}

    Survey run(const Layout& layout, const JobControl& job) {
        Survey survey{layout, {}, std::vector<Evidence>(layout.width()), {}, {}};
        const std::vector<PlannedColumn> guesses = guessFromHead(layout);
        std::size_t bytesPerRow = 0;
        if (keep_ == KeepValues::Yes) {
            for (const PlannedColumn& guess : guesses)
                bytesPerRow += cellBytes(guess.plan);
            requireRoomFor(expectedRows_, bytesPerRow);
            survey.builders = buildersFor(guesses, expectedRows_, job);
        }
        tail_.clear();
        const auto accept = [&](const ParsedBlock& parsed) {
            survey.rows.add(parsed.body.notes);
            if (keep_ == KeepValues::Yes)
                requireRoomFor(survey.rows.dataRows, bytesPerRow);
            for (std::size_t column = 0; column < parsed.parts.size(); ++column) {
                survey.evidence[column].add(parsed.parts[column].evidence);
                if (keep_ == KeepValues::Yes)
                    survey.builders[column].append(parsed.parts[column]);
            }
            extendTail(tail_, parsed.block, parsed.body.rows);
        };
        scanColumns(source_, layout, guesses, accept, job);
        survey.settlement = settleColumns(requested_, survey.evidence, options_, layout.separator == ',');
        return survey;
    }

    std::optional<LineNumber> footerOf(const Survey& survey) const {
        std::vector<ColumnTotals> totals;
        for (const Evidence& found : survey.evidence)
            totals.push_back({found.present() > 2 * found.words, found.blanks, found.sums});
        return findFooter(tail_, std::move(totals), survey.rows.dataRows, source_.head(), survey.layout);
    }

private:
    std::vector<PlannedColumn> guessFromHead(const Layout& layout) {
        const RowBlock& head = source_.head();
        const BodyRows body = selectBodyRows(head, layout);
        expectedRows_ = source_.estimatedRows() * body.rows.size() / head.rows.size();
        for (std::size_t column = 0; column < layout.width(); ++column)
            requested_[column].codeSigns =
                source_.declarations().categories.contains(column)
                    ? CodeSigns::Certain
                    : codeSignsOf(layout.names[static_cast<qsizetype>(column)], head, body.rows, column);
        std::vector<Evidence> evidence;
        for (ColumnPart& part : parseColumns(head, body.rows, inOrder(requested_)))
            evidence.push_back(std::move(part.evidence));
        std::vector<ColumnPlan> plans;
        for (SettledColumn& column :
             settleColumns(requested_, evidence, options_, layout.separator == ',').columns)
            plans.push_back(std::move(column.plan));
        return inOrder(plans);
    }

    RowSource& source_;
    std::vector<ColumnPlan> requested_;
    const ImportOptions& options_;
    KeepValues keep_;
    std::size_t expectedRows_ = 0;
    std::vector<TailRow> tail_;
};

std::vector<LineNumber> findSubtotals(RowSource& source, const Survey& survey, const JobControl& job) {
    std::vector<PlannedColumn> numbers;
    for (std::size_t column = 0; column < survey.layout.width(); ++column)
        if (const ColumnPlan& plan = survey.settlement.columns[column].plan; plan.type == ColumnType::Number)
            numbers.push_back({column, plan});
    SubtotalSearch search(numbers.size());
    const auto accept = [&](const ParsedBlock& parsed) {
        std::vector<std::span<const double>> columns;
        columns.reserve(parsed.parts.size());
        for (const ColumnPart& part : parsed.parts)
            columns.emplace_back(part.numbers);
        search.add(parsed.body, columns);
    };
    scanColumns(source, survey.layout, numbers, accept, job);
    return search.finish();
}

} // namespace

std::vector<std::size_t> Survey::columnsInUse() const {
    std::vector<std::size_t> columns;
    for (std::size_t column = 0; column < layout.width(); ++column)
        if (!layout.isUnnamed(column) || evidence[column].blanks < rows.dataRows)
            columns.push_back(column);
    return columns;
}

const ColumnPlan& Survey::planOf(std::size_t column) const {
    const SettledColumn& settled = settlement.columns[column];
    if (settled.needsAnswer)
        throw AmbiguousFile(settled.question(layout.names[static_cast<qsizetype>(column)]));
    return settled.plan;
}

void Survey::requireSameRows(std::size_t dataRows) const {
    if (dataRows != rows.dataRows)
        throw DataError(ReadingFault::ChangedMeanwhile);
}

Survey surveyTable(RowSource& source, const Layout& layout, const std::vector<ColumnPlan>& requested,
                   const ImportOptions& options, KeepValues keep, const JobControl& job) {
    Surveyor surveyor(source, requested, options, keep);
    Survey survey = surveyor.run(layout, job.part(0, 0.9));
    if (survey.rows.dataRows == 0)
        throw DataError(LineFault{LineFault::Kind::NoRowsBelow, layout.headerLine});
    if (options.keepAllRows)
        return survey;
    // Totals show only once they are among the evidence, so the survey then starts afresh.
    Layout narrower = layout;
    const auto surveyAgain = [&](const JobControl& part) {
        survey = {};
        survey = surveyor.run(narrower, part);
    };
    const auto setFooterAside = [&](const JobControl& part) {
        if (const std::optional<LineNumber> footer = surveyor.footerOf(survey)) {
            narrower.endLine = *footer;
            surveyAgain(part);
        }
    };
    setFooterAside(job.part(0.9, 0.94));
    if (survey.rows.likeTotals.count > 0)
        narrower.subtotalLines = findSubtotals(source, survey, job.part(0.94, 0.96));
    if (!narrower.subtotalLines.empty()) {
        surveyAgain(job.part(0.96, 0.98));
        // A grand total with no label adds up only now.
        if (narrower.endLine == layout.endLine)
            setFooterAside(job.part(0.98, 1));
    }
    return survey;
}

void scanColumns(RowSource& source, const Layout& layout, std::span<const PlannedColumn> columns,
                 const std::function<void(const ParsedBlock&)>& accept, const JobControl& job) {
    source.scan(
        [&](const RowBlock& block) -> RowSource::InOrderStep {
            const auto parsed =
                std::make_shared<ParsedBlock>(ParsedBlock{block, selectBodyRows(block, layout), {}});
            parsed->parts = parseColumns(block, parsed->body.rows, columns);
            return [parsed, &accept] { accept(*parsed); };
        },
        job);
}

} // namespace claimlens::reading
