#include "engine/table/read/batch_reader.h"

#include "engine/table/read/cells/cell_text.h"
#include "engine/table/read/findings.h"

#include <algorithm>

namespace claimlens {

struct BatchReader::State {
    std::unique_ptr<reading::RowSource> source;
    std::vector<RequiredColumn> required;
    /// For each required column, its place in the file and its plan.
    std::vector<reading::PlannedColumn> planned;

    reading::Survey survey;
};

namespace reading {
namespace {

/// Enough claims to share out among the cores, and to repay fetching each tree of a forest.
constexpr std::size_t batchBytes = 4 * usualBlockBytes;

void addCounts(std::vector<MarkerCount>& all, const std::vector<MarkerCount>& more) {
    for (const MarkerCount& marker : more) {
        const auto known = std::ranges::find(all, marker.text, &MarkerCount::text);
        if (known == all.end())
            all.push_back(marker);
        else
            known->count += marker.count;
    }
}

void listCells(const ParsedBlock& parsed, const std::vector<std::size_t>& columns, RowBatch& batch) {
    batch.cells.reserve(parsed.body.rows.size() * columns.size());
    for (const RowBlock::Row& row : parsed.body.rows) {
        for (const std::size_t column : columns)
            batch.cells.push_back(withoutTag(parsed.block.cell(row, column)));
        batch.lines.push_back(row.line);
    }
}

} // namespace
} // namespace reading

BatchReader::BatchReader(const QString& path, const ImportOptions& options,
                         std::vector<RequiredColumn> required, const JobControl& job)
    : state_(std::make_unique<State>()) {
    using namespace reading;
    State& state = *state_;
    state.required = std::move(required);
    state.source = openRows(path, options, job.withoutProgress(), batchBytes);
    Layout layout = findLayout(*state.source, options);
    std::vector<ColumnOptions> wishes(layout.width());
    for (const auto& [name, column] : options.columns)
        if (const std::optional<std::size_t> index = findName(layout.names, name))
            wishes[*index] = column;
    for (const RequiredColumn& column : state.required) {
        state.planned.push_back({requireName(layout.names, column.name), {}});
        wishes[state.planned.back().index].type = column.type;
        for (const QString& level : column.levels)
            if (level.contains("total", Qt::CaseInsensitive))
                layout.knownLevels.insert(level.toStdString());
    }
    std::vector<ColumnPlan> requested(wishes.size());
    std::ranges::transform(wishes, requested.begin(), ColumnPlan::from);
    state.survey = surveyTable(*state.source, layout, requested, options, KeepValues::No, job);

    for (std::size_t index = 0; index < state.required.size(); ++index) {
        const QStringList& levels = state.required[index].levels;
        PlannedColumn& planned = state.planned[index];
        if (std::vector<std::string>& kept = state.survey.settlement.columns[planned.index].plan.keptMarkers;
            !levels.isEmpty()) {
            kept.clear();
            for (const auto& marker : state.survey.evidence[planned.index].markers)
                if (levels.contains(cellText(marker.first)))
                    kept.push_back(marker.first);
        }
        planned.plan = state.survey.planOf(planned.index);
        // Nothing may be worked out from one batch alone.
        if (!planned.plan.earlier)
            planned.plan.earlier.emplace();
    }
}

BatchReader::~BatchReader() = default;

QStringList BatchReader::names() const {
    QStringList names;
    for (const std::size_t column : state_->survey.columnsInUse())
        names << state_->survey.layout.names[static_cast<qsizetype>(column)];
    return names;
}

std::size_t BatchReader::rowCount() const {
    return state_->survey.rows.dataRows;
}

bool BatchReader::hasWords(std::size_t requiredIndex) const {
    return state_->survey.evidence[state_->planned[requiredIndex].index].words > 0;
}

std::vector<std::optional<reading::ColumnPlan>> BatchReader::plans() const {
    std::vector<std::optional<reading::ColumnPlan>> plans;
    for (const std::size_t column : state_->survey.columnsInUse()) {
        const reading::SettledColumn& settled = state_->survey.settlement.columns[column];
        plans.push_back(settled.doubt ? std::nullopt : std::optional(settled.plan));
    }
    return plans;
}

ImportReport BatchReader::report() const {
    return reportSurvey(*state_->source, state_->survey);
}

ImportReport BatchReader::read(const std::function<void(const RowBatch&)>& consume, const JobControl& job) {
    using namespace reading;
    const State& state = *state_;
    const std::vector<std::size_t> inUse = state.survey.columnsInUse();
    std::vector<Strays> strays(state.planned.size());
    std::vector<std::vector<MarkerCount>> missingCodes(state.planned.size());
    std::size_t rows = 0;
    const auto accept = [&](const ParsedBlock& parsed) {
        if (parsed.body.rows.empty())
            return;
        RowBatch batch;
        std::vector<Column> columns;
        for (std::size_t index = 0; index < state.planned.size(); ++index) {
            ColumnBuilder builder(state.planned[index].plan, parsed.body.rows.size());
            builder.append(parsed.parts[index]);
            BuiltColumn built = std::move(builder).finish(state.required[index].name, job);
            strays[index].add(built.strays);
            addCounts(missingCodes[index], built.missingCodes);
            batch.strays.push_back(std::move(built.strays));
            columns.push_back(std::move(built.column));
        }
        batch.table = Table(std::move(columns));
        listCells(parsed, inUse, batch);
        rows += batch.lines.size();
        consume(batch);
    };
    scanColumns(*state.source, state.survey.layout, state.planned, accept, job);
    state.survey.requireSameRows(rows);

    ImportReport whole = report();
    for (std::size_t index = 0; index < state.planned.size(); ++index)
        reportColumn(whole, state.survey, state.planned[index].index, strays[index], missingCodes[index]);
    return whole;
}

} // namespace claimlens
