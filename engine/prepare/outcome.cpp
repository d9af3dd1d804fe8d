#include "engine/prepare/outcome.h"

#include "engine/core/errors.h"
#include "engine/core/text.h"
#include "engine/core/typed_number.h"
#include "engine/prepare/outcome_values.h"
#include "engine/table/distinct.h"

#include <algorithm>
#include <numeric>

namespace claimlens {
namespace {

using OutcomeFault = OutcomeProblem::Kind;

void labelAbove(Outcome& outcome, const Column& column, double threshold) {
    if (column.type() != ColumnType::Number)
        throw DataError(OutcomeProblem{OutcomeFault::NotNumbers, column.name(), typeName(column.type())});
    const QString limit = formatTyped(threshold, {.point = true});
    outcome.classNames = {inWords(ClassLabel{ClassLabel::Kind::UpTo, limit}, {}),
                          inWords(ClassLabel{ClassLabel::Kind::Above, limit}, {})};
    outcome.description = inWords(OutcomeLabel{column.name(), OutcomeDefinition::Kind::Above, limit}, {});
    for (const double value : column.numbers())
        outcome.labels.push_back(std::isnan(value) ? noClass : value > threshold ? 1 : 0);
}

void labelByValue(Outcome& outcome, const DistinctValues& distinct, Labels classOfValue) {
    classOfValue.insert(classOfValue.begin(), noClass);
    outcome.labels.reserve(distinct.codes.size());
    for (const LevelCode code : distinct.codes)
        outcome.labels.push_back(classOfValue[code - missingCode]);
}

void labelValues(Outcome& outcome, const Column& column, const OutcomeDefinition& definition) {
    const DistinctValues distinct = distinctValues(column);
    const QStringList values = distinct.texts(column);
    if (definition.positives.isEmpty())
        throw DataError(
            OutcomeProblem{.kind = OutcomeFault::NoPositive, .column = column.name(), .values = values});
    const OutcomeValues meanings(values, column.type());
    for (const QString& wanted : definition.positives)
        if (meanings.sameAs(wanted).empty())
            throw DataError(OutcomeProblem{OutcomeFault::UnknownValue, column.name(), wanted, values});

    const Labels classOfValue = meanings.classesUnder(definition);
    std::array<QStringList, 2> members;
    for (const std::size_t index : meanings.representatives(distinct.counts, classOfValue))
        if (classOfValue[index] != noClass)
            members[classOfValue[index]] << values[index];
    for (qsizetype index = 0; index < values.size(); ++index) {
        if (classOfValue[index] == noClass) {
            outcome.undecided << values[index];
            outcome.undecidedCount += distinct.counts[index];
        }
    }
    if (members[0].isEmpty() && !outcome.undecided.isEmpty())
        throw DataError(OutcomeProblem{
            .kind = OutcomeFault::OnlyUndecidedLeft, .column = column.name(), .values = outcome.undecided});

    constexpr qsizetype mostNamed = 3;
    const QString positiveName = members[1].join(" or ");
    outcome.classNames = {members[0].size() <= mostNamed
                              ? members[0].join(" or ")
                              : inWords(ClassLabel{ClassLabel::Kind::Not, positiveName}, {}),
                          positiveName};
    outcome.description =
        inWords(OutcomeLabel{column.name(), OutcomeDefinition::Kind::Values, positiveName}, {});
    labelByValue(outcome, distinct, classOfValue);
}

void labelClasses(Outcome& outcome, const Column& column) {
    const DistinctValues distinct = distinctValues(column);
    if (distinct.size() > maxClasses)
        throw DataError(OutcomeProblem{
            .kind = OutcomeFault::TooManyClasses, .column = column.name(), .count = distinct.size()});
    outcome.classNames = distinct.texts(column);
    outcome.description = column.name();
    Labels classOfValue(distinct.size());
    std::iota(classOfValue.begin(), classOfValue.end(), ClassIndex{0});
    labelByValue(outcome, distinct, classOfValue);
}

} // namespace

Outcome defineOutcome(const Table& table, const OutcomeDefinition& definition) {
    if (definition.column.isEmpty())
        throw DataError(OutcomeProblem{OutcomeFault::NoColumn});
    Outcome outcome;
    outcome.column = static_cast<std::uint32_t>(table.indexOf(definition.column));
    const Column& column = table.column(outcome.column);
    if (definition.kind == OutcomeDefinition::Kind::Above)
        labelAbove(outcome, column, definition.threshold);
    else if (definition.kind == OutcomeDefinition::Kind::Values)
        labelValues(outcome, column, definition);
    else
        labelClasses(outcome, column);

    const std::vector<std::size_t> counts = countClasses(outcome.labels, noClass + 1);
    outcome.classCounts.assign(counts.begin(), counts.begin() + outcome.classNames.size());
    outcome.missingCount = counts[noClass];
    if (outcome.missingCount == table.rowCount())
        throw DataError(OutcomeProblem{OutcomeFault::Empty, column.name()});
    const auto largest = std::ranges::max_element(outcome.classCounts);
    if (*largest + outcome.missingCount == table.rowCount())
        throw DataError(OutcomeProblem{.kind = OutcomeFault::OneClass,
                                       .column = column.name(),
                                       .value = outcome.classNames[largest - outcome.classCounts.begin()],
                                       .count = *largest});
    return outcome;
}

} // namespace claimlens
