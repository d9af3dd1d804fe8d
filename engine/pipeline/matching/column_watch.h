#pragma once

#include "engine/pipeline/matching/column_change.h"
#include "engine/pipeline/matching/expected_file.h"

#include <QSet>

namespace claimlens {

/// Holds one column of a file against the study's, batch by batch and in fixed memory.
class ColumnWatch {
public:
    /// `expected` outlives the watch.
    explicit ColumnWatch(const ExpectedColumn& expected) : expected_(expected) {}

    /// `batch` has the expected type, and the study's spellings of its levels. `lines` has one for each row.
    void add(const Column& batch, std::span<const LineNumber> lines);
    /// Those of the gaps that were cells of another type.
    void addUnreadable(const CellTally& cells);
    /// Cells with a level that the study does not have.
    void addUnknown(const CellTally& cells);

    /// The one change that best explains what was seen, if there is any.
    std::optional<ColumnChange> change(const ColumnConventions& study, const ColumnConventions& file) const;

private:
    void addNumber(double value, LineNumber line, const UsualNumbers& usual);
    std::optional<ColumnChange::How> changeOfUnit(const ColumnConventions& study,
                                                  const ColumnConventions& file) const;
    std::optional<ColumnChange::How> changeOfGaps() const;
    std::optional<ColumnChange::How> changeOfLevels() const;
    std::optional<ColumnChange::How> changeOfNumbers() const;
    /// The share of the study's rows that `count` is, kept clear of 0 and 1.
    double usualShare(std::size_t count) const;

    const ExpectedColumn& expected_;
    std::uint64_t rowCount_ = 0;
    CellTally gaps_;
    CellTally unreadable_;

    CellTally unknown_;
    QSet<QString> commonLevelsSeen_;

    std::uint64_t nonZero_ = 0;
    std::uint64_t fractions_ = 0;
    std::uint64_t beyondRange_ = 0;
    std::uint64_t nearMedian_ = 0;
    CellTally tiny_;
    CellTally huge_;
    CellTally farOutside_;
    CellTally otherSign_;
    CellTally missingCodes_;
    CellTally improbable_;
};

} // namespace claimlens
