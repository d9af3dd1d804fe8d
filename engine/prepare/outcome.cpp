#include "engine/prepare/outcome.h"

#include "engine/core/errors.h"
#include "engine/core/text.h"
#include "engine/table/distinct.h"

#include <QRegularExpression>

#include <algorithm>

namespace claimlens {
namespace {

bool matchesValue(const Column& column, const QString& value, const QString& wanted) {
    if (column.type() == ColumnType::Number)
        return parseTypedNumber(value) == parseTypedNumber(wanted);
    return levelKey(value) == levelKey(wanted);
}

void labelAbove(Outcome& outcome, const Column& column, double threshold) {
    if (column.type() != ColumnType::Number)
        throw DataError(QString("%1 is a %2, and a severity threshold needs numbers.")
                            .arg(quoted(column.name()), typeName(column.type())));
    const QString limit =
        threshold == std::floor(threshold) ? formatNumber(threshold) : formatExact(threshold);
    outcome.classNames = {"Up to " + limit, "Above " + limit};
    outcome.description = column.name() + " above " + limit;
    for (const double value : column.numbers())
        outcome.labels.push_back(std::isnan(value) ? noClass : value > threshold ? 1 : 0);
}

void labelByValue(Outcome& outcome, const DistinctValues& distinct, Labels classOfValue) {
    classOfValue.insert(classOfValue.begin(), noClass);
    outcome.labels.reserve(distinct.codes.size());
    for (const LevelCode code : distinct.codes)
        outcome.labels.push_back(classOfValue[code - missingCode]);
}

void labelValues(Outcome& outcome, const Column& column, const QStringList& wanted) {
    if (wanted.isEmpty())
        throw DataError(QString("Choose which value of %1 counts as positive.").arg(quoted(column.name())));
    const DistinctValues distinct = distinctValues(column);
    const QStringList values = distinct.texts(column);
    Labels classOfValue(values.size());
    for (const QString& positive : wanted) {
        const auto found = std::ranges::find_if(
            values, [&](const QString& value) { return matchesValue(column, value, positive); });
        if (found == values.end())
            throw DataError(QString("%1 never has the value %2. Its values are %3.")
                                .arg(quoted(column.name()), quoted(positive), listed(values, 12)));
        classOfValue[found - values.begin()] = 1;
    }
    std::array<QStringList, 2> members;
    for (qsizetype index = 0; index < values.size(); ++index)
        members[classOfValue[index]] << values[index];
    const QString positiveName = members[1].join(" or ");
    outcome.classNames = {members[0].size() <= 3 ? members[0].join(" or ") : "Not " + positiveName,
                          positiveName};
    outcome.description = column.name() + " = " + positiveName;
    labelByValue(outcome, distinct, classOfValue);
}

void labelClasses(Outcome& outcome, const Column& column) {
    const DistinctValues distinct = distinctValues(column);
    if (distinct.size() > maxClasses)
        throw DataError(
            QString("%1 has %2 different values, and an outcome can have at most %3 classes. "
                    "Give its positive value or a severity threshold.")
                .arg(quoted(column.name()), formatCount(distinct.size()), formatCount(maxClasses)));
    outcome.classNames = distinct.texts(column);
    outcome.description = column.name();
    Labels classOfValue(distinct.size());
    std::iota(classOfValue.begin(), classOfValue.end(), ClassIndex{0});
    labelByValue(outcome, distinct, classOfValue);
}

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

bool hasTwoValues(const Column& column) {
    if (column.isCategory())
        return column.levels().size() == 2;
    std::vector<double> seen;
    for (const double value : column.numbers()) {
        if (!std::isnan(value) && std::ranges::find(seen, value) == seen.end())
            seen.push_back(value);
        if (seen.size() > 2)
            break;
    }
    return seen.size() == 2;
}

} // namespace

Outcome defineOutcome(const Table& table, const OutcomeDefinition& definition) {
    if (definition.column.isEmpty())
        throw DataError("Choose the column that holds the outcome.");
    Outcome outcome;
    outcome.column = static_cast<std::uint32_t>(table.indexOf(definition.column));
    const Column& column = table.column(outcome.column);
    if (definition.kind == OutcomeDefinition::Kind::Above)
        labelAbove(outcome, column, definition.threshold);
    else if (definition.kind == OutcomeDefinition::Kind::Values)
        labelValues(outcome, column, definition.positives);
    else
        labelClasses(outcome, column);

    const std::vector<std::size_t> counts = countClasses(outcome.labels, noClass + 1);
    outcome.classCounts.assign(counts.begin(), counts.begin() + outcome.classNames.size());
    outcome.missingCount = counts[noClass];
    if (outcome.missingCount == table.rowCount())
        throw DataError(
            QString("%1 is empty in every row, so it cannot be the outcome.").arg(quoted(column.name())));
    const auto largest = std::ranges::max_element(outcome.classCounts);
    if (*largest + outcome.missingCount == table.rowCount())
        throw DataError(QString("The outcome has only one class: %1 is %2 in all %3. A model needs two.")
                            .arg(quoted(column.name()),
                                 quoted(outcome.classNames[largest - outcome.classCounts.begin()]),
                                 counted(*largest, "row")));
    return outcome;
}

QString describeOutcome(const Outcome& outcome) {
    const auto known = static_cast<double>(outcome.labels.size() - outcome.missingCount);
    // A bare 1 or 0 among counts would read as one more of them.
    const auto nameOf = [](const QString& name) { return parseTypedNumber(name) ? "Value " + name : name; };
    QStringList parts;
    for (qsizetype index = 0; index < outcome.classNames.size(); ++index)
        parts << QString("%1: %2 (%3)")
                     .arg(nameOf(outcome.classNames[index]), formatCount(outcome.classCounts[index]),
                          formatPercent(static_cast<double>(outcome.classCounts[index]) / known));
    if (outcome.isBinary())
        std::ranges::reverse(parts);
    if (outcome.missingCount > 0)
        parts << "Left out with no outcome: " + counted(outcome.missingCount, "row");
    return parts.join(". ") + '.';
}

OutcomeDefinition suggestOutcome(const Column& column) {
    using Kind = OutcomeDefinition::Kind;
    constexpr std::size_t mostNumberedClasses = 10;
    const DistinctValues distinct = distinctValues(column);
    if (column.type() == ColumnType::Number && distinct.size() > mostNumberedClasses)
        return {
            .column = column.name(), .kind = Kind::Above, .threshold = suggestedSeverity(column, distinct)};
    if (distinct.size() != 2)
        return {.column = column.name(), .kind = Kind::Classes};

    static const QStringList yes{"1", "yes", "y", "true", "t", "oui", "ja", "si", "sí"};
    const QStringList values = distinct.texts(column);
    const bool firstIsYes = yes.contains(levelKey(values[0])) && levelKey(values[1]) != "2";
    const bool secondIsYes = yes.contains(levelKey(values[1]));
    const bool takeFirst = firstIsYes || (!secondIsYes && distinct.counts[0] < distinct.counts[1]);
    return {.column = column.name(), .positives = {values[takeFirst ? 0 : 1]}};
}

std::optional<OutcomeDefinition> suggestOutcome(const Table& table) {
    static const QRegularExpression telling(
        "fraud|outcome|target|label|churn|flag|spam|review|^(y|class|clm)$",
        QRegularExpression::CaseInsensitiveOption);
    const Column* lastFilled = nullptr;
    for (std::size_t index = table.columnCount(); index-- > 0;) {
        const Column& column = table.column(index);
        if (column.name().contains(telling) && hasTwoValues(column))
            return suggestOutcome(column);
        if (!lastFilled && !column.isMissing(0))
            lastFilled = &column;
    }
    return lastFilled && hasTwoValues(*lastFilled) ? std::optional(suggestOutcome(*lastFilled))
                                                   : std::nullopt;
}

} // namespace claimlens
