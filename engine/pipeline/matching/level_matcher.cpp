#include "engine/pipeline/matching/level_matcher.h"

#include "engine/core/text.h"
#include "engine/prepare/yes_no.h"
#include "engine/table/read/cells/cell_reading.h"

#include <algorithm>

namespace claimlens {
namespace {

bool isAllDigits(const QString& text) {
    return !text.isEmpty() &&
           std::ranges::all_of(text, [](QChar each) { return each >= '0' && each <= '9'; });
}

/// The one spelling of a number or date. Empty for a word, or if `conventions` leave it open which is meant.
QString plainValueOf(const QString& text, const ColumnConventions& conventions) {
    if (isAllDigits(text)) {
        // By its digits, since a code may have more than a double keeps.
        qsizetype zeros = 0;
        while (zeros + 1 < text.size() && text[zeros] == '0')
            ++zeros;
        return text.mid(zeros);
    }
    const reading::CellReading cell = reading::readCell(text.toStdString());
    const bool isDate = cell.kind == reading::CellReading::Kind::Date;
    const auto [first, second] = cell.values;
    double value = std::isnan(first) ? second : first;
    if (!std::isnan(first) && !std::isnan(second) && first != second) {
        if (isDate ? !conventions.dateOrder : !conventions.decimalMark)
            return {};
        const bool isSecond = isDate ? conventions.dateOrder == DateOrder::MonthFirst
                                     : conventions.decimalMark == DecimalMark::Comma;
        value = isSecond ? second : first;
    }
    if (std::isnan(value))
        return {};
    const QString unit = cell.unit == "%" ? QString() : QString::fromStdString(cell.unit);
    return isDate ? formatDate(value) : formatExact(value) + unit;
}

} // namespace

LevelMatcher::LevelMatcher(const QStringList& levels, const ColumnConventions& conventions)
    : conventions_(conventions) {
    for (LevelCode level = 0; level < levels.size(); ++level)
        byKey_.insert(keyOf(levels[level]), level);
    learnAnswers(levels);
    learnValues(levels);
}

QString LevelMatcher::keyOf(const QString& text) const {
    return conventions_.keepsSpellings ? text : levelKey(text);
}

void LevelMatcher::learnAnswers(const QStringList& levels) {
    // Room for a third answer such as "unknown", but not for the 2 of a count.
    bool hasThirdAnswer = false;
    std::array<std::optional<LevelCode>, 2> found{};
    for (LevelCode level = 0; level < levels.size(); ++level) {
        if (const std::optional<bool> answer = yesOrNo(levels[level])) {
            std::optional<LevelCode>& first = found[*answer ? 1 : 0];
            first = first.value_or(level);
        } else if (std::exchange(hasThirdAnswer, true) || isAllDigits(levels[level])) {
            return;
        }
    }
    if (found[0] && found[1])
        byAnswer_ = found;
}

void LevelMatcher::learnValues(const QStringList& levels) {
    // Among codes such as A1, the code 1.10 is no number, and only lost zeros are made good.
    const bool areAllValues = std::ranges::all_of(
        levels, [](const QString& level) { return reading::readCell(level.toStdString()).isValue(); });
    for (LevelCode level = 0; level < levels.size(); ++level) {
        if (!areAllValues && !isAllDigits(levels[level]))
            continue;
        if (const QString value = plainValueOf(levels[level], {}); !value.isEmpty())
            byValue_.insert(value, byValue_.contains(value) ? std::nullopt : std::optional(level));
    }
}

std::optional<LevelCode> LevelMatcher::find(const QString& text) const {
    if (const auto found = byKey_.constFind(keyOf(text)); found != byKey_.constEnd())
        return *found;
    if (byAnswer_[0])
        if (const std::optional<bool> answer = yesOrNo(text))
            return byAnswer_[*answer ? 1 : 0];
    return byValue_.isEmpty() ? std::nullopt : byValue_.value(plainValueOf(text, conventions_));
}

} // namespace claimlens
