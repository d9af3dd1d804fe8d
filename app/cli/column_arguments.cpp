#include "app/cli/column_arguments.h"

#include "engine/core/text.h"

namespace claimlens {
namespace {

/// In the order of Role.
const QStringList roleWords{"predictor", "afterwards", "identifier", "excluded", "score"};

/// From each COLUMN=WORD of an option, where the words are in the order of the enum.
template <class Enum>
void assignByColumn(const QCommandLineParser& parser, const QString& option, const QStringList& words,
                    const Table& table, std::map<QString, Enum>& assigned) {
    for (const QString& text : parser.values(option)) {
        const qsizetype word = words.indexOf(text.section('=', -1).trimmed().toLower());
        if (word < 0 || !text.contains('='))
            throw UsageError(QString("--%1 takes COLUMN= and one of %2, not %3.")
                                 .arg(option, words.join(", "), quoted(text)));
        assigned[table.column(text.left(text.lastIndexOf('='))).name()] = static_cast<Enum>(word);
    }
}

} // namespace

void addColumnOptions(QCommandLineParser& parser) {
    parser.addOptions({
        {"classes", "Each value of the outcome is a class, even where there are only two."},
        {"role", "One column's role: predictor, afterwards, identifier, excluded or score.", "COLUMN=ROLE"},
        {"convert", "Change a column to number, category or date after reading, as the Data page does.",
         "COLUMN=TYPE"},
    });
}

StudySettings withColumnChoicesFrom(const QCommandLineParser& parser, const Table& table,
                                    StudySettings settings) {
    if (parser.isSet("classes")) {
        if (parser.isSet("positive") || parser.isSet("above"))
            throw UsageError("Give only one of --positive, --above and --classes.");
        settings.outcome = {settings.outcome.column, OutcomeDefinition::Kind::Classes};
    }
    assignByColumn(parser, "role", roleWords, table, settings.roles);
    assignByColumn(parser, "convert",
                   {typeName(ColumnType::Number), typeName(ColumnType::Category), typeName(ColumnType::Date)},
                   table, settings.types);
    return settings;
}

QStringList columnArguments(const StudySettings& settings) {
    QStringList arguments;
    for (const auto& [name, type] : settings.types)
        arguments << "--convert" << name + '=' + typeName(type);
    for (const auto& [name, role] : settings.roles)
        arguments << "--role" << name + '=' + roleWords.at(static_cast<int>(role));
    return arguments;
}

} // namespace claimlens
