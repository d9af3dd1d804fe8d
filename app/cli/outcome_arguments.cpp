#include "app/cli/outcome_arguments.h"

#include "engine/core/errors.h"
#include "engine/core/text.h"
#include "engine/core/typed_number.h"
#include "engine/prepare/outcome_suggestion.h"
#include "engine/table/distinct.h"

namespace claimlens {

void addOutcomeOptions(QCommandLineParser& parser) {
    parser.addOptions({
        {"outcome", "The column that holds the outcome.", "COLUMN"},
        {"positive",
         "A value that counts as positive. Repeat it for several. By default, of two values it is the yes or "
         "the rare one; of more, each is a class.",
         "VALUE"},
        {"negative",
         "A value such as open or unknown to count as negative. By default its rows are left out.", "VALUE"},
        {"above", "Positive means strictly above this amount.", "NUMBER"},
        {"classes", "Each value of the outcome is a class, even where there are only two."},
    });
}

void checkOutcomeOptions(const QCommandLineParser& parser) {
    if (!parser.isSet("outcome"))
        throw UsageError("Name the outcome's column with --outcome.");
    if (parser.isSet("positive") + parser.isSet("above") + parser.isSet("classes") > 1)
        throw UsageError("Give only one of --positive, --above and --classes.");
    if (parser.isSet("negative") && !parser.isSet("positive"))
        throw UsageError("With --negative, give --positive too.");
    if (parser.isSet("above") && readingsOf(parser.value("above")).empty())
        throw UsageError(QString("--above takes a number, not %1.").arg(quoted(parser.value("above"))));
}

OutcomeDefinition outcomeFrom(const QCommandLineParser& parser, const StudyData& data) {
    using Kind = OutcomeDefinition::Kind;
    const Column& column = data.table.column(parser.value("outcome"));
    if (parser.isSet("above"))
        return {.column = column.name(),
                .kind = Kind::Above,
                .threshold = parseTypedNumber(parser.value("above"), {}, data.decimalHabits()).value_or(0)};
    if (parser.isSet("positive"))
        return {.column = column.name(),
                .positives = parser.values("positive"),
                .negatives = parser.values("negative")};
    OutcomeDefinition suggested = suggestOutcome(column);
    // A severity threshold is never guessed.
    if (parser.isSet("classes") || suggested.kind != Kind::Values)
        return {column.name(), Kind::Classes};
    if (suggested.positives.isEmpty())
        throw DataError(QString("Say with --positive which value of %1 is the one to look for. Its values "
                                "are %2, and neither their words nor their rarity settle it.")
                            .arg(quoted(column.name()), listed(distinctValues(column).texts(column))));
    return suggested;
}

QStringList outcomeArguments(const OutcomeDefinition& outcome) {
    using Kind = OutcomeDefinition::Kind;
    if (outcome.column.isEmpty() || (outcome.kind == Kind::Values && outcome.positives.isEmpty()))
        throw UsageError("Choose the outcome in Setup first.");
    QStringList arguments{"--outcome", outcome.column};
    if (outcome.kind == Kind::Above)
        return arguments << "--above" << formatTyped(outcome.threshold);
    if (outcome.kind == Kind::Classes)
        return arguments << "--classes";
    for (const QString& value : outcome.positives)
        arguments << "--positive" << value;
    for (const QString& value : outcome.negatives)
        arguments << "--negative" << value;
    return arguments;
}

} // namespace claimlens
