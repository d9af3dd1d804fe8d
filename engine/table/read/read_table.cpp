#include "engine/table/read/read_table.h"

#include "engine/core/parallel.h"
#include "engine/table/read/faults.h"
#include "engine/table/read/findings.h"

namespace claimlens {
namespace reading {
namespace {

std::vector<ColumnPlan> requestedPlans(const Layout& layout, const ImportOptions& options) {
    std::vector<ColumnPlan> plans(layout.width());
    for (const auto& [name, column] : options.columns)
        plans[requireName(layout.names, name)] = ColumnPlan::from(column);
    return plans;
}

/// Reads again the columns whose plans the first rows got wrong.
void correctGuesses(RowSource& source, Survey& survey, const JobControl& job) {
    std::vector<PlannedColumn> wrong;
    for (const std::size_t column : survey.columnsInUse()) {
        const ColumnPlan& plan = survey.planOf(column);
        if (plan == survey.builders[column].plan())
            continue;
        wrong.push_back({column, plan});
        survey.builders[column] = ColumnBuilder(plan, survey.rows.dataRows);
    }
    if (wrong.empty())
        return;
    std::size_t rows = 0;
    const auto accept = [&](const ParsedBlock& parsed) {
        rows += parsed.body.rows.size();
        for (std::size_t index = 0; index < wrong.size(); ++index)
            survey.builders[wrong[index].index].append(parsed.parts[index]);
    };
    scanColumns(source, survey.layout, wrong, accept, job);
    survey.requireSameRows(rows);
}

} // namespace
} // namespace reading

ImportResult readTable(reading::RowSource& source, const ImportOptions& options, const JobControl& job) {
    using namespace reading;
    const Layout layout = findLayout(source, options);
    Survey survey = surveyTable(source, layout, requestedPlans(layout, options), options, KeepValues::Yes,
                                job.part(0, 0.9));
    correctGuesses(source, survey, job.part(0.9, 1));

    const std::vector<std::size_t> inUse = survey.columnsInUse();
    std::vector<std::unique_ptr<BuiltColumn>> built(inUse.size());
    parallelFor(inUse.size(), [&](std::size_t index) {
        const QString& name = layout.names[static_cast<qsizetype>(inUse[index])];
        built[index] =
            std::make_unique<BuiltColumn>(std::move(survey.builders[inUse[index]]).finish(name, job));
    });
    ImportReport report = reportSurvey(source, survey);
    std::vector<Column> columns;
    for (std::size_t index = 0; index < inUse.size(); ++index) {
        requireSomeValue(survey, inUse[index], built[index]->strays);
        reportColumn(report, survey, inUse[index], built[index]->strays, built[index]->missingCodes);
        reportValues(report, survey, inUse[index], *built[index]);
        columns.push_back(std::move(built[index]->column));
    }
    job.advanceTo(1);
    return {Table(std::move(columns)), std::move(report)};
}

ImportResult readTable(const QString& path, const ImportOptions& options, const JobControl& job) {
    try {
        // A workbook takes nearly all its time to open, and a text file none.
        double opened = 0;
        const JobControl opening{job.stop, [&](double fraction) { job.advanceTo(opened = 0.9 * fraction); }};
        const std::unique_ptr<reading::RowSource> source = reading::openRows(path, options, opening);
        return readTable(*source, options, job.part(opened, 1));
    } catch (const std::bad_alloc&) {
        throw DataError(ReadingFault::OutOfMemory);
    }
}

} // namespace claimlens
