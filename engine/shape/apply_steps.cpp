#include "engine/shape/apply_steps.h"

#include "engine/core/parallel.h"
#include "engine/prepare/second_file.h"
#include "engine/shape/earlier_rows.h"
#include "engine/shape/formula/evaluate.h"
#include "engine/shape/join.h"
#include "engine/shape/key_codes.h"
#include "engine/shape/step_faults.h"
#include "engine/table/read/read_table.h"
#include "engine/table/stack.h"

#include <algorithm>

namespace claimlens {
namespace {

void addNewNames(QStringList& names, const QStringList& more) {
    names += more;
    names.removeDuplicates();
}

std::size_t gapsInColumn(const Column& column) {
    return std::ranges::count(column.codes(), missingCode) +
           std::ranges::count_if(column.numbers(), [](double value) { return std::isnan(value); });
}

std::size_t cellsThatDiffer(const Column& before, const Column& after) {
    std::size_t count = 0;
    for (std::size_t row = 0; row < before.size(); ++row) {
        if (before.isMissing(row) || after.isMissing(row))
            count += before.isMissing(row) == after.isMissing(row) ? 0 : 1;
        else if (before.isCategory() || after.isCategory())
            count += before.text(row) == after.text(row) ? 0 : 1;
        else
            count += before.numbers()[row] == after.numbers()[row] ? 0 : 1;
    }
    return count;
}

/// Applies steps one by one. Each either succeeds or leaves the table as it was.
class TableShaper {
public:
    TableShaper(const Table& table, const ChosenTypes& types, JobControl job, const Replaying& replaying)
        : types_(types), job_(std::move(job)), replaying_(replaying),
          rowsRead_(table.rowCount()), shaped_{table} {
        for (const auto& [name, type] : types)
            if (const std::optional<std::size_t> index = table.find(name))
                shaped_.table = shaped_.table.withColumn(*index, convertColumn(table.column(*index), type));
    }

    ShapedTable run(const Steps& steps) && {
        shaped_.shaping.effects.resize(steps.size());
        for (index_ = 0; index_ < steps.size() && !shaped_.shaping.problem; ++index_)
            if (steps[index_].isOn)
                attempt(steps[index_]);
        return std::move(shaped_);
    }

private:
    const Table& table() const { return shaped_.table; }

    void attempt(const Step& step) {
        effect_ = {.wasApplied = true, .rowsBefore = table().rowCount()};
        try {
            apply(step);
            effect_.rowsAfter = table().rowCount();
            shaped_.shaping.effects[index_] = effect_;
        } catch (const Error& error) {
            StepProblem problem{index_, error.cause()};
            if (const auto* filter = step.as<FilterStep>())
                problem.formula = filter->condition;
            if (const auto* formula = step.as<FormulaStep>())
                problem.formula = formula->formula;
            if (const auto* fault = error.cause().as<FormulaFault>(); fault && !problem.formula.isEmpty())
                problem.place = fault->place;
            shaped_.shaping.problem = problem;
        }
    }

    void apply(const Step& step) {
        if (const std::optional<FormulaStep> formula = step.asFormula())
            derive(*formula);
        else if (const auto* condition = step.as<FilterStep>())
            filter(*condition);
        else if (const auto* copies = step.as<DropCopiesStep>())
            dropCopies(*copies);
        else if (const auto* joining = step.as<JoinStep>())
            joinTo(*joining);
        else
            append(*step.file());
    }

    /// `read`, with all that those columns were made from.
    Lineage tracedBack(const Lineage& read) const {
        Lineage whole = read;
        for (const QString& name : read.all) {
            const auto found = shaped_.shaping.lineage.find(name);
            if (found == shaped_.shaping.lineage.end())
                continue;
            const Lineage& older = found->second;
            addNewNames(whole.all, older.all);
            addNewNames(whole.values, read.values.contains(name) ? older.values : QStringList());
            addNewNames(whole.inOtherRows, read.inOtherRows.contains(name) ? older.all : older.inOtherRows);
        }
        // Which other rows there are depends on the filters so far.
        if (!read.inOtherRows.isEmpty()) {
            addNewNames(whole.all, readByFilters_);
            addNewNames(whole.inOtherRows, readByFilters_);
        }
        return whole;
    }

    FormulaEvaluation evaluationOf(const QString& formula) const {
        const auto otherEvents = [this](const QString& call, const Table& events) {
            EarlierRows* earlier = replaying_.earlier;
            return earlier ? earlier->exchange({index_, call}, events, shaped_.shaping.origins) : Table();
        };
        return {formula, table(), job_, otherEvents};
    }

    void noteEffect(const FormulaEvaluation& evaluation, const Expression& expression) {
        effect_.zeroDivisions = evaluation.zeroDivisions();
        for (ZeroDivisions& each : effect_.zeroDivisions) {
            if (each.rowCount == table().rowCount() && !replaying_.isOnNewClaims)
                throw DataError(
                    FormulaFault{FormulaFault::Kind::AlwaysDividesByZero, each.place, each.divisor});
            each.firstRow = shaped_.shaping.originOf(each.firstRow);
        }
        effect_.read = columnsReadBy(expression).all;
        effect_.gaps = evaluation.gaps();
    }

    Column evaluated(const Expression& expression, const QString& formula, const QString& name) {
        FormulaEvaluation evaluation = evaluationOf(formula);
        Column column = evaluation.column(expression, name);
        noteEffect(evaluation, expression);
        return column;
    }

    std::shared_ptr<const Column> withChosenType(Column column) const {
        const auto chosen = types_.find(column.name());
        if (chosen != types_.end())
            column = convertColumn(column, chosen->second);
        return std::make_shared<const Column>(std::move(column));
    }

    void derive(const FormulaStep& step) {
        QString name = step.name.trimmed();
        if (name.isEmpty())
            throw DataError(StepFault::NoName);
        auto columns = table().columns();
        const std::size_t place = step.replaces ? requireStepColumn(table(), step.name) : columns.size();
        const Expression expression = typedFormula(step.formula, table(), step.replaces ? QString() : name);
        if (step.replaces) {
            name = columns[place]->name();
            auto fresh = std::make_shared<const Column>(evaluated(expression, step.formula, name));
            effect_.changed = cellsThatDiffer(*columns[place], *fresh);
            columns[place] = std::move(fresh);
        } else {
            if (const std::optional<std::size_t> taken = table().find(name))
                throw DataError(ColumnNameTaken{columns[*taken]->name()});
            columns.push_back(withChosenType(evaluated(expression, step.formula, name)));
        }
        const Lineage lineage = tracedBack(columnsReadBy(expression));
        shaped_.shaping.lineage[name] = lineage;
        shaped_.table = Table(std::move(columns));
        effect_.made << name;
    }

    void keepRows(const RowMask& mask) {
        const std::size_t kept = mask.markedCount();
        if (kept == 0 && !replaying_.isOnNewClaims)
            throw DataError(StepFault::NoRowsLeft);
        if (kept == table().rowCount())
            return;
        Table rows;
        Rows origins;
        parallelFor(2, [&](std::size_t task) {
            if (task == 0)
                rows = markedRows(table(), mask);
            else
                origins = markedRows(shaped_.shaping.origins, mask);
        });
        shaped_.table = std::move(rows);
        shaped_.shaping.origins = std::move(origins);
    }

    void filter(const FilterStep& step) {
        const Expression condition = typedFormula(step.condition, table());
        if (condition.type != ValueType::Truth && condition.type != ValueType::Number)
            throw DataError(FormulaFault{
                .kind = FormulaFault::Kind::NoCondition, .place = condition.place, .found = condition.type});
        FormulaEvaluation evaluation = evaluationOf(step.condition);
        RowMask mask = evaluation.rowsWhereTrue(condition);
        noteEffect(evaluation, condition);
        if (step.drops)
            mask.invert();
        keepRows(mask);
        addNewNames(readByFilters_, tracedBack(columnsReadBy(condition)).all);
    }

    void dropCopies(const DropCopiesStep& step) {
        auto columns = table().columns();
        for (const QString& name : step.ignored)
            std::erase(columns, table().columns()[requireStepColumn(table(), name)]);
        const RowKinds kinds = kindsOfRows(Table(std::move(columns)));
        RowMask mask(table().rowCount());
        for (const RowIndex row : kinds.firstRows)
            mask.mark(row);
        keepRows(mask);
    }

    void joinTo(const JoinStep& step) {
        JoinResult joined = join(table(), step, job_);
        if (joined.counts.matched == 0 && !replaying_.isOnNewClaims)
            refuseUnmatched(table(), step);
        for (const JoinKey& key : step.keys)
            effect_.read << table().column(key.here).name();
        auto columns = table().columns();
        for (Column& column : joined.columns)
            columns.push_back(withChosenType(std::move(column)));
        const QStringList names = table().names();
        for (const JoinedColumn& column : joinedColumns(step, names)) {
            Lineage read{.all = effect_.read};
            // The other table's column of the same name may well hold the same facts, such as the outcome.
            if (const std::optional<std::size_t> namesake = findName(names, column.there)) {
                read.all << table().column(*namesake).name();
                read.inOtherRows << (joined.counts.repeated > 0 ? read.all.mid(read.all.size() - 1)
                                                                : QStringList());
            }
            shaped_.shaping.lineage[column.name] = tracedBack(read);
            effect_.made << column.name;
        }
        shaped_.table = Table(std::move(columns));
        effect_.join = joined.counts;
    }

    void append(const StepFile& file) {
        const Table& added = file.table();
        const QStringList names = added.names();
        std::vector<std::shared_ptr<const Column>> columns;
        for (const auto& column : table().columns()) {
            const std::optional<std::size_t> index = findName(names, column->name());
            if (index && !shaped_.shaping.lineage.contains(column->name()))
                columns.push_back(
                    std::make_shared<const Column>(convertColumn(added.column(*index), column->type())));
            else if (isPartColumn(*column))
                columns.push_back(std::make_shared<const Column>(
                    Column::ofCodes({}, std::vector<LevelCode>(added.rowCount()), column->levels())));
            else if (gapsInColumn(*column) == column->size())
                columns.push_back(std::make_shared<const Column>(column->select(Rows(added.rowCount(), 0))));
            else
                throw DataError(AppendedLacksColumn{file.name(), column->name()});
        }
        shaped_.table = stackTables(std::array{table(), Table(std::move(columns))});
        Rows& origins = shaped_.shaping.origins;
        for (std::size_t row = 0; row < added.rowCount() && !origins.empty(); ++row)
            origins.push_back(static_cast<RowIndex>(rowsRead_ + row));
        rowsRead_ += added.rowCount();
    }

    const ChosenTypes& types_;
    JobControl job_;
    Replaying replaying_;
    std::size_t rowsRead_;
    ShapedTable shaped_;
    QStringList readByFilters_;
    /// Of the step in hand.
    std::size_t index_ = 0;
    StepEffect effect_;
};

} // namespace

ShapedTable draftSteps(const Table& table, const Steps& steps, const ChosenTypes& types,
                       const JobControl& job) {
    return TableShaper(table, types, job.withoutProgress(), {}).run(steps);
}

ShapedTable applySteps(const Table& table, const Steps& steps, const ChosenTypes& types,
                       const JobControl& job, const Replaying& replaying) {
    ShapedTable shaped = TableShaper(table, types, job.withoutProgress(), replaying).run(steps);
    if (shaped.shaping.problem)
        throw DataError(*shaped.shaping.problem);
    return shaped;
}

} // namespace claimlens
