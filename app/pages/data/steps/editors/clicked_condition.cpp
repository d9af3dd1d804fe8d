#include "app/pages/data/steps/editors/clicked_condition.h"

#include "engine/core/errors.h"
#include "engine/core/text.h"
#include "engine/shape/formula/writing.h"

#include <QDate>
#include <QRegularExpression>

namespace claimlens {
namespace {

/// In the order of Clause::Test, of the column and the value.
const QStringList clauseForms{"%1 = %2",  "%1 <> %2",         "%1 < %2",     "%1 <= %2",        "%1 > %2",
                              "%1 >= %2", "CONTAINS(%1, %2)", "ISBLANK(%1)", "NOT(ISBLANK(%1))"};

QString writtenClauseValue(const Column& column, const QString& typed, DecimalHabits habits) {
    if (column.isCategory())
        return formulaText(typed);
    if (column.type() == ColumnType::Date) {
        const QDate date = QDate::fromString(typed.trimmed(), "yyyy-M-d");
        if (!date.isValid())
            throw UsageError(QString("%1 holds dates. Write one as 2024-01-31, not as %2.")
                                 .arg(quoted(column.name()), quoted(typed)));
        return formulaValue(static_cast<double>(QDate(1970, 1, 1).daysTo(date)), ColumnType::Date);
    }
    const std::optional<double> number = parseTypedNumber(typed, {}, habits);
    if (!number)
        throw UsageError(
            QString("%1 holds numbers, and %2 is not one.").arg(quoted(column.name()), quoted(typed)));
    return formulaValue(*number);
}

QString typedClauseValue(const QString& written, DecimalHabits habits) {
    if (written.startsWith('"'))
        return written.sliced(1).chopped(1).replace("\"\"", "\"");
    if (written.startsWith("DATE"))
        return QDate::fromString(written, "'DATE('yyyy, M, d)").toString(Qt::ISODate);
    return written.isEmpty() ? written : formatTyped(written.toDouble(), habits);
}

/// Takes one clause from the front of `rest`.
std::optional<Clause> takeClause(QString& rest, const Table& table, DecimalHabits habits) {
    static const QString namePattern = R"((\[(?:[^\]]|\]\])*\]|[\w.]+))";
    static const QString valuePattern = R"re(("(?:[^"]|"")*"|DATE\([\d, ]*\)|[-+\d.e]+))re";
    for (qsizetype test = 0; test < clauseForms.size(); ++test) {
        const QString pattern = QRegularExpression::escape(clauseForms[test])
                                    .replace("\\%1", namePattern)
                                    .replace("\\%2", valuePattern);
        const auto match =
            QRegularExpression('^' + pattern + "(?:, |$)", QRegularExpression::UseUnicodePropertiesOption)
                .match(rest);
        for (const auto& column : table.columns()) {
            if (match.hasMatch() && formulaName(column->name()) == match.captured(1) &&
                std::ranges::count(clauseTestsFor(column->type()), static_cast<Clause::Test>(test)) > 0) {
                const QString value = typedClauseValue(match.captured(2), habits);
                rest.remove(0, match.capturedLength());
                return Clause{column->name(), static_cast<Clause::Test>(test), value};
            }
        }
    }
    return std::nullopt;
}

} // namespace

std::vector<Clause::Test> clauseTestsFor(ColumnType type) {
    using Test = Clause::Test;
    if (type == ColumnType::Category)
        return {Test::Is, Test::IsNot, Test::Contains, Test::IsBlank, Test::IsNotBlank};
    return {Test::Is,    Test::IsNot,   Test::Below,   Test::AtMost,
            Test::Above, Test::AtLeast, Test::IsBlank, Test::IsNotBlank};
}

QString clauseTestName(Clause::Test test, ColumnType type) {
    static const QStringList names{"is",          "is not",   "is below", "is at most",  "is above",
                                   "is at least", "contains", "is blank", "is not blank"};
    static const QStringList ofDates{"is",       "is not",        "is before", "is on or before",
                                     "is after", "is on or after"};
    const auto index = static_cast<int>(test);
    return type == ColumnType::Date ? ofDates.value(index, names[index]) : names[index];
}

QString formulaOf(const Clause& clause, const Table& table, DecimalHabits habits) {
    const QString& form = clauseForms[static_cast<int>(clause.test)];
    const Column& column = table.column(clause.column);
    const QString name = formulaName(column.name());
    return clause.needsValue() ? form.arg(name, writtenClauseValue(column, clause.value, habits))
                               : form.arg(name);
}

QString formulaOf(const ClickedCondition& condition, const Table& table, DecimalHabits habits) {
    QStringList parts;
    for (const Clause& clause : condition.clauses)
        parts << formulaOf(clause, table, habits);
    if (parts.size() <= 1)
        return parts.value(0);
    return (condition.anyIsEnough ? "OR(" : "AND(") + parts.join(", ") + ')';
}

std::optional<ClickedCondition> clickedConditionOf(const QString& formula, const Table& table,
                                                   DecimalHabits habits) {
    ClickedCondition condition{.anyIsEnough = formula.startsWith("OR(")};
    const bool isList = (condition.anyIsEnough || formula.startsWith("AND(")) && formula.endsWith(')');
    QString rest = isList ? formula.section('(', 1).chopped(1) : formula;
    while (const std::optional<Clause> clause = takeClause(rest, table, habits))
        condition.clauses.push_back(*clause);
    try {
        return formulaOf(condition, table, habits) == formula ? std::optional(condition) : std::nullopt;
    } catch (const UsageError&) {
        return std::nullopt;
    }
}

} // namespace claimlens
