#include "engine/core/typed_number.h"

#include "engine/core/errors.h"
#include "engine/core/text.h"

#include <QLocale>
#include <QRegularExpression>

#include <cmath>

namespace claimlens {
namespace {

/// The sign and digits, with no currency and with one mark for every kind of space or apostrophe.
QString bareNumber(const QString& typed) {
    static const QRegularExpression currency(R"([A-Z]{0,2}\p{Sc}\s*|^[A-Z]{3}\s*|\s*[A-Z]{3}$)");
    static const QRegularExpression gap(R"((?<=\d)[ '’](?=\d))");
    // This form turns no-break and thin spaces into plain ones.
    QString bare = typed.normalized(QString::NormalizationForm_KC).trimmed();
    return bare.replace(u'\u2212', '-').remove(currency).trimmed().replace(gap, "'");
}

std::optional<double> readWithDecimal(QString bare, char decimal) {
    // Thousands come in threes, or as India writes them: 1,20,000.
    const auto formWith = [](char decimalMark, char groupMark) {
        return QRegularExpression(
            QString(
                R"(^[+-]?(\d*|[1-9]\d{0,2}([%2']\d{3})+|[1-9]\d?(,\d\d)+,\d{3})([%1]\d*)?([eE][+-]?\d+)?$)")
                .arg(QChar(decimalMark), QChar(groupMark)));
    };
    static const QRegularExpression withPoint = formWith('.', ',');
    static const QRegularExpression withComma = formWith(',', '.');
    if (!bare.contains(decimal == '.' ? withPoint : withComma))
        return std::nullopt;
    bare.remove('\'').remove(decimal == '.' ? ',' : '.').replace(',', '.');
    bool isNumber = false;
    const double value = bare.toDouble(&isNumber);
    return isNumber && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

} // namespace

DecimalHabits DecimalHabits::ofLocale() {
    const bool isComma = QLocale().decimalPoint() == ",";
    return {.point = !isComma, .comma = isComma};
}

std::vector<double> readingsOf(const QString& typed) {
    const QString bare = bareNumber(typed);
    std::vector<double> readings;
    for (const char decimal : {'.', ','})
        if (const auto value = readWithDecimal(bare, decimal); value && !std::ranges::count(readings, *value))
            readings.push_back(*value);
    std::ranges::sort(readings, {}, [](double value) { return std::abs(value); });
    return readings;
}

std::optional<double> parseTypedNumber(const QString& typed, const NumberRange& range, DecimalHabits habits) {
    std::vector<double> readings = readingsOf(typed);
    // Nobody writes a count with three decimals, so 1.000 trees are a thousand.
    if (range.isWhole && readings.size() == 2)
        readings.erase(readings.begin());
    std::erase_if(readings, [&](double value) {
        return value < range.minimum || value > range.maximum ||
               (range.isWhole && value != std::floor(value));
    });
    if (readings.size() < 2)
        return readings.empty() ? std::nullopt : std::optional(readings.front());

    const QString bare = bareNumber(typed);
    const bool hasPoint = bare.contains('.');
    // Whoever means 1.2 seldom pads it to 1.200, so a habit alone does not settle that.
    const bool decimalStands = (hasPoint ? habits.point : habits.comma) && !bare.endsWith('0');
    const bool thousandsStand = hasPoint ? habits.comma : habits.point;
    if (decimalStands == thousandsStand)
        throw UsageError(AmbiguousNumber{typed.trimmed(), readings[0], readings[1]});
    return readings[thousandsStand ? 1 : 0];
}

double shareOfPercent(double percent) {
    return (QString::number(percent, 'f', QLocale::FloatingPointShortest) + "e-2").toDouble();
}

QString formatTyped(double value, DecimalHabits habits) {
    const QString exact = formatExact(value);
    if (habits.point && !habits.comma)
        return value == std::floor(value) && std::abs(value) < 1e15 ? formatFixed(value, 0) : exact;
    return readingsOf(exact).size() == 2 ? exact + '0' : exact;
}

} // namespace claimlens
