#include "engine/table/read/workbook/number_format.h"

#include "engine/core/text.h"
#include "engine/table/date_text.h"
#include "engine/table/read/cells/cell_reading.h"
#include "engine/table/read/source/row_block.h"

#include <QLocale>
#include <QRegularExpression>

namespace claimlens::reading {
namespace {

// No format has these characters, so they cannot be taken for its literal text.
constexpr QChar zeroSlot = u'\1';
constexpr QChar digitSlot = u'\2';

/// One of the parts between a format's semicolons.
struct FormatSection {
    /// In lower case, without literal text, colours and conditions.
    QString symbols;
    /// With the literal text, and slots for the digits.
    QString picture;
    double most = std::numeric_limits<double>::infinity();
    bool countsElapsedTime = false;
};

std::vector<FormatSection> sectionsOf(const QString& code) {
    static const QRegularExpression token(R"re("([^"]*)"|\\(.)|[_*].|\[([^\]]*)\]|(?i:general)|(.))re");
    static const QRegularExpression elapsed("(?i)^(h+|m+|s+)$");
    constexpr qsizetype longestFormat = 255;
    std::vector<FormatSection> sections(1);
    for (const QRegularExpressionMatch& match : token.globalMatch(code.left(longestFormat))) {
        FormatSection& section = sections.back();
        const QString bracketed = match.captured(3);
        const QString symbol = match.captured(4);
        if (symbol == ";") {
            sections.emplace_back();
            continue;
        }
        if (bracketed.startsWith("<="))
            section.most = bracketed.mid(2).toDouble();
        section.countsElapsedTime |= bracketed.contains(elapsed);
        section.symbols += symbol.toLower();
        section.picture += symbol == "0"   ? zeroSlot
                           : symbol == "#" ? digitSlot
                                           : match.captured(1) + match.captured(2) + symbol;
    }
    return sections;
}

/// Leading zeros, or text between the digits, as in 00000 or ###-####.
bool showsCode(const FormatSection& section) {
    static const QRegularExpression ofQuantity("[.,%?/@]|e[+-]");
    static const QRegularExpression textBetweenDigits(R"([\x01\x02][^\x01\x02]*[-/][^\x01\x02]*[\x01\x02])");
    return !section.symbols.contains(ofQuantity) &&
           (section.picture.count(zeroSlot) > 1 || section.picture.contains(textBetweenDigits));
}

/// Fills the slots from the right, and the first takes all the digits that are left.
QString filledPicture(const QString& picture, QString digits) {
    qsizetype slotsLeft = picture.count(zeroSlot) + picture.count(digitSlot);
    QString shown;
    for (qsizetype place = picture.size(); place-- > 0;) {
        const QChar character = picture[place];
        if (character != zeroSlot && character != digitSlot) {
            shown.prepend(character);
            continue;
        }
        const QString taken = --slotsLeft == 0 ? digits : digits.right(1);
        digits.chop(taken.size());
        shown.prepend(taken.isEmpty() && character == zeroSlot ? "0" : taken);
    }
    return shown;
}

/// Hours go on past 24, so that no day is lost.
std::string spellTime(double days) {
    const long long seconds = std::llround(days * 86'400);
    return QString::asprintf("%02lld:%02lld:%02lld", seconds / 3600, seconds / 60 % 60, seconds % 60)
        .toStdString();
}

} // namespace

NumberFormat::NumberFormat(const QString& code) {
    // Some writers leave words unquoted, as in "0 km" or "Standard". A date has no digits but those of its
    // seconds, and few letters.
    static const QRegularExpression ofTime(R"(am/pm|a/p|(?<=s)[.,]0+)");
    static const QRegularExpression ofNoDate("[0#?]|[cfijklnopquvwx]");
    const std::vector<FormatSection> sections = sectionsOf(code);
    const FormatSection& first = sections.front();
    if (first.countsElapsedTime)
        return;
    if (const QString symbols = QString(first.symbols).remove(ofTime); !symbols.contains(ofNoDate)) {
        const bool hasTime = symbols.contains('h') || symbols.contains('s');
        const bool hasDate =
            symbols.contains('y') || symbols.contains('d') || (symbols.contains('m') && !hasTime);
        shows_ = hasDate ? Shows::Date : hasTime ? Shows::Time : Shows::Number;
    } else if (showsCode(first)) {
        shows_ = Shows::Code;
        for (const FormatSection& section : sections)
            pictures_.push_back({section.picture, section.most});
    }
}

NumberFormat NumberFormat::builtIn(int id) {
    const auto isIn = [id](int first, int last) { return id >= first && id <= last; };
    if (isIn(18, 21) || isIn(32, 33) || id == 45 || id == 47 || isIn(75, 76) || id == 78 || id == 80)
        return NumberFormat(Shows::Time);
    const bool isDate = isIn(14, 22) || isIn(27, 36) || isIn(50, 58) || isIn(71, 77) || id == 81;
    return NumberFormat(isDate ? Shows::Date : Shows::Number);
}

std::string NumberFormat::spell(double number, bool countsFrom1904, bool isFormula) const {
    constexpr double lastDayOf9999 = 2'958'465;
    constexpr double daysFrom1900To1904 = 1462;
    constexpr double longestDuration = 366;
    if ((shows_ == Shows::Date || shows_ == Shows::Time) && number >= 0 && number <= lastDayOf9999) {
        if (shows_ == Shows::Date && number == 0 && (isFormula || !countsFrom1904))
            return {};
        if (shows_ == Shows::Time ? number < longestDuration : number < 1 && !countsFrom1904)
            return spellTime(number);
        // The 1900 system counts a 29 February 1900 that never was.
        const double shift = countsFrom1904 ? daysFrom1900To1904 : number < 60 ? 1 : 0;
        return dateText(number + shift - spreadsheetEpoch);
    }
    // A whole number that fits in 64 bits is spelt in full, since it may be an identifier.
    if (number != std::floor(number) || std::abs(number) >= 9e18)
        return exactNumberTag + exactText(number);
    std::string digits = std::abs(number) < 1e15
                             ? exactText(number)
                             : QString::number(number, 'f', QLocale::FloatingPointShortest).toStdString();
    for (const Picture& picture : pictures_)
        if (number >= 0 && number <= picture.most)
            return filledPicture(picture.text, QString::fromStdString(digits)).toStdString();
    return digits;
}

} // namespace claimlens::reading
