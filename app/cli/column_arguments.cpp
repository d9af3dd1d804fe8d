#include "app/cli/column_arguments.h"

#include "app/cli/option_values.h"
#include "engine/core/text.h"

namespace claimlens {
namespace {

/// In the order of Role.
const QStringList roleWords{"predictor", "afterwards", "identifier", "excluded", "score", "text"};

} // namespace

void addColumnOptions(QCommandLineParser& parser) {
    parser.addOptions({
        {"role", "One column's role: predictor, text, afterwards, identifier, excluded or score.",
         "COLUMN=ROLE"},
        {"convert", "Change a column to number, category or date after reading, as the Data page does.",
         "COLUMN=TYPE"},
    });
}

StudySettings withColumnChoicesFrom(const QCommandLineParser& parser, const Table& table,
                                    StudySettings settings) {
    for (const QString& text : parser.values("role")) {
        const auto [column, word] = columnAndValue("role", text);
        settings.roles[table.column(column).name()] = chosenWord<Role>("role", word, roleWords);
    }
    for (const auto& [name, type] : settings.types)
        requireName(table.names(), name);
    return settings;
}

std::map<QString, ColumnType> typesFrom(const QCommandLineParser& parser, const Table& table) {
    std::map<QString, ColumnType> types;
    for (const QString& text : parser.values("convert")) {
        const auto [column, word] = columnAndValue("convert", text);
        types[table.find(column) ? table.column(column).name() : column] = chosenType("convert", word);
    }
    return types;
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
