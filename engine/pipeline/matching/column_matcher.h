#pragma once

#include "engine/pipeline/matching/column_watch.h"
#include "engine/pipeline/matching/level_matcher.h"

namespace claimlens {

/// Turns one column of a file into the study's, batch by batch, and watches for what cannot be matched.
class ColumnMatcher {
public:
    /// `expected` outlives the matcher. `conventions` are those under which the file's texts are read.
    ColumnMatcher(const ExpectedColumn& expected, const ColumnConventions& conventions);

    /// `read` has the expected type or, for a flag, may be a category. `unreadable` are those of its gaps
    /// that were cells of another type.
    std::shared_ptr<const Column> match(std::shared_ptr<const Column> read, const CellTally& unreadable,
                                        std::span<const LineNumber> lines);

    const ColumnWatch& watch() const { return watch_; }
    const MatchedLevels& matched() const { return matched_; }

private:
    Column withStudyLevels(const Column& read, std::span<const LineNumber> lines);
    Column flagOf(const Column& read, std::span<const LineNumber> lines);
    void noteMatch(const QString& inFile, const QString& inStudy);

    const ExpectedColumn& expected_;
    LevelMatcher levels_;
    ColumnWatch watch_;
    MatchedLevels matched_;
};

} // namespace claimlens
