#include "engine/prepare/roles.h"

#include "engine/core/parallel.h"
#include "engine/prepare/predictors.h"
#include "engine/table/distinct.h"

#include <QRegularExpression>

#include <algorithm>

namespace claimlens {
namespace {

constexpr std::size_t fewestIdentifiers = 20;

bool isConstantIn(const Column& column, std::span<const RowIndex> rows) {
    return std::ranges::all_of(rows, [&](RowIndex row) {
        if (column.isCategory())
            return column.codes()[row] == column.codes()[rows.front()];
        return column.isMissing(row) ? column.isMissing(rows.front())
                                     : column.numbers()[row] == column.numbers()[rows.front()];
    });
}

bool isNamedLikeAnIdentifier(const QString& name) {
    static const QRegularExpression telling(
        R"((?i)((^|[^a-z])(id|key|ref|zip|postcode|phone|index|unnamed)([^a-z]|$)|^id[a-z]{0,4}$|rownames|)"
        R"((number|num|[^a-z]no|[^a-z]nr|code|(claim|policy|customer|case|row|client)id)\W*$)|(?-i)[a-z](I[dD]|No|Nr)$)");
    return name.contains(telling);
}

/// Amounts are often all different too, so a number also needs a telling name, or to count the rows from the
/// first column.
bool isNumberedIdentifier(const Column& column, std::span<const RowIndex> rows, bool leadsTheTable) {
    const bool named = isNamedLikeAnIdentifier(column.name());
    if (!named && !leadsTheTable)
        return false;
    const Column part = column.select(rows);
    if (std::ranges::any_of(part.numbers(), [](double value) { return value - std::floor(value) > 0; }))
        return false;
    const DistinctValues distinct = distinctValues(part);
    if (distinct.size() < fewestIdentifiers)
        return false;
    // One policyholder may have several claims.
    if (named)
        return distinct.size() * 10 >= rows.size();
    const double range =
        part.numbers()[distinct.firstRows.back()] - part.numbers()[distinct.firstRows.front()];
    return distinct.size() == rows.size() && range < 4.0 * static_cast<double>(rows.size());
}

bool isTextIdentifier(const Column& column, std::span<const RowIndex> rows) {
    std::vector<bool> seen(column.levels().size());
    std::size_t present = 0;
    for (const RowIndex row : rows) {
        if (!column.isMissing(row)) {
            seen[column.codes()[row]] = true;
            ++present;
        }
    }
    const auto levels = static_cast<std::size_t>(std::ranges::count(seen, true));
    const bool repeatsLittle =
        levels * 2 > present || (isNamedLikeAnIdentifier(column.name()) && levels * 10 >= present);
    return levels >= fewestIdentifiers && repeatsLittle;
}

Role suggestedRole(const Table& table, std::size_t index, std::span<const RowIndex> rows,
                   const Settings& settings) {
    const Column& column = table.column(index);
    if (isConstantIn(column, rows))
        return Role::Constant;
    if (column.type() == ColumnType::Date)
        return settings.isOn(datePartsSetting) ? Role::Predictor : Role::Date;
    const bool leadsTheTable = index == 0 && table.columnCount() > 3;
    const bool identifies = column.isCategory() ? isTextIdentifier(column, rows)
                                                : isNumberedIdentifier(column, rows, leadsTheTable);
    return identifies ? Role::Identifier : Role::Predictor;
}

} // namespace

QString roleName(Role role) {
    static const QStringList names{"Predictor",
                                   "Known only afterwards",
                                   "Identifier",
                                   "Left out",
                                   "Score from elsewhere",
                                   "Outcome",
                                   "Split",
                                   "Constant",
                                   "Date, left out"};
    return names.value(static_cast<int>(role));
}

ColumnUses assignRoles(const Table& table, std::span<const RowIndex> rows, const ChosenRoles& chosen,
                       const Settings& settings, const JobControl& job) {
    ColumnUses uses(table.columnCount());
    for (const auto& [name, role] : chosen)
        uses[table.indexOf(name)] = {.role = role, .wasChosen = true};
    parallelFor(uses.size(), [&](std::size_t index) {
        job.throwIfCancelled();
        if (!uses[index].wasChosen)
            uses[index].role = suggestedRole(table, index, rows, settings);
    });
    return uses;
}

} // namespace claimlens
