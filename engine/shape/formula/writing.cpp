#include "engine/shape/formula/writing.h"

#include "engine/core/text.h"
#include "engine/shape/formula/calendar.h"
#include "engine/shape/formula/functions.h"

#include <algorithm>

namespace claimlens {
namespace {

bool belongsInBareName(QChar letter) {
    return letter.isLetterOrNumber() || letter == '_' || letter == '.';
}

/// The place of the quote or square bracket that is still open at the end of `text`.
std::optional<qsizetype> openMarkIn(const QString& text) {
    std::optional<qsizetype> open;
    for (qsizetype place = 0; place < text.size(); ++place) {
        const QChar letter = text[place];
        if (!open) {
            if (letter == '"' || letter == '\'' || letter == '[')
                open = place;
        } else if (letter == (text[*open] == '[' ? QChar(']') : text[*open])) {
            if (text.mid(place + 1, 1) == letter)
                ++place;
            else
                open.reset();
        }
    }
    return open;
}

} // namespace

QString formulaName(const QString& column) {
    const bool isBare = !column.isEmpty() && (column[0].isLetter() || column[0] == '_') &&
                        std::ranges::all_of(column, belongsInBareName) &&
                        !QStringList{"TRUE", "FALSE"}.contains(column.toUpper());
    return isBare ? column : '[' + QString(column).replace(']', "]]") + ']';
}

QString formulaText(const QString& text) {
    return '"' + QString(text).replace('"', "\"\"") + '"';
}

QString formulaValue(double value, ColumnType type) {
    if (std::isnan(type == ColumnType::Date ? withinCalendar(value) : value))
        return "BLANK()";
    if (type != ColumnType::Date)
        return formatExact(value);
    const std::chrono::year_month_day date(wholeDayOf(value));
    const QString day = QString("DATE(%1, %2, %3)")
                            .arg(static_cast<int>(date.year()))
                            .arg(static_cast<unsigned>(date.month()))
                            .arg(static_cast<unsigned>(date.day()));
    const double time = value - std::floor(value);
    return time == 0 ? day : QString("(%1 + %2)").arg(day, formatExact(time));
}

QString formulaCell(const Column& column, std::size_t row) {
    if (column.isCategory())
        return formulaText(column.text(row));
    return formulaValue(column.numbers()[row], column.type());
}

Completions completionsAt(const QString& formula, qsizetype cursor, const QStringList& columns) {
    const std::optional<qsizetype> open = openMarkIn(formula.left(cursor));
    if (open && formula[*open] != '[')
        return {cursor};
    qsizetype start = open.value_or(cursor);
    while (!open && start > 0 && belongsInBareName(formula[start - 1]))
        --start;
    if (!open && (start == cursor || formula[start].isDigit()))
        return {cursor};
    qsizetype end = cursor;
    while (end < formula.size() && belongsInBareName(formula[end]))
        ++end;
    if (open && formula.mid(end, 1) == "]")
        ++end;

    const QString typed = formula.left(cursor).mid(open ? start + 1 : start);
    Completions completions{start, end - start};
    QStringList inTheMiddle;
    for (const QString& column : columns)
        if (const qsizetype place = column.indexOf(typed, 0, Qt::CaseInsensitive); place >= 0)
            (place == 0 ? completions.choices : inTheMiddle) << formulaName(column);
    for (const FunctionSignature& function : functionSignatures())
        if (const QString name = QString::fromUtf8(function.name); !open && name.startsWith(typed.toUpper()))
            completions.choices << name + '(';
    completions.choices += inTheMiddle;
    return completions;
}

} // namespace claimlens
