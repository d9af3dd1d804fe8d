#include "engine/core/wording.h"

#include "engine/core/errors.h"
#include "engine/core/text.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>
#include <map>

namespace claimlens {
namespace {

QString withArticle(const QString& noun) {
    static const QRegularExpression vowelSound("^([aio]|e(?!u)|u(?!ni|s|t)|hour)",
                                               QRegularExpression::CaseInsensitiveOption);
    return (vowelSound.match(noun).hasMatch() ? "an " : "a ") + noun;
}

QString flagWordOf(const Wording& wording) {
    return wording.countsErrors ? "flag" : wording.flag;
}

QString wordFor(const QString& placeholder, const Wording& wording) {
    if (placeholder == "claim")
        return wording.row;
    if (placeholder == "claims")
        return wording.rows;
    if (placeholder == "a claim")
        return withArticle(wording.row);
    if (placeholder == "review")
        return flagWordOf(wording);
    if (placeholder == "pass")
        return wording.pass;
    static const std::map<QString, QString> ofFlagging{{"reviewing", "flagging"},
                                                       {"reviewed", "flagged"},
                                                       {"reviews", "flags"},
                                                       {"a review", "a flag"},
                                                       {"passed", "not flagged"}};
    const bool isUsual = !wording.countsErrors && (placeholder == "passed" ? wording.pass == Wording().pass
                                                                           : wording.flag == Wording().flag);
    return isUsual ? placeholder : ofFlagging.at(placeholder);
}

} // namespace

QString pluralOf(const QString& noun) {
    static const QRegularExpression hissing("(s|x|z|ch|sh)$");
    static const QRegularExpression consonantAndY("[^aeiou]y$");
    if (noun.contains(consonantAndY))
        return noun.chopped(1) + "ies";
    return noun + (noun.contains(hissing) ? "es" : "s");
}

Wording checkedWording(Wording typed) {
    constexpr qsizetype longestWord = 30;
    for (QString* word : {&typed.row, &typed.rows, &typed.flag, &typed.pass, &typed.currency}) {
        *word = word->simplified();
        if (word->size() > longestWord)
            throw UsageError(WordingFault::TooLong);
    }
    if (typed.row.isEmpty() || typed.flag.isEmpty() || typed.pass.isEmpty())
        throw UsageError(WordingFault::Empty);
    if (levelKey(typed.flag) == levelKey(typed.pass))
        throw UsageError(WordingFault::SameActions);
    if (std::ranges::any_of(typed.currency, [](QChar each) { return each.isDigit(); }))
        throw UsageError(WordingFault::CurrencyHasDigits);
    if (typed.rows.isEmpty())
        typed.rows = pluralOf(typed.row);
    return typed;
}

QString Wording::filled(QString pattern, const QStringList& values) const {
    static const QRegularExpression alternatives(R"(\{([^{}|]*)\|([^{}|]*)\})");
    if (pattern.contains('|'))
        pattern.replace(alternatives, countsErrors ? R"(\2)" : R"(\1)");
    static const QRegularExpression slot(
        R"(%([1-9])|\{(claims?|a claim|review(?:ing|ed|s)?|a review|pass(?:ed)?)\})",
        QRegularExpression::CaseInsensitiveOption);
    QString sentence;
    qsizetype copied = 0;
    for (const QRegularExpressionMatch& match : slot.globalMatch(pattern)) {
        sentence += pattern.mid(copied, match.capturedStart() - copied);
        copied = match.capturedEnd();
        if (const QString placeholder = match.captured(2); placeholder.isEmpty()) {
            sentence += values.value(match.captured(1).toInt() - 1, match.captured());
        } else {
            const QString word = wordFor(placeholder.toLower(), *this);
            sentence += placeholder.front().isUpper() ? capitalised(word) : word;
        }
    }
    return sentence + pattern.mid(copied);
}

QString Wording::counted(std::size_t count, const QString& kind) const {
    const QString before = kind.isEmpty() ? QString() : kind + ' ';
    return claimlens::counted(count, before + row, before + rows);
}

QString Wording::countedReviews(std::size_t count) const {
    return claimlens::counted(count, flagWordOf(*this) == Wording().flag ? flag : "flag");
}

QString Wording::money(double amount) const {
    return money(amount, countsErrors || std::abs(amount) >= 100 || amount == std::floor(amount) ? 0 : 2);
}

QString Wording::money(double amount, int decimals) const {
    QString text = formatFixed(amount, decimals);
    if (countsErrors)
        return text;
    const bool isCode = !currency.isEmpty() && currency.back().isLetter();
    return text.insert(text.startsWith('-') ? 1 : 0, isCode ? currency + QChar::Nbsp : currency);
}

} // namespace claimlens
