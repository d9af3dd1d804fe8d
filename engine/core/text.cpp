#include "engine/core/text.h"

#include <QLocale>

#include <array>
#include <charconv>
#include <cmath>

namespace claimlens {
namespace {

const QLocale& english() {
    static const QLocale locale(QLocale::English, QLocale::UnitedStates);
    return locale;
}

} // namespace

QString formatCount(std::size_t count) {
    return english().toString(static_cast<qulonglong>(count));
}

QString counted(std::size_t count, const QString& singular, const QString& plural) {
    return formatCount(count) + ' ' + (count == 1 ? singular : plural.isEmpty() ? singular + 's' : plural);
}

QString formatFixed(double value, int decimals) {
    const bool roundsToZero = std::abs(value) < 0.5 * std::pow(10.0, -decimals);
    return english().toString(roundsToZero ? 0.0 : value, 'f', decimals);
}

QString formatSignificant(double value, int digits) {
    QLocale locale = english();
    locale.setNumberOptions(QLocale::OmitLeadingZeroInExponent);
    return locale.toString(value, 'g', digits).toLower();
}

QString formatNumber(double value) {
    const double size = std::abs(value);
    return size >= 1000 && size < 1e15 ? formatFixed(value, 0) : formatSignificant(value, 4);
}

QString formatPercent(double share, int decimals) {
    return formatFixed(100 * share, decimals) + '%';
}

std::string exactText(double value) {
    const double size = std::abs(value);
    const bool isFixed = size >= 1e-5 && size < 1e17;
    // Beyond this, to_chars would write more digits than the value needs.
    constexpr double mostWhole = 1e15;
    if (size == 0)
        return "0";
    if (!isFixed || size >= mostWhole)
        return QString::number(value, isFixed ? 'f' : 'g', QLocale::FloatingPointShortest).toStdString();
    std::array<char, 32> text{};
    char* const last = text.data() + text.size();
    const auto whole = static_cast<std::int64_t>(value);
    return {text.data(), static_cast<double>(whole) == value
                             ? std::to_chars(text.data(), last, whole).ptr
                             : std::to_chars(text.data(), last, value, std::chars_format::fixed).ptr};
}

QString formatExact(double value) {
    return QString::fromStdString(exactText(value));
}

QString capitalised(const QString& text) {
    return text.left(1).toUpper() + text.mid(1);
}

QString quoted(const QString& text) {
    constexpr qsizetype longest = 80;
    return '"' + (text.size() > longest ? text.left(longest) + "…" : text) + '"';
}

QString listed(const QStringList& items, qsizetype limit) {
    if (items.size() > limit)
        return items.first(limit).join(", ") + " and " + formatCount(items.size() - limit) + " more";
    if (items.size() < 2)
        return items.value(0);
    return items.first(items.size() - 1).join(", ") + " and " + items.last();
}

QString levelKey(const QString& text) {
    return text.normalized(QString::NormalizationForm_KC).simplified().toCaseFolded();
}

} // namespace claimlens
