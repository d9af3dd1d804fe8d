#include "engine/export/sql/formula_sql.h"

#include "engine/core/errors.h"
#include "engine/shape/formula/calendar.h"
#include "engine/shape/formula/evaluate.h"

#include <algorithm>

namespace claimlens {
namespace {

/// Gives each operation the same gaps as the formula has. A truth is 1, 0 or NULL, and a date is a count of
/// days.
class FormulaWriter {
public:
    FormulaWriter(SqlQuery& query, QString name, const SqlColumns& columns)
        : query_(query), sql_(query.dialect()), name_(std::move(name)), columns_(columns) {}

    QString value(const Expression& part) {
        using enum Operation;
        if (part.readsEarlierRows())
            throw DataError(NotExportable{NotExportable::Kind::History, name_});
        if (part.operation == ColumnValue)
            return sqlColumnOf(columns_, part.text).value;
        if (part.isConstant() && part.type == ValueType::Text)
            return part.text.isEmpty() ? sql_.noText() : sql_.text(part.text);
        if (part.isConstant())
            return std::isnan(part.number) ? sql_.asDouble("NULL") : sql_.number(part.number);
        if (const QString holds = testOf(part); !holds.isEmpty())
            return QString("CASE %1 WHEN TRUE THEN %2 WHEN FALSE THEN %3 END")
                .arg(holds, sql_.number(1), sql_.number(0));
        if (part.operation == If) {
            const QString otherwise = part.arguments.size() > 2
                                          ? " WHEN FALSE THEN " + as(part.type, part.arguments[2])
                                          : QString();
            return "CASE " + condition(part.arguments[0]) + " WHEN TRUE THEN " +
                   as(part.type, part.arguments[1]) + otherwise + " END";
        }
        if (part.operation == Coalesce)
            return "COALESCE(" + all(part, part.type).join(", ") + ')';
        return part.type == ValueType::Text ? text(part) : number(part);
    }

private:
    [[noreturn]] static void refuse(const Expression& part) {
        throw DataError(NotExportable{NotExportable::Kind::Function, part.text});
    }

    /// By a name of its own unless it is a constant, so that it can be used twice and nothing nests deeply.
    QString as(ValueType type, const Expression& part) {
        if (type == ValueType::Text && part.type == ValueType::Blank)
            return sql_.noText();
        if (type == ValueType::Text && part.type != ValueType::Text)
            throw DataError(NotExportable{NotExportable::Kind::NumberAsText, name_});
        return part.isConstant() ? value(part) : query_.named(name_, value(part));
    }

    QStringList all(const Expression& call, ValueType type) {
        QStringList values;
        for (const Expression& argument : call.arguments)
            values << as(type, argument);
        return values;
    }

    QString condition(const Expression& part) {
        const QString holds = testOf(part);
        return holds.isEmpty() ? '(' + as(ValueType::Number, part) + " <> 0)" : holds;
    }

    /// The arguments as they are compared, which for texts is whatever their case.
    QStringList compared(const Expression& call) {
        if (std::ranges::count(call.arguments, ValueType::Text, &Expression::type) == 0)
            return all(call, ValueType::Number);
        QStringList constants;
        for (const Expression& argument : call.arguments)
            if (argument.isConstant())
                constants << argument.text;
        QStringList values = all(call, ValueType::Text);
        for (QString& each : values)
            each = keyOfText(query_, name_, each, constants, KeySpaces::Kept);
        return values;
    }

    /// Empty unless the part is a test.
    QString testOf(const Expression& part) {
        using enum Operation;
        static const std::map<Operation, QString> signs{{Equal, " = "},   {Unequal, " <> "},
                                                        {Less, " < "},    {AtMost, " <= "},
                                                        {Greater, " > "}, {AtLeast, " >= "}};
        if (const auto sign = signs.find(part.operation); sign != signs.end()) {
            // Each engine has its own order of texts.
            if (part.arguments[0].type == ValueType::Text && part.operation != Equal &&
                part.operation != Unequal)
                refuse(part);
            return '(' + compared(part).join(sign->second) + ')';
        }
        QStringList parts;
        switch (part.operation) {
        case And:
        case Or:
            for (const Expression& argument : part.arguments)
                parts << condition(argument);
            return '(' + parts.join(part.operation == And ? " AND " : " OR ") + ')';
        case Not:
            return "(NOT " + condition(part.arguments[0]) + ')';
        case IsBlank:
            return '(' + as(part.arguments[0].type, part.arguments[0]) + " IS NULL)";
        case In:
            parts = compared(part);
            return QString("(CASE WHEN %1 IN (%2) THEN TRUE WHEN %1 IS NOT NULL THEN FALSE END)")
                .arg(parts[0], parts.mid(1).join(", "));
        case Contains:
            all(part, ValueType::Text);
            parts = compared(part);
            return '(' + sql_.position(parts[0], "COALESCE(" + parts[1] + ", '')") + " > 0)";
        default:
            return {};
        }
    }

    /// Rounding looks past the last few bits, as the formula's own does.
    QString withoutNoise(const QString& expression) {
        constexpr double noise = 4 * std::numeric_limits<double>::epsilon();
        const QString exact = query_.define(name_, expression);
        const QString half =
            query_.define(name_, sql_.floor("2 * " + exact + " + " + sql_.number(0.5)) + " / 2");
        return query_.define(name_, QString("CASE WHEN ABS(%1 - %2) <= %3 * ABS(%1) THEN %2 ELSE %1 END")
                                        .arg(exact, half, sql_.number(noise)));
    }

    QString rounded(const Expression& call, const QString& value) {
        if (call.arguments.size() > 1 && !call.arguments[1].isConstant())
            refuse(call);
        const double digits = call.arguments.size() > 1 ? std::trunc(call.arguments[1].number) : 0;
        const QString scale = sql_.number(std::pow(10.0, std::abs(digits)));
        const QString scaled = withoutNoise(value + (digits < 0 ? " / " : " * ") + scale);
        return "SIGN(" + scaled + ") * " + sql_.floor("ABS(" + scaled + ") + " + sql_.number(0.5)) +
               (digits < 0 ? " * " : " / ") + scale;
    }

    QString extreme(const QStringList& values, bool isLeast) {
        // SQLite's MIN is NULL if any argument is, so each gap takes another's value.
        const QString any = query_.define(name_, "COALESCE(" + values.join(", ") + ", NULL)");
        QStringList filled;
        for (const QString& each : values)
            filled << "COALESCE(" + each + ", " + any + ')';
        return isLeast ? sql_.least(filled) : sql_.greatest(filled);
    }

    QString total(const QStringList& values, bool isMean) const {
        QStringList terms;
        QStringList counts;
        for (const QString& each : values) {
            terms << "COALESCE(" + each + ", 0)";
            counts << "CASE WHEN " + each + " IS NULL THEN 0 ELSE 1 END";
        }
        return '(' + terms.join(" + ") + ')' +
               (isMean ? " / NULLIF(" + counts.join(" + ") + ", 0)" : QString());
    }

    QString number(const Expression& call) {
        using enum Operation;
        if (call.operation == Length)
            return sql_.asDouble("LENGTH(" + as(ValueType::Text, call.arguments[0]) + ')');
        if (call.operation == Value && call.arguments[0].type == ValueType::Text)
            refuse(call);
        const QStringList values = all(call, ValueType::Number);
        const QString& first = values.front();
        const QString second = values.value(1, sql_.number(1));
        static const std::map<Operation, QString> forms{
            {Negate, "-%1"},
            {Value, "%1"},
            {Abs, "ABS(%1)"},
            {Add, "%1 + %2"},
            {Subtract, "%1 - %2"},
            {Multiply, "%1 * %2"},
            {Divide, "%1 / NULLIF(%2, 0)"},
            {Sqrt, "CASE WHEN %1 >= 0 THEN SQRT(%1) END"},
            {Ln, "CASE WHEN %1 > 0 THEN LN(%1) END"},
            {Log10, "CASE WHEN %1 > 0 THEN LOG10(%1) END"},
            {Exp, "CASE WHEN %1 < -708 THEN 0 WHEN %1 < 709.78 THEN EXP(%1) END"},
            {Power, "CASE WHEN %1 > 0 OR (%1 = 0 AND %2 >= 0) OR (%1 < 0 AND %2 = FLOOR(%2)) THEN POWER(%1, "
                    "%2) END"},
            {Mod, "%1 - %2 * FLOOR(%1 / NULLIF(%2, 0))"}};
        if (const auto form = forms.find(call.operation); form != forms.end())
            return Wording().say(form->second, first, second);
        switch (call.operation) {
        case Round:
            return rounded(call, first);
        case Floor:
            return sql_.floor(withoutNoise(first + " / NULLIF(" + second + ", 0)")) + " * " + second;
        case Ceiling:
            return '-' + sql_.floor('-' + withoutNoise(first + " / NULLIF(" + second + ", 0)")) + " * " +
                   second;
        case Min:
        case Max:
            return extreme(values, call.operation == Min);
        case Sum:
        case Average:
            return total(values, call.operation == Average);
        default:
            return ofDates(call, first, second);
        }
    }

    QString ofDates(const Expression& call, const QString& first, const QString& second) const {
        using enum Operation;
        switch (call.operation) {
        case Year:
            return sql_.partOfDays(SqlDialect::DatePart::Year, first);
        case Month:
            return sql_.partOfDays(SqlDialect::DatePart::Month, first);
        case Day:
            return sql_.partOfDays(SqlDialect::DatePart::Day, first);
        case Weekday:
            return QString("CASE WHEN %1 < 2 THEN %2 + 1 WHEN %1 < 3 THEN %3 + 1 WHEN %1 >= 3 THEN %3 END")
                .arg(second, sql_.daysSince(Qt::Sunday, first), sql_.daysSince(Qt::Monday, first));
        case Hour:
            return sql_.floor(
                sql_.floor('(' + first + " - " + sql_.floor(first) + ") * 86400 + " + sql_.number(0.5)) +
                " / 3600");
        case Days:
            return sql_.floor(first) + " - " + sql_.floor(second);
        default:
            break;
        }
        if (call.operation != Date || !std::ranges::all_of(call.arguments, &Expression::isConstant))
            refuse(call);
        const double days =
            daysOfDate(call.arguments[0].number, call.arguments[1].number, call.arguments[2].number);
        return std::isnan(days) ? sql_.asDouble("NULL") : sql_.number(days);
    }

    QString bands(const Expression& call) {
        const QString banded = as(ValueType::Number, call.arguments[0]);
        QString cases = "CASE";
        double from = missingNumber;
        for (const Expression& cut : std::span(call.arguments).subspan(1))
            cases += " WHEN " + banded + " < " + sql_.number(cut.number) + " THEN " +
                     sql_.text(inWords(BandName{std::exchange(from, cut.number), cut.number}, {}));
        return cases + " WHEN " + banded + " IS NOT NULL THEN " + sql_.text(inWords(BandName{from}, {})) +
               " END";
    }

    QString partOfText(const Expression& call) {
        const QString whole = as(ValueType::Text, call.arguments[0]);
        const auto count = [&](std::size_t index) {
            return index < call.arguments.size()
                       ? sql_.asInteger(as(ValueType::Number, call.arguments[index]))
                       : QString("1");
        };
        const QString length = count(call.operation == Operation::Mid ? 2 : 1);
        const QString start = call.operation == Operation::Mid ? count(1)
                              : call.operation == Operation::Left
                                  ? "1"
                                  : sql_.greatest({"LENGTH(" + whole + ") - " + length + " + 1", "1"});
        return QString("CASE WHEN %2 >= 1 AND %3 >= 0 THEN NULLIF(SUBSTR(%1, %2, %3), '') END")
            .arg(whole, start, length);
    }

    QString text(const Expression& call) {
        using enum Operation;
        if (call.operation == Bands)
            return bands(call);
        if (call.operation == Left || call.operation == Right || call.operation == Mid)
            return partOfText(call);
        QStringList values = all(call, ValueType::Text);
        const QString first = values.front();
        switch (call.operation) {
        case Upper:
            return "UPPER(" + first + ')';
        case Lower:
            return "LOWER(" + first + ')';
        case Trim:
            return "NULLIF(TRIM(REPLACE(REPLACE(" + first + ", '  ', ' '), '  ', ' ')), '')";
        case Substitute:
            return QString("NULLIF(REPLACE(%1, COALESCE(%2, ''), COALESCE(%3, '')), '')")
                .arg(first, values[1], values[2]);
        case Concat:
            return "NULLIF(COALESCE(" + values.join(", '') || COALESCE(") + ", ''), '')";
        case Recode: {
            QString cases = "CASE WHEN FALSE THEN NULL";
            for (qsizetype old = 1; old + 1 < values.size(); old += 2)
                cases += "\n      WHEN COALESCE(" + first + ", '') = COALESCE(" + values[old] +
                         ", '') THEN " + values[old + 1];
            return cases + "\n      ELSE " + first + " END";
        }
        default:
            refuse(call);
        }
    }

    SqlQuery& query_;
    const SqlDialect& sql_;
    QString name_;
    const SqlColumns& columns_;
};

} // namespace

SqlColumn formulaInSql(SqlQuery& query, const QString& name, const Expression& formula,
                       const SqlColumns& columns) {
    const ColumnType type = formula.type == ValueType::Text   ? ColumnType::Category
                            : formula.type == ValueType::Date ? ColumnType::Date
                                                              : ColumnType::Number;
    return {query.named(name, FormulaWriter(query, name, columns).value(formula)), type};
}

} // namespace claimlens
