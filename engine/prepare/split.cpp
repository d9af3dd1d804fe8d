#include "engine/prepare/split.h"

#include "engine/core/errors.h"
#include "engine/core/random.h"
#include "engine/core/text.h"
#include "engine/prepare/value_sets.h"

#include <algorithm>

namespace claimlens {
namespace {

enum class Part : std::uint8_t { Training, Validation, Test, Neither };
using Parts = std::vector<Part>;

/// Where a run of rows passes from training to validation, and from validation to test.
struct Cuts {
    std::size_t validationFrom;
    std::size_t testFrom;

    Part at(std::size_t place) const {
        return place < validationFrom ? Part::Training : place < testFrom ? Part::Validation : Part::Test;
    }
};

struct Shares {
    std::size_t validation;
    std::size_t test;

    Cuts cut(std::size_t rows) const {
        const auto upTo = [&](std::size_t percent) { return (rows * percent + 50) / 100; };
        return {std::max<std::size_t>(1, upTo(100 - validation - test)),
                std::max<std::size_t>(1, upTo(100 - test))};
    }
};

Shares sharesFrom(const Settings& settings) {
    const Shares shares{static_cast<std::size_t>(settings.integer(validationShareSetting)),
                        static_cast<std::size_t>(settings.integer(testShareSetting))};
    if (shares.validation + shares.test >= 100)
        throw UsageError(SharesLeaveNoTraining{shares.validation, shares.test});
    return shares;
}

/// Deals whole groups at random. Each counts towards the rarest class in it, so that rare classes are shared
/// out.
void dealGroups(Parts& parts, const Rows& rows, const Rows& groups, const Outcome& outcome, Shares shares,
                std::uint64_t seed) {
    Rows sizes(parts.size());
    Labels rarest(parts.size());
    Rows order;
    for (const RowIndex row : rows) {
        const RowIndex group = groups[row];
        const ClassIndex label = outcome.labels[row];
        if (sizes[group]++ == 0)
            order.push_back(group);
        if (sizes[group] == 1 || outcome.classCounts[label] < outcome.classCounts[rarest[group]])
            rarest[group] = label;
    }
    Random(seed).shuffle(order);
    std::vector<std::size_t> totals(outcome.classCount());
    for (const RowIndex group : order)
        totals[rarest[group]] += sizes[group];
    std::vector<std::size_t> dealt(outcome.classCount());
    Parts partOfGroup(parts.size());
    for (const RowIndex group : order) {
        partOfGroup[group] =
            shares.cut(totals[rarest[group]]).at(dealt[rarest[group]] + (sizes[group] - 1) / 2);
        dealt[rarest[group]] += sizes[group];
    }
    for (const RowIndex row : rows)
        parts[row] = partOfGroup[groups[row]];
}

void splitByTime(Parts& parts, Rows rows, const Column& column, Shares shares) {
    if (column.isCategory())
        throw DataError(TimeIsCategory{column.name()});
    const auto times = column.numbers();
    std::erase_if(rows, [&](RowIndex row) { return column.isMissing(row); });
    std::ranges::sort(rows, {}, [&](RowIndex row) { return times[row]; });
    const Cuts cuts = shares.cut(rows.size());
    for (std::size_t place = 0; place < rows.size(); ++place) {
        const bool sameMoment = place > 0 && times[rows[place]] == times[rows[place - 1]];
        parts[rows[place]] = sameMoment ? parts[rows[place - 1]] : cuts.at(place);
    }
}

void splitByOrder(Parts& parts, const Rows& rows, Shares shares, std::optional<int> trainingRows) {
    Cuts cuts = shares.cut(parts.size());
    if (trainingRows) {
        const std::size_t first = std::min<std::size_t>(*trainingRows, parts.size());
        cuts = {first,
                parts.size() - (parts.size() - first) * shares.test / (shares.validation + shares.test)};
    }
    for (const RowIndex row : rows)
        parts[row] = cuts.at(row);
}

void splitAsWritten(Parts& parts, const Rows& rows, const Column& column) {
    static const std::map<QString, Part> partNamed{
        {"train", Part::Training},      {"training", Part::Training}, {"validation", Part::Validation},
        {"validate", Part::Validation}, {"valid", Part::Validation},  {"val", Part::Validation},
        {"test", Part::Test},           {"testing", Part::Test}};
    Parts partOfCode;
    for (const QString& level : column.levels()) {
        const auto found = partNamed.find(levelKey(level));
        partOfCode.push_back(found == partNamed.end() ? Part::Neither : found->second);
    }
    for (const RowIndex row : rows) {
        if (column.isCategory() && !column.isMissing(row))
            parts[row] = partOfCode[column.codes()[row]];
        if (parts[row] == Part::Neither)
            throw DataError(UnknownPart{column.name(), column.text(row), row});
    }
}

Rows rowsIn(const Parts& parts, Part part) {
    Rows rows;
    for (RowIndex row = 0; row < parts.size(); ++row)
        if (parts[row] == part)
            rows.push_back(row);
    return rows;
}

Parts assignParts(const Table& table, const Outcome& outcome, const Settings& settings, const Rows& groups) {
    const Rows rows = labelledRows(outcome);
    const auto related = [&] { return groups.empty() ? allRows(table.rowCount()) : groups; };
    const auto column = [&]() -> const Column& { return table.column(settings.text(splitColumnSetting)); };
    const auto seed = static_cast<std::uint64_t>(settings.integer(seedSetting));
    const Shares shares = sharesFrom(settings);
    Parts parts(table.rowCount(), Part::Neither);

    switch (settings.choice<SplitMethod>(splitMethodSetting)) {
    case SplitMethod::Auto:
        dealGroups(parts, rows, related(), outcome, shares, seed);
        break;
    case SplitMethod::Stratified:
        dealGroups(parts, rows, allRows(parts.size()), outcome, shares, seed);
        break;
    case SplitMethod::Group:
        dealGroups(parts, rows, groupsOf(column()), outcome, shares, seed);
        break;
    case SplitMethod::Time:
        splitByTime(parts, rows, column(), shares);
        break;
    case SplitMethod::Order:
        splitByOrder(parts, rows, shares, settings.fixedInteger(trainingRowsSetting));
        break;
    case SplitMethod::Cycle:
        for (const RowIndex row : rows)
            parts[row] = row % 4 == 3 ? Part::Validation : Part::Training;
        break;
    case SplitMethod::Column:
        splitAsWritten(parts, rows, column());
        // A column of only train and test: the test rows stay sealed, so validation comes out of training.
        if (rowsIn(parts, Part::Validation).empty() && !rowsIn(parts, Part::Test).empty())
            dealGroups(parts, rowsIn(parts, Part::Training), related(), outcome, {shares.validation, 0},
                       seed);
        break;
    case SplitMethod::None:
    case SplitMethod::CrossValidation:
        for (const RowIndex row : rows)
            parts[row] = Part::Validation;
        break;
    }
    return parts;
}

} // namespace

Rows labelledRows(const Outcome& outcome) {
    return rowsWhere(outcome.labels.size(), [&](RowIndex row) { return outcome.labels[row] != noClass; });
}

Rows groupsOf(const Column& column) {
    return firstsWithValue(column, allRows(column.size()));
}

std::optional<std::size_t> splitColumnOf(const Table& table, const Settings& settings) {
    const SettingSpecs specs = splitSpecs(settings.choice<SplitMethod>(splitMethodSetting));
    if (std::ranges::find(specs, &splitColumnSetting) == specs.end())
        return std::nullopt;
    if (setsNoRowsAside(settings) && !groupsByColumn(settings))
        return std::nullopt;
    if (settings.text(splitColumnSetting).isEmpty())
        throw UsageError(SplitFault::NoColumnChosen);
    return table.indexOf(settings.text(splitColumnSetting));
}

Split makeSplit(const Table& table, const Outcome& outcome, const Settings& settings, const Rows& groups) {
    if (splitColumnOf(table, settings) == outcome.column)
        throw DataError(SplitFault::ColumnIsOutcome);
    const Parts parts = assignParts(table, outcome, settings, groups);
    Split split{rowsIn(parts, Part::Training), rowsIn(parts, Part::Validation), rowsIn(parts, Part::Test)};
    if (split.validation.empty())
        throw DataError(NoValidationRows{table.rowCount()});
    const auto counts = countClasses(gather(outcome.labels, split.training), outcome.classCount());
    const bool trains = !setsNoRowsAside(settings);
    if (trains && split.training.empty())
        throw DataError(SplitFault::NoTrainingRows);
    if (trains && std::ranges::max(counts) == split.training.size())
        throw DataError(
            OneClassInTraining{split.training.size(), outcome.classNames[outcome.labels[split.training[0]]]});
    return split;
}

Folds makeFolds(const Table& table, const Outcome& outcome, const Rows& training, const Settings& settings,
                const Rows& groups) {
    const auto count = static_cast<std::size_t>(settings.integer(foldsSetting));
    const std::uint64_t seed = Random::derive(settings.integer(seedSetting), count);
    const auto column = [&] { return table.column(settings.text(splitColumnSetting)).select(training); };
    if (groupsByColumn(settings))
        return Folds::byGroup(groupsOf(column()), count, seed);
    switch (settings.choice<SplitMethod>(splitMethodSetting)) {
    case SplitMethod::Time:
        return Folds::byTime(column().numbers(), count);
    case SplitMethod::Stratified:
        break;
    default:
        if (!groups.empty())
            return Folds::byGroup(gather(groups, training), count, seed, gather(outcome.labels, training));
    }
    return Folds::stratified(gather(outcome.labels, training), count, seed);
}

} // namespace claimlens
