#pragma once

#include <QString>
#include <QStringList>

#include <optional>
#include <string>

namespace claimlens {

/// 12,345
QString formatCount(std::size_t count);
/// "1 row", "12,345 rows". The plural is the singular and an s, unless given.
QString counted(std::size_t count, const QString& singular, const QString& plural = {});
/// 12,345.68
QString formatFixed(double value, int decimals);
/// With an exponent where it is very small or large: 1,994.5 or 6.157e-5.
QString formatSignificant(double value, int digits);
/// About four significant digits, with whole numbers in full: 12,346 or 0.1429.
QString formatNumber(double value);
/// 0.125 as 12.5%.
QString formatPercent(double share, int decimals = 1);
/// The shortest text that reads back as exactly `value`, with no separators.
QString formatExact(double value);
/// The same in UTF-8, for files, where it is several times quicker.
std::string exactText(double value);

/// With its first letter as a capital.
QString capitalised(const QString& text);
/// A user's name or value as it stands in a message, cut short if it is very long.
QString quoted(const QString& text);
/// "a, b and c", or "a, b and 7 more" beyond `limit` items.
QString listed(const QStringList& items, qsizetype limit = 6);

/// Equal for spellings of a level that differ only in case, spacing or Unicode form.
QString levelKey(const QString& text);

} // namespace claimlens
