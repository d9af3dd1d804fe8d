#include "engine/explain/claim_values.h"

#include "engine/core/text.h"

#include <QDateTime>

#include <algorithm>
#include <set>

namespace claimlens {
namespace {

Column typedCell(const Column& column, const QString& text, DecimalHabits habits) {
    if (column.isCategory())
        return Column::ofTexts(column.name(), {text});
    const bool isDate = column.type() == ColumnType::Date;
    double value = parseTypedNumber(text, {}, habits).value_or(missingNumber);
    if (isDate) {
        const QDateTime moment = QDateTime::fromString(text, Qt::ISODate);
        constexpr double millisecondsPerDay = 86'400'000;
        value = moment.isValid() ? static_cast<double>(QDate(1970, 1, 1).daysTo(moment.date())) +
                                       moment.time().msecsSinceStartOfDay() / millisecondsPerDay
                                 : missingNumber;
    }
    if (std::isnan(value) && !text.isEmpty())
        throw DataError(UnsuitableEdit{column.name(), column.type(), text});
    return isDate ? Column::ofDates(column.name(), {value}) : Column::ofNumbers(column.name(), {value});
}

void addTrainingLevels(ClaimValue& value, const PreparedPredictor& fitted, const Schema& schema) {
    constexpr qsizetype mostChoices = 200;
    if (!fitted.isCategory || fitted.feature < 0)
        return;
    const QStringList& levels = schema[fitted.feature].levels;
    // The pool of rare levels and the level for gaps are no values of the column.
    for (const QString& level : levels.mid(0, mostChoices))
        if (fitted.levelOf.contains(fitted.keyOf(level)))
            value.choices << level;
    if (!value.text.isEmpty() && !fitted.levelOf.contains(fitted.keyOf(value.text)))
        value.takenAs = levels[fitted.unseenLevel];
}

} // namespace

Table editedClaim(const StudyPlan& plan, RowIndex row, const ClaimEdits& edits, DecimalHabits habits) {
    std::vector<Column> cells;
    for (const auto& column : plan.table.columns()) {
        if (const auto edit = edits.find(column->name()); edit != edits.end())
            cells.push_back(typedCell(*column, edit->second.trimmed(), habits));
        else // Without its other levels, of which an identifier can have a million.
            cells.push_back(column->isCategory() ? typedCell(*column, column->text(row), habits)
                                                 : column->select(Rows{row}));
    }
    return Table(std::move(cells));
}

std::vector<ClaimValue> claimValues(const Comparison& comparison, const ModelResult& model,
                                    const Table& claim) {
    const StudyPlan& plan = comparison.plan();
    std::set<QString> inputs;
    if (model.isScoreColumn())
        inputs.insert(model.title);
    else
        for (const PredictorSource& source : plan.predictors)
            inputs.insert({source.column, source.secondColumn});
    for (const Loss& loss : comparison.losses().steering.cells())
        if (loss.varies())
            inputs.insert(claim.column(loss.column).name());

    std::vector<ClaimValue> values;
    const std::vector<PreparedPredictor>& prepared = plan.preparation.predictors();
    for (const auto& column : claim.columns()) {
        if (!inputs.contains(column->name()))
            continue;
        values.push_back({column->name(), editableValue(*column, 0)});
        const auto fitted = std::ranges::find(prepared, column->name(), &PreparedPredictor::name);
        if (fitted != prepared.end())
            addTrainingLevels(values.back(), *fitted, plan.preparation.schema());
    }
    return values;
}

QString editableValue(const Column& column, std::size_t row) {
    const bool isNumber = column.type() == ColumnType::Number && !column.isMissing(row);
    return isNumber ? formatTyped(column.numbers()[row]) : column.text(row);
}

QString roundedValue(const Column& column, std::size_t row) {
    if (column.isMissing(row))
        return {};
    return column.type() == ColumnType::Number ? formatNumber(column.numbers()[row]) : column.text(row);
}

} // namespace claimlens
