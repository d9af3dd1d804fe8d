#include "tests/support/case_tables.h"

#include "tests/support/studies.h"

namespace claimlens::testing {
namespace {

Table withCaseColumn(const Table& table, Column column) {
    if (const auto index = table.find(column.name()))
        return table.withColumn(*index, std::move(column));
    auto columns = table.columns();
    columns.push_back(std::make_shared<const Column>(std::move(column)));
    return Table(std::move(columns));
}

Table tableOfAmounts(std::size_t rows, Random& random) {
    std::vector<double> amounts(rows);
    for (double& amount : amounts)
        amount = std::round(100 * std::exp(8 + 0.8 * random.normal())) / 100;
    return Table({Column::ofNumbers("amount", amounts)});
}

} // namespace

Table honestClaims(std::size_t rows, std::uint64_t seed, double signal) {
    const QStringList regions{"North", "South", "East", "West"};
    Random random(seed);
    Table table = tableOfAmounts(rows, random);
    table = withNumbers(table, "age", [&](RowIndex) { return 18 + random.below(62); });
    table = withNumbers(table, "prior", [&](RowIndex) { return random.below(5); });
    table = withTexts(table, "lawyer", [&](RowIndex) { return random.uniform() < 0.3 ? "Yes" : "No"; });
    table = withTexts(table, "region", [&](RowIndex) { return regions[random.below(4)]; });
    return withTexts(table, "y", [&](RowIndex row) {
        const double risk = 0.7 * (std::log(table.column(0).numbers()[row]) - 8) +
                            0.45 * (table.column(2).numbers()[row] - 2) +
                            (table.column(3).text(row) == "Yes" ? 0.8 : -0.4);
        return random.uniform() < 1 / (1 + std::exp(2.4 - signal * risk)) ? "Yes" : "No";
    });
}

Table claimsOfPeople(const QString& key, std::size_t people, std::size_t each, std::uint64_t seed) {
    Random random(seed);
    QStringList names;
    Rows rows;
    for (RowIndex person = 0; person < people; ++person) {
        names << QString("C%1").arg(person);
        rows.insert(rows.end(), each, person);
    }
    random.shuffle(rows);
    Table table({Column::ofTexts(key, names)});
    table = withNumbers(table, "age", [&](RowIndex) { return 18 + random.below(62); });
    table = withNumbers(table, "premium", [&](RowIndex) { return 300 + random.below(1700); });
    table = withTexts(table, "y", [&](RowIndex) { return random.uniform() < 0.2 ? "Yes" : "No"; });
    return withNumbers(table.select(rows), "amount", [&](RowIndex) { return 100 + random.below(8900); });
}

bool isYes(const Table& table, RowIndex row) {
    return table.column("y").text(row) == "Yes";
}

Table onlyColumns(const Table& table, const QStringList& names) {
    std::vector<std::shared_ptr<const Column>> columns;
    for (const QString& name : names)
        columns.push_back(table.columns()[table.indexOf(name)]);
    return Table(std::move(columns));
}

Table withNumbers(const Table& table, const QString& name, const std::function<double(RowIndex)>& valueOf) {
    std::vector<double> values(table.rowCount());
    for (RowIndex row = 0; row < values.size(); ++row)
        values[row] = valueOf(row);
    return withCaseColumn(table, Column::ofNumbers(name, std::move(values)));
}

Table withTexts(const Table& table, const QString& name, const std::function<QString(RowIndex)>& textOf) {
    QStringList texts;
    for (RowIndex row = 0; row < table.rowCount(); ++row)
        texts << textOf(row);
    return withCaseColumn(table, Column::ofTexts(name, texts));
}

StudySettings caseSettings(const QStringList& assignments, const QStringList& models) {
    StudySettings settings = sampleSettings(assignments, models);
    settings.outcome = {.column = "y", .positives = {"Yes"}};
    settings.roles.clear();
    return settings;
}

} // namespace claimlens::testing
