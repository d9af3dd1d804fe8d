#include "engine/pipeline/matching/column_matcher.h"

#include "engine/core/text.h"

namespace claimlens {
namespace {

const QStringList flagLevels{"0", "1"};

/// The cells of a category whose level has no match.
CellTally unmatchedCells(const Column& column, std::span<const std::optional<LevelCode>> matches,
                         std::span<const LineNumber> lines) {
    CellTally cells;
    for (std::size_t row = 0; row < column.size(); ++row) {
        if (column.isMissing(row) || matches[column.codes()[row]])
            continue;
        if (cells.count == 0)
            cells = {0, lines[row], column.text(row)};
        ++cells.count;
    }
    return cells;
}

} // namespace

ColumnMatcher::ColumnMatcher(const ExpectedColumn& expected, const ColumnConventions& conventions)
    : expected_(expected), levels_(expected.isFlag() ? flagLevels : expected.levels, conventions),
      watch_(expected), matched_{expected.name, {}} {}

void ColumnMatcher::noteMatch(const QString& inFile, const QString& inStudy) {
    constexpr std::size_t mostExamples = 6;
    if (matched_.spellings.size() < mostExamples && inFile != inStudy &&
        levelKey(inFile) != levelKey(inStudy))
        matched_.spellings.emplace(inFile, inStudy);
}

Column ColumnMatcher::withStudyLevels(const Column& read, std::span<const LineNumber> lines) {
    std::vector<std::optional<LevelCode>> matches;
    QStringList levels;
    QHash<QString, LevelCode> codeOfLevel;
    std::vector<LevelCode> recoded;
    for (const QString& text : read.levels()) {
        const std::optional<LevelCode> match = levels_.find(text);
        matches.push_back(match);
        const QString& level = match ? expected_.levels[*match] : text;
        noteMatch(text, level);
        if (!codeOfLevel.contains(level)) {
            codeOfLevel.insert(level, static_cast<LevelCode>(levels.size()));
            levels << level;
        }
        recoded.push_back(codeOfLevel.value(level));
    }
    watch_.addUnknown(unmatchedCells(read, matches, lines));

    std::vector<LevelCode> codes(read.codes().begin(), read.codes().end());
    for (LevelCode& code : codes)
        code = code == missingCode ? missingCode : recoded[code];
    return Column::ofCodes(read.name(), std::move(codes), std::move(levels));
}

Column ColumnMatcher::flagOf(const Column& read, std::span<const LineNumber> lines) {
    std::vector<std::optional<LevelCode>> matches;
    for (const QString& text : read.levels()) {
        const std::optional<LevelCode> match = levels_.find(text);
        matches.push_back(match);
        if (match)
            noteMatch(text, flagLevels[*match]);
    }
    watch_.addUnreadable(unmatchedCells(read, matches, lines));

    std::vector<double> values(read.size(), missingNumber);
    for (std::size_t row = 0; row < values.size(); ++row) {
        const std::optional<LevelCode> match =
            read.isMissing(row) ? std::nullopt : matches[read.codes()[row]];
        if (match)
            values[row] = *match;
    }
    return Column::ofNumbers(read.name(), std::move(values));
}

std::shared_ptr<const Column> ColumnMatcher::match(std::shared_ptr<const Column> read,
                                                   const CellTally& unreadable,
                                                   std::span<const LineNumber> lines) {
    if (read->isCategory() && expected_.isFlag())
        read = std::make_shared<const Column>(flagOf(*read, lines));
    else if (read->isCategory() && !expected_.levels.isEmpty())
        read = std::make_shared<const Column>(withStudyLevels(*read, lines));
    watch_.addUnreadable(unreadable);
    watch_.add(*read, lines);
    return read;
}

} // namespace claimlens
