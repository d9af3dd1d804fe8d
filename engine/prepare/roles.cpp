#include "engine/prepare/roles.h"

#include "engine/core/parallel.h"
#include "engine/prepare/name_words.h"
#include "engine/prepare/own_columns.h"
#include "engine/prepare/predictors.h"
#include "engine/prepare/value_sets.h"
#include "engine/prepare/words/prose.h"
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

/// What the words of a column's name say, where its values alone leave the matter open.
enum class NameHint { None, Code, Identifier };

/// Only whole words count, so that "per annum" has no "num" in it.
NameHint hintOf(const QString& name) {
    static const QRegularExpression runTogether(
        "^((claim|policy|pol|customer|cust|case|row|client|member|account|contract|user|record)"
        "(id|no|nr|num|number)|id(claim|policy|pol|customer|cust|case|client)|rownames)$");
    static const QStringList anywhere{"id", "ref", "zip", "zipcode", "postcode", "phone", "unnamed"};
    // "Policy number" is an identifier, and "number of claims" is not.
    static const QStringList last{"number", "num", "no", "nr", "key"};
    const QStringList words = wordsOfName(name);
    for (const QString& word : words)
        if (anywhere.contains(word) || word.contains(runTogether))
            return NameHint::Identifier;
    const QString lastWord = words.isEmpty() ? QString() : words.last();
    if (last.contains(lastWord))
        return NameHint::Identifier;
    return lastWord == "code" || lastWord == "index" ? NameHint::Code : NameHint::None;
}

/// Amounts are often all different too, so a number also needs a telling name, or to count the rows.
bool isNumberedIdentifier(const Column& column, std::span<const RowIndex> rows, bool leadsTheTable) {
    constexpr std::size_t rowsForFirstLook = 200;
    constexpr double mostRangePerRow = 4;
    // Elsewhere than in front, this many different numbers in so short a range cannot be chance.
    constexpr std::size_t fewestToCountRows = 100;
    const NameHint hint = hintOf(column.name());
    const auto start = rows.first(std::min(rows.size(), rowsForFirstLook));
    const bool isWhole = holdsWholeNumbers(column, rows);
    const bool mayCountRows = isWhole && (leadsTheTable || rows.size() >= fewestToCountRows) &&
                              ValueSets::of(column, start).size() == start.size();
    if (hint == NameHint::None && !mayCountRows)
        return false;
    const Column part = column.select(rows);
    const DistinctValues distinct = distinctValues(part);
    if (distinct.size() < fewestIdentifiers)
        return false;
    const bool hardlyRepeats = distinct.size() * 10 >= rows.size() * 9;
    // One policyholder may have several claims. With fractions, it is a claim's number and its part's.
    if (hint == NameHint::Identifier)
        return isWhole ? distinct.size() * 10 >= rows.size() : hardlyRepeats;
    if (hint == NameHint::Code)
        return isWhole && hardlyRepeats;
    const double range =
        part.numbers()[distinct.firstRows.back()] - part.numbers()[distinct.firstRows.front()];
    return distinct.size() == rows.size() && range < mostRangePerRow * static_cast<double>(rows.size());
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
        levels * 2 > present || (hintOf(column.name()) == NameHint::Identifier && levels * 10 >= present);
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

const SettingSpec freeTextSetting{.key = "prepare.text",
                                  .label = "Read free text",
                                  .help = "Predicts from the words of descriptions and notes.",
                                  .kind = SettingSpec::Kind::Switch,
                                  .defaultValue = "on",
                                  .valueInOlderProjects = "off"};

ColumnUses assignRoles(const Table& table, std::span<const RowIndex> rows, const ChosenRoles& chosen,
                       const Settings& settings, const JobControl& job) {
    ColumnUses uses(table.columnCount());
    for (const auto& [name, role] : chosen)
        uses[table.indexOf(name)] = {.role = role, .wasChosen = true};
    const std::set<std::size_t> own = ownColumnsOf(table);
    parallelFor(uses.size(), [&](std::size_t index) {
        job.throwIfCancelled();
        ColumnUse& use = uses[index];
        if (!use.wasChosen)
            use.role = own.contains(index) ? Role::Excluded : suggestedRole(table, index, rows, settings);
        const bool mayBeText =
            use.role == Role::Predictor || (use.role == Role::Identifier && !use.wasChosen);
        if (mayBeText && settings.isOn(freeTextSetting) && isProse(table.column(index), rows))
            use.role = Role::Text;
    });
    return uses;
}

} // namespace claimlens
