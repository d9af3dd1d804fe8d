#pragma once

#include "engine/core/errors.h"
#include "engine/core/text.h"
#include "engine/table/column.h"

// Forms of value that several options take. Each throws UsageError, naming the option.

namespace claimlens {

/// "a, b or c"
inline QString eitherOf(const QStringList& words) {
    return words.size() < 2 ? words.value(0)
                            : words.first(words.size() - 1).join(", ") + " or " + words.last();
}

/// `words` are in the order of the enum.
template <class Enum>
Enum chosenWord(const QString& option, const QString& value, const QStringList& words) {
    const qsizetype index = words.indexOf(value.trimmed().toLower());
    if (index < 0)
        throw UsageError(QString("--%1 takes %2, not %3.").arg(option, eitherOf(words), quoted(value)));
    return static_cast<Enum>(index);
}

inline ColumnType chosenType(const QString& option, const QString& value) {
    return chosenWord<ColumnType>(
        option, value,
        {typeName(ColumnType::Number), typeName(ColumnType::Category), typeName(ColumnType::Date)});
}

/// Splits COLUMN=VALUE at the last sign, since a name is likelier to hold one than a type or a marker.
inline std::pair<QString, QString> columnAndValue(const QString& option, const QString& text) {
    const qsizetype sign = text.lastIndexOf('=');
    if (sign <= 0)
        throw UsageError(QString("--%1 takes COLUMN=VALUE, not %2.").arg(option, quoted(text)));
    return {text.left(sign), text.mid(sign + 1)};
}

} // namespace claimlens
