#include "engine/prepare/outcome_suggestion.h"

#include "engine/core/text.h"
#include "engine/prepare/outcome_values.h"
#include "engine/prepare/yes_no.h"
#include "engine/table/distinct.h"

#include <QRegularExpression>

#include <algorithm>
#include <numeric>

namespace claimlens {
namespace {

/// Room for several spellings each of yes, no and unknown.
constexpr std::size_t mostOutcomeSpellings = 24;

/// A round number near the ninth decile, below the maximum.
double suggestedSeverity(const Column& column, const DistinctValues& distinct) {
    const std::size_t present = std::reduce(distinct.counts.begin(), distinct.counts.end());
    std::size_t index = 0;
    for (std::size_t passed = distinct.counts[0]; index + 2 < distinct.size() && passed * 10 < present * 9;)
        passed += distinct.counts[++index];
    const double decile = column.numbers()[distinct.firstRows[index]];
    const double rounded = QString::number(decile, 'g', 2).toDouble();
    const bool splits = rounded >= column.numbers()[distinct.firstRows.front()] &&
                        rounded < column.numbers()[distinct.firstRows.back()];
    return splits ? rounded : decile;
}

/// 1 for a value that names what one looks for, -1 for one that names its absence, and otherwise 0.
int leaningOf(const QString& value) {
    static const QRegularExpression negation(
        R"(^(?:(?:not|no|non|nicht|keine?|pas(?: de)?|sans|without)[ _-]+|(?:not|non|no)(?=fraud|spam|churn|default|claim)))"
        R"(|\b(?:not?|non|kein)[ -](?=fraud|betrug|suspic|spam|churn|default))"
        R"(|[ :-]+(?:not (?:found|proven|confirmed|detected|suspected|established)|ruled out|free|unproven|unfounded|no)$)");
    static const QRegularExpression adverse(
        R"(\b(fraud|betrug|bad\b|spam|default|churn|suspic|suspect|positive|malignant|abnormal|anomal|invalid|illegit|dishonest|fake|fail|flagged|refer|)"
        R"(scam|staged|irregular|lapsed|attrit|charged[ -]off))");
    static const QRegularExpression benign(
        R"(\b(legit|genuine|good|ham\b|honest|clean|clear|valid|normal|benign|negative|ok\b|none\b|healthy|authentic|safe\b))");
    if (const auto yes = yesOrNo(value))
        return *yes ? 1 : -1;
    QString words = levelKey(value).replace('_', ' ');
    const bool isNegated = words.contains(negation);
    words.remove(negation);
    if (words.contains(benign))
        return isNegated ? 1 : -1;
    return isNegated ? -1 : words.contains(adverse) ? 1 : 0;
}

/// Of two answers, the one that their words or else their rarity settle on.
QStringList positiveAmong(const QStringList& answers, const std::array<std::size_t, 2>& counts) {
    // Where answers are numbered 1 and 2, 1 is as often no as yes.
    const bool isNumbered = answers == QStringList{"1", "2"};
    const int lead = isNumbered ? 0 : leaningOf(answers[0]) - leaningOf(answers[1]);
    if (lead != 0)
        return {answers[lead > 0 ? 0 : 1]};
    constexpr double rareShare = 0.4;
    const std::size_t rarer = counts[0] < counts[1] ? 0 : 1;
    const bool isRare =
        static_cast<double>(counts[rarer]) <= rareShare * static_cast<double>(counts[0] + counts[1]);
    return isRare ? QStringList{answers[rarer]} : QStringList();
}

/// Empty unless the column gives two answers, however they are spelled, besides any that are undecided.
std::optional<OutcomeDefinition> asTwoAnswers(const Column& column, const DistinctValues& distinct) {
    if (distinct.size() < 2 || distinct.size() > mostOutcomeSpellings)
        return std::nullopt;
    const QStringList values = distinct.texts(column);
    const OutcomeValues meanings(values, column.type());
    const Labels decided = meanings.classesUnder({});
    QStringList answers;
    std::vector<std::size_t> counts;
    for (const std::size_t index : meanings.representatives(distinct.counts, decided)) {
        if (decided[index] == noClass && values.size() > 2)
            continue;
        answers << values[index];
        counts.push_back(0);
        for (const std::size_t spelling : meanings.sameAs(values[index]))
            counts.back() += distinct.counts[spelling];
    }
    if (answers.size() != 2)
        return std::nullopt;
    // Of two values such as "open" and "closed", only the user can say that one is the answer.
    const bool isUnsettled = values.size() == 2 && std::ranges::count(decided, noClass) > 0;
    return OutcomeDefinition{.column = column.name(),
                             .positives = isUnsettled ? QStringList()
                                                      : positiveAmong(answers, {counts[0], counts[1]})};
}

/// Quick, since most columns of a large table are not outcomes.
bool hasFewValues(const Column& column) {
    if (column.isCategory())
        return static_cast<std::size_t>(column.levels().size()) <= mostOutcomeSpellings;
    std::vector<double> seen;
    for (const double value : column.numbers()) {
        if (!std::isnan(value) && std::ranges::find(seen, value) == seen.end())
            seen.push_back(value);
        if (seen.size() > 2)
            return false;
    }
    return true;
}

std::optional<OutcomeDefinition> asTwoAnswers(const Column& column) {
    return hasFewValues(column) ? asTwoAnswers(column, distinctValues(column)) : std::nullopt;
}

/// As the species is, beside a table of measurements.
bool isOnlyCategory(const Column& column, const Table& table) {
    const auto levels = static_cast<std::size_t>(column.levels().size());
    return levels >= 2 && levels <= maxClasses &&
           std::ranges::count_if(table.columns(), [](const auto& each) { return each->isCategory(); }) == 1;
}

} // namespace

OutcomeDefinition suggestOutcome(const Column& column) {
    using Kind = OutcomeDefinition::Kind;
    constexpr std::size_t mostNumberedClasses = 10;
    const DistinctValues distinct = distinctValues(column);
    if (column.type() == ColumnType::Number && distinct.size() > mostNumberedClasses)
        return {
            .column = column.name(), .kind = Kind::Above, .threshold = suggestedSeverity(column, distinct)};
    return asTwoAnswers(column, distinct).value_or(OutcomeDefinition{column.name(), Kind::Classes});
}

std::optional<OutcomeDefinition> suggestOutcome(const Table& table) {
    static const QRegularExpression telling(
        "fraud|outcome|target|label|churn|flag|spam|review|^(y|class|clm)$",
        QRegularExpression::CaseInsensitiveOption);
    const Column* lastFilled = nullptr;
    for (std::size_t index = table.columnCount(); index-- > 0;) {
        const Column& column = table.column(index);
        if (auto outcome = column.name().contains(telling) ? asTwoAnswers(column) : std::nullopt)
            return outcome;
        if (!lastFilled && !column.isMissing(0))
            lastFilled = &column;
    }
    if (!lastFilled)
        return std::nullopt;
    return isOnlyCategory(*lastFilled, table) ? suggestOutcome(*lastFilled) : asTwoAnswers(*lastFilled);
}

} // namespace claimlens
