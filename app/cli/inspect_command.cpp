#include "app/cli/inspect_command.h"

#include "app/cli/import_arguments.h"
#include "engine/core/parallel.h"
#include "engine/core/stopwatch.h"
#include "engine/core/text.h"
#include "engine/present/figure_table.h"
#include "engine/table/read/read_table.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <algorithm>

namespace claimlens {
namespace {

struct InspectedColumn {
    std::size_t missing = 0;
    /// NaN for a category, or where every cell is missing.
    double mean = missingNumber;
    double min = missingNumber;
    double max = missingNumber;
    /// The commonest levels with their counts, the commonest first.
    std::vector<std::pair<QString, std::size_t>> commonest;
};

InspectedColumn inspectValues(const Column& column) {
    InspectedColumn found;
    long double sum = 0;
    double least = std::numeric_limits<double>::infinity();
    double most = -least;
    for (const double value : column.numbers()) {
        found.missing += std::isnan(value);
        sum += std::isnan(value) ? 0 : value;
        least = std::min(least, value);
        most = std::max(most, value);
    }
    if (const std::size_t present = column.size() - found.missing; present > 0)
        found = {found.missing, static_cast<double>(sum / present), least, most, {}};
    return found;
}

InspectedColumn inspectLevels(const Column& column) {
    constexpr std::size_t levelsShown = 20;
    // Shifted by one, so that the first counts the missing.
    std::vector<std::size_t> counts(column.levels().size() + 1);
    for (const LevelCode code : column.codes())
        ++counts[code - missingCode];
    Rows order = allRows(counts.size() - 1);
    const auto shown = static_cast<std::ptrdiff_t>(std::min(order.size(), levelsShown));
    std::ranges::partial_sort(order, order.begin() + shown, [&](RowIndex one, RowIndex other) {
        return std::pair(counts[other + 1], one) < std::pair(counts[one + 1], other);
    });
    InspectedColumn found;
    found.missing = counts.front();
    for (const RowIndex level : std::span(order).first(shown))
        found.commonest.emplace_back(column.levels()[level], counts[level + 1]);
    return found;
}

QJsonObject inspectedJson(const Column& column, const InspectedColumn& found) {
    const auto value = [&](double number) {
        return std::isnan(number)                  ? QJsonValue()
               : column.type() == ColumnType::Date ? QJsonValue(formatDate(number))
                                                   : QJsonValue(number);
    };
    QJsonObject json{{"name", column.name()},
                     {"type", typeName(column.type())},
                     {"missing", static_cast<qint64>(found.missing)},
                     {"min", value(found.min)},
                     {"max", value(found.max)}};
    if (!column.isCategory()) {
        json["mean"] = value(found.mean);
        return json;
    }
    QJsonObject commonest;
    for (const auto& [level, count] : found.commonest)
        commonest[level] = static_cast<qint64>(count);
    json["levels"] = column.levels().size();
    json["commonest"] = commonest;
    return json;
}

FigureRow inspectedRow(const Column& column, const InspectedColumn& found) {
    const auto value = [&](double number) {
        return std::isnan(number)                  ? QString()
               : column.type() == ColumnType::Date ? formatDate(std::floor(number))
                                                   : formatNumber(number);
    };
    constexpr qsizetype longestLevel = 24;
    QString commonest = found.commonest.empty() ? QString() : found.commonest.front().first;
    if (commonest.size() > longestLevel)
        commonest = commonest.left(longestLevel - 1) + "…";
    return {{{column.name()},
             {typeName(column.type())},
             {formatCount(found.missing)},
             {value(found.min)},
             {value(found.mean)},
             {value(found.max)},
             {column.isCategory() ? formatCount(column.levels().size()) : QString()},
             {commonest}}};
}

void addInspectOptions(QCommandLineParser& parser) {
    parser.addOptions({{"json", "Print JSON."}, {"timing", "Add load_seconds to the JSON."}});
}

void runInspect(const QCommandLineParser& parser, const Console& console) {
    const Stopwatch loading;
    const ImportResult result = readTable(parser.positionalArguments().first(), importOptionsFrom(parser));
    const double seconds = loading.seconds();
    const Table& table = result.table;
    console.err << "Read as: " << describeFormat(result.report) << ".\n";
    printFindings(result.report, console.err);
    std::vector<InspectedColumn> found(table.columnCount());
    parallelFor(found.size(), [&](std::size_t index) {
        found[index] =
            (table.column(index).isCategory() ? inspectLevels : inspectValues)(table.column(index));
    });

    if (parser.isSet("json")) {
        QJsonArray columns;
        for (std::size_t index = 0; index < found.size(); ++index)
            columns << inspectedJson(table.column(index), found[index]);
        QJsonObject json{{"rows", static_cast<qint64>(table.rowCount())}, {"columns", columns}};
        if (parser.isSet("timing"))
            json["load_seconds"] = seconds;
        console.out << QJsonDocument(json).toJson();
        return;
    }
    FigureTable figures{counted(table.rowCount(), "row") + ", " + counted(table.columnCount(), "column"),
                        {"Column", "Type", "Missing", "Least", "Mean", "Most", "Levels", "Commonest"}};
    for (std::size_t index = 0; index < found.size(); ++index)
        figures.rows.push_back(inspectedRow(table.column(index), found[index]));
    console.out << plainText(figures);
}

} // namespace

Command inspectCommand() {
    return {.name = "inspect",
            .summary = "Show how a file is read, and what each column holds.",
            .operands = {"FILE"},
            .example = "claims.csv",
            .options = {{"Options", {addInspectOptions}}, importOptionGroup()},
            .run = runInspect};
}

} // namespace claimlens
