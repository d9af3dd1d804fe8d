#include "engine/table/read/cells/cell_reading.h"

#include "engine/table/read/cells/cell_text.h"
#include "engine/table/read/source/row_block.h"

#include <fast_float/fast_float.h>

#include <algorithm>

namespace claimlens::reading {
namespace {

constexpr std::size_t longestNumber = 80;

/// Writes typographic and full-width signs, digits and spaces as their ASCII twins.
std::string withAsciiSigns(std::string_view text) {
    QString wide = cellText(text);
    for (QChar& character : wide) {
        const char16_t code = character.unicode();
        if (code >= u'\uFF01' && code <= u'\uFF5E')
            character = QChar(code - u'\uFF01' + u'!');
        else if (code == u'\u2212' || code == u'\u2013')
            character = '-';
        else if (code == u'\u2019')
            character = '\'';
        else if (character.isSpace())
            character = ' ';
    }
    return wide.toStdString();
}

/// What stands before or after the digits.
struct Affix {
    int minuses = 0;
    int pluses = 0;
    int brackets = 0;
    bool hasSpace = false;
    std::string_view word;
};

Affix readAffix(std::string_view text, char bracket) {
    Affix affix;
    const auto takes = [&](char byte) {
        affix.minuses += byte == '-';
        affix.pluses += byte == '+';
        affix.brackets += byte == bracket;
        affix.hasSpace |= byte == ' ';
        return byte == '-' || byte == '+' || byte == bracket || byte == ' ';
    };
    while (!text.empty() && takes(text.front()))
        text.remove_prefix(1);
    while (!text.empty() && takes(text.back()))
        text.remove_suffix(1);
    affix.word = text;
    return affix;
}

bool isCurrency(const Affix& affix) {
    static constexpr std::string_view codes[] = {
        "USD", "EUR", "GBP", "CHF", "AUD", "CAD", "NZD", "JPY", "CNY", "INR", "SEK", "NOK", "DKK", "PLN",
        "CZK", "ZAR", "BRL", "MXN", "SGD", "HKD", "kr",  "kr.", "Fr.", "Rs",  "Rs.", "zł",  "Kč"};
    const std::string_view word = affix.word;
    if (word.empty() || word.size() > 3)
        return false;
    if (word.ends_with('$'))
        return std::all_of(word.begin(), word.end() - 1, isLetter);
    // Without the space, CAD001 is a code. The Swiss write a minus in its place.
    if ((affix.hasSpace || (word == "CHF" && affix.minuses > 0)) &&
        std::ranges::find(codes, word) != std::end(codes))
        return true;
    if (isAscii(word.front()))
        return false;
    const QString sign = cellText(word);
    return sign.size() == 1 && sign.front().category() == QChar::Symbol_Currency;
}

bool isUnit(const Affix& suffix) {
    return suffix.word == "%" ||
           (suffix.hasSpace && suffix.word.size() <= 12 &&
            std::ranges::all_of(suffix.word, [](char byte) { return isLetter(byte) || byte == '/'; }));
}

double finiteNumber(std::string_view plain) {
    double value = 0;
    const auto [end, error] = fast_float::from_chars(plain.data(), plain.data() + plain.size(), value);
    return error == std::errc() && end == plain.data() + plain.size() && std::isfinite(value) ? value
                                                                                              : missingNumber;
}

/// Digits with `mark` as the decimal mark, and any separators of thousands in their right places.
double readDigits(std::string_view digits, char mark, bool isPercent) {
    const char otherMark = mark == '.' ? ',' : '.';
    std::string plain;
    char grouper = 0;
    std::size_t run = 0;
    for (; !digits.empty(); digits.remove_prefix(1)) {
        const char byte = digits.front();
        if (isDigit(byte)) {
            plain += byte;
            ++run;
            continue;
        }
        if (byte != otherMark && byte != ' ' && byte != '\'')
            break;
        // India groups in twos above the thousands: 12,34,567.
        const bool isInPlace = grouper == 0 ? run >= 1 && run <= 3 && plain.front() != '0'
                                            : byte == grouper && (run == 3 || (run == 2 && byte == ','));
        if (!isInPlace)
            return missingNumber;
        grouper = byte;
        run = 0;
    }
    if ((grouper != 0 && (run != 3 || digits.find_first_of("eE") != digits.npos)) ||
        digits.find(otherMark) != digits.npos)
        return missingNumber;
    if (digits.starts_with(mark)) {
        plain += '.';
        digits.remove_prefix(1);
    }
    plain += digits;
    // Shifting the exponent gives the very double that 0.123 does, which dividing 12.3 by 100 may not.
    return finiteNumber(isPercent ? plain + "e-2" : plain);
}

std::optional<CellReading> readAsciiNumber(std::string_view text) {
    CellReading reading;
    reading.kind = CellReading::Kind::Number;
    std::size_t begin = std::ranges::find_if(text, isDigit) - text.begin();
    if (begin == text.size()) {
        // The accounting format writes nought as "$ -".
        const Affix dash = readAffix(text, '(');
        if (dash.minuses != 1 || !isCurrency(dash))
            return std::nullopt;
        reading.values = {0, 0};
        reading.currency = dash.word;
        return reading;
    }
    if (begin > 0 && (text[begin - 1] == '.' || text[begin - 1] == ','))
        --begin;
    const Affix prefix = readAffix(text.substr(0, begin), '(');
    if (!prefix.word.empty() && !isCurrency(prefix))
        return std::nullopt;
    std::size_t end = text.rend() - std::find_if(text.rbegin(), text.rend(), isDigit);
    // In 30,- the dash stands for no cents.
    const bool hasDash = text.substr(end, 2) == ",-" || text.substr(end, 2) == ".-";
    if (hasDash || text.substr(end) == ".")
        ++end;
    const Affix suffix =
        readAffix(text.substr(hasDash ? std::min(text.find_first_not_of('-', end), text.size()) : end), ')');
    const int negatives = prefix.minuses + suffix.minuses + prefix.brackets;
    if (negatives + prefix.pluses > 1 || suffix.pluses > 0 || prefix.brackets != suffix.brackets)
        return std::nullopt;
    reading.currency = prefix.word;
    if (isCurrency(suffix))
        reading.currency = suffix.word;
    else if (!suffix.word.empty() && !isUnit(suffix))
        return std::nullopt;
    else
        reading.unit = suffix.word;

    const std::string_view digits = text.substr(begin, end - begin);
    const double sign = negatives > 0 ? -1 : 1;
    const bool isPercent = reading.unit == "%";
    reading.values = {sign * readDigits(digits, '.', isPercent), sign * readDigits(digits, ',', isPercent)};
    if (std::isnan(reading.values[0]) && std::isnan(reading.values[1]))
        return std::nullopt;
    reading.isBareInteger = std::ranges::all_of(digits, isDigit);
    const bool isAlone = reading.currency.empty() && reading.unit.empty();
    const std::size_t firstOther = digits.find_first_not_of("0123456789");
    reading.isBareExponent = digits.size() == text.size() && firstOther != digits.npos &&
                             asciiLower(digits[firstOther]) == 'e' && isDigit(digits[firstOther + 1]);
    reading.isCode = reading.isBareInteger && isAlone &&
                     (digits.size() > exactDigits || (digits.size() > 1 && digits.front() == '0'));
    return reading;
}

} // namespace

std::optional<CellReading> readNumber(std::string_view trimmed) {
    if (trimmed.starts_with(exactNumberTag)) {
        CellReading reading;
        reading.kind = CellReading::Kind::Number;
        reading.values.fill(finiteNumber(trimmed.substr(1)));
        return reading;
    }
    if (trimmed.size() > longestNumber)
        return std::nullopt;
    return std::ranges::all_of(trimmed, isAscii) ? readAsciiNumber(trimmed)
                                                 : readAsciiNumber(withAsciiSigns(trimmed));
}

std::optional<CellReading> readBound(std::string_view trimmed) {
    static constexpr std::string_view before[] = {">=", "<=",    ">",      "<",          "≥",
                                                  "≤",  "over ", "under ", "more than ", "less than "};
    static constexpr std::string_view after[] = {"+",         " plus",     " or more",   " or over",
                                                 " and over", " or older", " and older", " and above",
                                                 " or less",  " and under"};
    constexpr std::size_t longestBound = 24;
    // Every distinct word comes here, and most are ruled out at a glance.
    const bool isOneWord = trimmed.find(' ') == trimmed.npos;
    const bool startsWithSign =
        trimmed.starts_with('<') || trimmed.starts_with('>') || !isAscii(trimmed.front());
    if (trimmed.size() > longestBound || (isOneWord && !startsWithSign && !trimmed.ends_with('+')))
        return std::nullopt;
    std::optional<CellReading> reading;
    for (const std::string_view sign : before)
        if (!reading && equalsIgnoringCase(trimmed.substr(0, sign.size()), sign))
            reading = readNumber(trimCell(trimmed.substr(sign.size())));
    for (const std::string_view sign : after)
        if (!reading && trimmed.size() > sign.size() &&
            equalsIgnoringCase(trimmed.substr(trimmed.size() - sign.size()), sign))
            reading = readNumber(trimCell(trimmed.substr(0, trimmed.size() - sign.size())));
    // 70+ years
    if (const std::size_t plus = trimmed.find("+ "); !reading && plus != trimmed.npos)
        reading = readNumber(std::string(trimmed).erase(plus, 1));
    if (reading) {
        reading->kind = CellReading::Kind::Word;
        reading->isBound = true;
    }
    return reading;
}

} // namespace claimlens::reading
