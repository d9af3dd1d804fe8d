#include "engine/prepare/split.h"

#include "engine/core/errors.h"
#include "engine/core/random.h"
#include "engine/core/text.h"
#include "engine/table/distinct.h"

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
        throw UsageError(QString("Validation (%1%) and test (%2%) leave no rows for training.")
                             .arg(formatCount(shares.validation), formatCount(shares.test)));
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
        throw DataError(QString("A split by time needs dates or numbers, and %1 is a category.")
                            .arg(quoted(column.name())));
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
            throw DataError(
                QString("The split column %1 holds %2 in row %3. It takes train, validation or test.")
                    .arg(quoted(column.name()), column.isMissing(row) ? "nothing" : quoted(column.text(row)),
                         formatCount(row + 1)));
    }
}

Rows rowsIn(const Parts& parts, Part part) {
    Rows rows;
    for (RowIndex row = 0; row < parts.size(); ++row)
        if (parts[row] == part)
            rows.push_back(row);
    return rows;
}

Parts assignParts(const Table& table, const Outcome& outcome, const Settings& settings) {
    Rows rows = allRows(table.rowCount());
    std::erase_if(rows, [&](RowIndex row) { return outcome.labels[row] == noClass; });
    const auto column = [&]() -> const Column& { return table.column(settings.text(splitColumnSetting)); };
    const auto seed = static_cast<std::uint64_t>(settings.integer(seedSetting));
    const Shares shares = sharesFrom(settings);
    Parts parts(table.rowCount(), Part::Neither);

    switch (settings.choice<SplitMethod>(splitMethodSetting)) {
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
            dealGroups(parts, rowsIn(parts, Part::Training), allRows(parts.size()), outcome,
                       {shares.validation, 0}, seed);
        break;
    case SplitMethod::None:
        for (const RowIndex row : rows)
            parts[row] = Part::Validation;
        break;
    }
    return parts;
}

} // namespace

Rows groupsOf(const Column& column) {
    const DistinctValues distinct = distinctValues(column);
    Rows groups = allRows(column.size());
    for (RowIndex& group : groups)
        if (const LevelCode code = distinct.codes[group]; code != missingCode)
            group = distinct.firstRows[code];
    return groups;
}

std::optional<std::size_t> splitColumnOf(const Table& table, const Settings& settings) {
    const SettingSpecs specs = splitSpecs(settings.choice<SplitMethod>(splitMethodSetting));
    if (std::ranges::find(specs, &splitColumnSetting) == specs.end())
        return std::nullopt;
    if (settings.text(splitColumnSetting).isEmpty())
        throw UsageError("Choose the column to split by (split.column).");
    return table.indexOf(settings.text(splitColumnSetting));
}

Split makeSplit(const Table& table, const Outcome& outcome, const Settings& settings) {
    if (splitColumnOf(table, settings) == outcome.column)
        throw DataError("The outcome's column cannot also be the one to split by.");
    const Parts parts = assignParts(table, outcome, settings);
    Split split{rowsIn(parts, Part::Training), rowsIn(parts, Part::Validation), rowsIn(parts, Part::Test)};
    if (split.validation.empty())
        throw DataError(
            QString("This split of %1 leaves none for validation.").arg(counted(table.rowCount(), "row")));
    const auto counts = countClasses(gather(outcome.labels, split.training), outcome.classCount());
    const bool trains = settings.choice<SplitMethod>(splitMethodSetting) != SplitMethod::None;
    if (trains && std::ranges::max(counts) == split.training.size())
        throw DataError(
            split.training.empty()
                ? "This split leaves no rows for training."
                : QString("The training rows have only one class: all %1 are %2. A model needs two.")
                      .arg(formatCount(split.training.size()),
                           quoted(outcome.classNames[outcome.labels[split.training[0]]])));
    return split;
}

Folds makeFolds(const Table& table, const Outcome& outcome, const Rows& training, const Settings& settings) {
    const auto count = static_cast<std::size_t>(settings.integer(foldsSetting));
    const std::uint64_t seed = Random::derive(settings.integer(seedSetting), count);
    const auto column = [&] { return table.column(settings.text(splitColumnSetting)).select(training); };
    switch (settings.choice<SplitMethod>(splitMethodSetting)) {
    case SplitMethod::Group:
        return Folds::byGroup(groupsOf(column()), count, seed);
    case SplitMethod::Time:
        return Folds::byTime(column().numbers(), count);
    default:
        return Folds::stratified(gather(outcome.labels, training), count, seed);
    }
}

QString describeSplit(const Split& split, const Outcome& outcome) {
    QString text = QString("%1 train, %2 validate and %3 are sealed for the test.")
                       .arg(counted(split.training.size(), "row"), formatCount(split.validation.size()),
                            split.test.empty() ? "none" : formatCount(split.test.size()));
    const std::size_t unplaced = outcome.labels.size() - outcome.missingCount - split.training.size() -
                                 split.validation.size() - split.test.size();
    if (unplaced > 0)
        text += " Left out with no time: " + counted(unplaced, "row") + '.';
    return text;
}

} // namespace claimlens
