#include "engine/shape/formula/evaluate.h"

#include "engine/core/text.h"
#include "engine/shape/formula/text_operations.h"
#include "engine/shape/history.h"
#include "engine/shape/key_codes.h"
#include "engine/table/block_simd.h"
#include "engine/table/stack.h"

#include <algorithm>

namespace claimlens {
namespace {

FormulaCell constantCell(const Expression& constant) {
    if (std::isnan(constant.number))
        return {missingNumber, constant.text};
    return {constant.number,
            constant.type == ValueType::Date ? formatDate(constant.number) : formatExact(constant.number)};
}

} // namespace

/// An operation's results for each set of its arguments' values.
struct FormulaEvaluation::ResultsByCode {
    /// Only its codes matter.
    std::shared_ptr<const Column> category;
    /// One for a gap, and then one for each code.
    std::vector<FormulaCell> results;
};

FormulaEvaluation::FormulaEvaluation(QString formula, Table table, JobControl job, OtherEvents otherEvents)
    : formula_(std::move(formula)), table_(std::move(table)), job_(std::move(job)),
      otherEvents_(std::move(otherEvents)) {}

Column FormulaEvaluation::column(const Expression& expression, const QString& name) {
    Column result = compute(expression, name);
    if (result.isCategory())
        gaps_ = std::ranges::count(result.codes(), missingCode);
    else if (expression.readsEarlierRows())
        gaps_ = block_simd::countGaps(result.numbers());
    // A division inside a text or a history may have been guarded further out.
    std::erase_if(zeroDivisions_,
                  [&](const ZeroDivisions& each) { return !result.isMissing(each.firstRow); });
    return result;
}

RowMask FormulaEvaluation::rowsWhereTrue(const Expression& condition) {
    RowMask mask(table_.rowCount());
    runNumbers(condition, [&](std::size_t begin, std::span<const double> truths) {
        block_simd::markTruths(truths, &mask.words[begin / RowMask::rowsPerWord]);
    });
    if (gaps_ == 0)
        zeroDivisions_.clear();
    return mask;
}

Column FormulaEvaluation::compute(const Expression& expression, const QString& name) {
    if (expression.readsEarlierRows())
        return Column::ofNumbers(name, historyOf(expression));
    if (expression.operation == Operation::Bands)
        return bandsNamed(name, expression);
    if (expression.type == ValueType::Text)
        return categoryOf(expression, name);
    auto values = largeVector<double>(table_.rowCount());
    runNumbers(expression, [&](std::size_t begin, std::span<const double> block) {
        std::ranges::copy(block, &values[begin]);
    });
    return (expression.type == ValueType::Date ? Column::ofDates : Column::ofNumbers)(name,
                                                                                      std::move(values));
}

void FormulaEvaluation::runNumbers(const Expression& expression, const NumberProgram::Taker& take) {
    NumberProgram program;
    compile(expression, program);
    NumberProgram::Tally tally = program.run(table_.rowCount(), take, job_);
    gaps_ = tally.gaps;
    for (ZeroDivisions& each : tally.zeroDivisions) {
        each.divisor = textAt(each.place);
        zeroDivisions_.push_back(each);
    }
}

Column FormulaEvaluation::categoryOf(const Expression& expression, const QString& name) {
    const ResultsByCode byCode = resultsByCode(expression);
    QStringList texts;
    for (const FormulaCell& result : byCode.results)
        texts << result.text;
    const Column distinct = Column::ofTexts(name, texts);
    const LevelCode* recoded = distinct.codes().data() - missingCode;
    auto codes = largeVector<LevelCode>(byCode.category->size());
    std::ranges::transform(byCode.category->codes(), codes.begin(),
                           [&](LevelCode code) { return recoded[code]; });
    return Column::ofCodes(name, std::move(codes), distinct.levels());
}

std::shared_ptr<const Column> FormulaEvaluation::columnOf(const Expression& expression) {
    if (expression.operation == Operation::ColumnValue)
        return table_.columns()[table_.indexOf(expression.text)];
    return std::make_shared<const Column>(compute(expression, {}));
}

NumberProgram::Slot FormulaEvaluation::compile(const Expression& expression, NumberProgram& program) {
    if (expression.isConstant())
        return program.addConstant(expression.number);
    if (expression.operation == Operation::ColumnValue || expression.readsEarlierRows())
        return program.addColumn(columnOf(expression));
    if (worksOnText(expression)) {
        const ResultsByCode byCode = resultsByCode(expression);
        std::vector<double> values(byCode.results.size());
        std::ranges::transform(byCode.results, values.begin(), &FormulaCell::number);
        return program.addLookup(byCode.category, std::move(values));
    }
    std::vector<NumberProgram::Slot> arguments;
    for (const Expression& argument : expression.arguments)
        arguments.push_back(compile(argument, program));
    return program.addOperation(expression, std::move(arguments));
}

FormulaEvaluation::ResultsByCode FormulaEvaluation::resultsByCode(const Expression& expression) {
    // A lone text or column is worked out as the joining of itself with nothing.
    const bool isAlone = expression.arguments.empty();
    const Operation operation = isAlone ? Operation::Concat : expression.operation;
    const std::span arguments = isAlone ? std::span(&expression, 1) : std::span(expression.arguments);
    std::vector<FormulaCell> cells;
    std::vector<std::size_t> places;
    std::vector<std::shared_ptr<const Column>> varying;
    for (const Expression& argument : arguments) {
        if (!argument.isConstant()) {
            places.push_back(cells.size());
            varying.push_back(columnOf(argument));
        }
        cells.push_back(argument.isConstant() ? constantCell(argument) : FormulaCell());
    }
    ResultsByCode byCode{{}, {applyToTexts(operation, cells)}};
    const auto addResult = [&] {
        job_.throwIfCancelled();
        byCode.results.push_back(applyToTexts(operation, cells));
    };
    if (varying.size() == 1 && varying[0]->isCategory()) {
        byCode.category = varying[0];
        for (const QString& level : varying[0]->levels()) {
            cells[places[0]].text = level;
            addResult();
        }
        return byCode;
    }
    RowKinds kinds = varying.empty() ? RowKinds{std::vector(table_.rowCount(), missingCode), {}}
                                     : kindsOfRows(Table(varying));
    for (const RowIndex row : kinds.firstRows) {
        for (std::size_t index = 0; index < varying.size(); ++index) {
            const Column& column = *varying[index];
            cells[places[index]] = {column.isCategory() ? missingNumber : column.numbers()[row],
                                    column.text(row)};
        }
        addResult();
    }
    byCode.category = std::make_shared<const Column>(Column::ofCodes({}, std::move(kinds.codes), {}));
    return byCode;
}

Column FormulaEvaluation::bandsNamed(const QString& name, const Expression& call) {
    std::vector<double> cuts;
    QStringList levels;
    for (const Expression& cut : std::span(call.arguments).subspan(1)) {
        levels << inWords(BandName{cuts.empty() ? missingNumber : cuts.back(), cut.number}, {});
        cuts.push_back(cut.number);
    }
    levels << inWords(BandName{cuts.back()}, {});
    const auto values = columnOf(call.arguments[0]);
    auto codes = largeVector<LevelCode>(values->size());
    std::ranges::transform(values->numbers(), codes.begin(), [&](double value) {
        const auto band = static_cast<LevelCode>(std::ranges::upper_bound(cuts, value) - cuts.begin());
        return std::isnan(value) ? missingCode : band;
    });
    return Column::ofCodes(name, std::move(codes), levels);
}

std::vector<double> FormulaEvaluation::historyOf(const Expression& call) {
    using Measure = HistoryStep::Measure;
    const bool isSum = call.operation == Operation::EarlierSum;
    const Expression& key = call.arguments[0];
    std::vector<std::shared_ptr<const Column>> columns;
    for (const Expression& part :
         key.operation == Operation::Key ? std::span(key.arguments) : std::span(&key, 1))
        columns.push_back(columnOf(part));
    const std::size_t keyCount = columns.size();
    const std::size_t periodPlace = isSum ? 3 : 2;
    for (std::size_t place = 1; place < periodPlace; ++place)
        columns.push_back(columnOf(call.arguments[place]));

    Table events(columns);
    if (const Table others = otherEvents_ ? otherEvents_(textAt(call.place), events) : Table();
        others.rowCount() > 0)
        events = stackTables(std::array{events, others});
    columns = events.columns();
    columns.resize(keyCount);
    HistoryQuery query{.keys = Table(columns), .times = events.column(keyCount).numbers()};
    if (isSum) {
        query.measure = Measure::Sum;
        query.amounts = events.column(keyCount + 1).numbers();
    } else if (call.operation == Operation::DaysSinceLast) {
        query.measure = Measure::DaysSinceLast;
    }
    if (call.arguments.size() > periodPlace)
        query.period = call.arguments[periodPlace].number;
    std::vector<double> values = measureHistory(query, job_);
    values.resize(table_.rowCount());
    return values;
}

} // namespace claimlens
