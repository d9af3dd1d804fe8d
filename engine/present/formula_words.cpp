#include "engine/core/text.h"
#include "engine/shape/formula/evaluate.h"
#include "engine/shape/formula/writing.h"

#include <algorithm>

namespace claimlens {
namespace {

struct FunctionWords {
    const char* usage;
    const char* help;
};

constexpr auto functionWords = std::to_array<FunctionWords>({
    {"ABS(number)", "The number without its sign."},
    {"AND(condition, ...)", "True if all are."},
    {"AVERAGE(number, ...)", "Their mean, passing over gaps."},
    {"BANDS(number, cut, ...)", "The band that the number is in. Each cut begins one."},
    {"BLANK()", "A gap."},
    {"CEILING(number, [unit])", "Rounds up to a whole number of units."},
    {"COALESCE(value, other, ...)", "The first that is no gap."},
    {"CONCAT(text, ...)", "The texts, one after another. & does the same."},
    {"CONTAINS(text, part)", "Whether the part is in the text, whatever its case."},
    {"DATE(year, month, day)", "That date."},
    {"DAY(date)", "The day of the month."},
    {"DAYS(end, start)", "The whole days from start to end."},
    {"DAYS_SINCE_LAST(key, time)", "The time since the last earlier {claim} with the same key."},
    {"EARLIER_COUNT(key, time, [period])", "How many {claims} with the same key are strictly earlier."},
    {"EARLIER_SUM(key, time, amount, [period])", "The total of strictly earlier {claims} with the same key."},
    {"EXP(number)", "e to that power."},
    {"FALSE()", "False, which is 0. The brackets can be left out."},
    {"FLOOR(number, [unit])", "Rounds down to a whole number of units."},
    {"HOUR(date)", "The hour, from 0 to 23."},
    {"IF(condition, then, [otherwise])", "One value or the other. A gap if the condition is one."},
    {"IFERROR(value, other)", "The other where the value is a gap, as after a division by zero."},
    {"IN(value, choice, ...)", "Whether the value is one of the choices."},
    {"INT(number)", "Rounds down to a whole number."},
    {"ISBLANK(value)", "Whether the value is a gap."},
    {"KEY(column, ...)", "Several columns as the key of EARLIER_COUNT and its kin."},
    {"LEFT(text, [count])", "The first characters."},
    {"LEN(text)", "The number of characters."},
    {"LN(number)", "The natural logarithm. A gap unless the number is above 0."},
    {"LOG(number)", "The logarithm to base 10."},
    {"LOG10(number)", "The logarithm to base 10."},
    {"LOWER(text)", "In small letters."},
    {"MAX(value, ...)", "The largest number or latest date, passing over gaps."},
    {"MID(text, start, count)", "Characters from a place, counted from 1."},
    {"MIN(value, ...)", "The smallest number or earliest date, passing over gaps."},
    {"MOD(number, divisor)", "The remainder, with the divisor's sign."},
    {"MONTH(date)", "The month, from 1 to 12."},
    {"NOT(condition)", "True if it is false."},
    {"OR(condition, ...)", "True if any is."},
    {"POWER(number, power)", "The same as number ^ power."},
    {"RECODE(text, old, new, ...)", "Gives levels new names. Other levels stay."},
    {"RIGHT(text, [count])", "The last characters."},
    {"ROUND(number, [decimals])", "Rounds, with halves away from zero."},
    {"SQRT(number)", "The square root."},
    {"SUBSTITUTE(text, old, new)", "Replaces every occurrence of a part."},
    {"SUM(number, ...)", "Their total, passing over gaps."},
    {"TEXT(value)", "A number or date as text, which makes it a category."},
    {"TRIM(text)", "Without spaces at the ends, or runs of them."},
    {"TRUE()", "True, which is 1. The brackets can be left out."},
    {"UPPER(text)", "In capitals."},
    {"VALUE(text)", "The number that the text spells, or a gap."},
    {"WEEKDAY(date, [way])", "Sunday is 1. With way 2, Monday is 1; with way 3, Monday is 0."},
    {"YEAR(date)", "The year."},
});

QString kindOfValue(ValueType type) {
    static const QStringList kinds{"a gap", "a number", "true or false", "a date", "text"};
    return kinds[static_cast<qsizetype>(type)];
}

QString usageOfFunction(const QString& name) {
    const std::vector<FunctionHelp> functions = formulaFunctions({});
    return std::ranges::find(functions, name, &FunctionHelp::name)->usage;
}

QString unexpectedWords(const QString& subject) {
    if (const QString word = subject.toUpper(); word == "AND" || word == "OR")
        return QString("%1 comes before its conditions, as in %1(a > 0, b > 0).").arg(word);
    const bool isWord = !subject.isEmpty() && subject[0].isLetter();
    return QString("%1 was not expected here.%2")
        .arg(quoted(subject),
             isWord ? " A name with spaces goes in square brackets, as in [Policy type]." : "");
}

QString typeAdvice(const FormulaFault& fault) {
    const auto isBetween = [&](ValueType first, ValueType second) {
        return std::minmax(first, second) == std::minmax(fault.found, fault.wanted);
    };
    if (isBetween(ValueType::Text, ValueType::Number))
        return " VALUE makes a number of text, and TEXT does the reverse.";
    const bool needsDate =
        isBetween(ValueType::Date, ValueType::Text) || isBetween(ValueType::Date, ValueType::Number);
    return needsDate ? " A date is written DATE(2024, 1, 31)." : "";
}

} // namespace

std::vector<FunctionHelp> formulaFunctions(const Wording& wording) {
    std::vector<FunctionHelp> functions;
    functions.reserve(functionWords.size());
    for (const auto& [usage, help] : functionWords)
        functions.push_back({QString(usage).section('(', 0, 0), usage, wording.say(help)});
    return functions;
}

QString inWords(const FormulaFault& fact, const Wording& wording) {
    using enum FormulaFault::Kind;
    const QString subject = fact.subject.startsWith('"') ? fact.subject.left(60) : quoted(fact.subject);
    const QString offer =
        fact.other.isEmpty() ? QString() : wording.say(" Did you mean %1?", quoted(fact.other));
    switch (fact.kind) {
    case Empty:
        return "The formula is empty.";
    case TooLong:
        return wording.say("A formula can have at most %1 characters.", formatCount(longestFormula));
    case TooDeep:
        return wording.say(
            "The formula is nested too deeply: the limit is %1 brackets, or %2 operations in a chain. "
            "Split it into several columns.",
            formatCount(deepestBrackets), formatCount(longestChain));
    case ValueExpected:
        return fact.subject.isEmpty()
                   ? "The formula ends where a value should follow."
                   : wording.say("A column, number or text should stand before %1.", subject);
    case Unexpected:
        return unexpectedWords(fact.subject);
    case UnclosedBracket:
        return "This bracket is never closed.";
    case UnclosedText:
        return "This text lacks its closing quote.";
    case UnclosedName:
        return "This name lacks its closing ].";
    case NumberTooLarge:
        return "This number is too large or too small to hold.";
    case UnknownFunction:
        return wording.say("There is no function %1.%2", subject, offer);
    case UnknownColumn:
        return wording.say("There is no column %1.%2", subject,
                           offer.isEmpty() ? " If it is text, put it in double quotes." : offer);
    case SelfReference:
        return wording.say("The formula for %1 refers to itself. Give the new column another name, or have "
                           "it replace the old one.",
                           subject);
    case ArgumentCount:
        return wording.say("%1 is written %2.", fact.other, usageOfFunction(fact.other));
    case WrongType:
        return wording.say("%1 is %2, but %3 needs %4 here.%5", subject, kindOfValue(fact.found), fact.other,
                           kindOfValue(fact.wanted), typeAdvice(fact));
    case MixedTypes:
        return wording.say("%1 is %2, but the value before it is %3, and %4 cannot mix types.%5", subject,
                           kindOfValue(fact.found), kindOfValue(fact.wanted), fact.other, typeAdvice(fact));
    case ChainedComparison:
        return "Comparisons cannot be chained. Write AND(1 < a, a < 5).";
    case NoCondition:
        return wording.say("A filter needs a condition, such as amount > 0, but this gives %1.",
                           kindOfValue(fact.found));
    case AlwaysDividesByZero:
        return wording.say("This is a division by zero in every row, since %1 is always 0.", subject);
    case ConstantExpected:
        if (fact.other == "WEEKDAY")
            return "WEEKDAY's way is 1, 2 or 3.";
        return fact.other == "BANDS" ? "Each cut is a plain number, such as 1000."
                                     : "A period is a plain number of 0 or more, such as 365.";
    case CutsOutOfOrder:
        return wording.say("The cuts must rise, but %1 is not above the one before it.", subject);
    case MisplacedKey:
        break;
    }
    return "KEY can only be the first argument of EARLIER_COUNT, EARLIER_SUM or DAYS_SINCE_LAST.";
}

QString inWords(const BandName& fact, const Wording& wording) {
    if (std::isnan(fact.from))
        return wording.say("under %1", formatExact(fact.below));
    if (std::isnan(fact.below))
        return wording.say("%1 or more", formatExact(fact.from));
    return wording.say("%1 to under %2", formatExact(fact.from), formatExact(fact.below));
}

} // namespace claimlens
