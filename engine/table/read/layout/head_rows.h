#pragma once

#include "engine/table/read/source/row_block.h"

namespace claimlens::reading {

/// The first rows that are not blank, with the signs that tell names from data.
class HeadRows {
public:
    HeadRows(const RowBlock& block, LineNumber fromLine);

    std::size_t size() const { return rows_.size(); }
    const RowBlock::Row& row(std::size_t index) const { return rows_[index]; }
    /// Trimmed.
    std::string_view cell(std::size_t row, std::size_t column) const;
    std::size_t usualCellCount() const { return usualCellCount_; }

    /// Whether the row spans the table, as a title does not.
    bool isFull(std::size_t row) const;
    bool hasValue(std::size_t row) const;
    bool followsGap(std::size_t row) const;
    std::size_t distinctCells(std::size_t row) const;
    /// The row's words in columns of numbers or dates, if it has no value in any of them.
    std::size_t wordsAboveValues(std::size_t row) const;
    /// The cells that look like names, less those that look like data.
    int nameVotes(std::size_t row) const;
    /// A row of units, descriptions or dashes under the names.
    bool isSecondHeader(std::size_t row) const;
    /// Whether no column of numbers or dates has a value in this row, and at least two have a name.
    bool namesValues(std::size_t row) const;
    /// Whether each row below these names starts with a name of its own, as R's write.table has it.
    bool isAboveRowNames(std::size_t header, char separator) const;

private:
    enum class Kind : std::uint8_t { Blank, Marker, Value, Word };

    std::vector<Kind> kindsIn(const RowBlock::Row& row) const;
    Kind kind(std::size_t row, std::size_t column) const;
    std::size_t countOf(Kind wanted, std::size_t row) const;
    bool recursBelow(std::size_t row, std::size_t column) const;
    bool isNumberedName(std::size_t row, std::size_t column) const;
    bool showsDecimalPoint(std::size_t row) const;
    bool mayBeSplitValue(std::size_t firstRow, std::size_t column, char separator) const;
    void profileColumns();

    const RowBlock& block_;
    std::vector<RowBlock::Row> rows_;
    std::vector<std::vector<Kind>> kinds_;
    std::vector<std::size_t> valueCounts_;
    std::vector<bool> holdsValues_;
    bool hasValueColumn_ = false;
    std::size_t usualCellCount_ = 0;
    std::size_t usualFilled_ = 0;
};

} // namespace claimlens::reading
