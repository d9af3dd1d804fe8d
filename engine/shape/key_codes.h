#pragma once

#include "engine/table/table.h"

namespace claimlens {

/// A small number for each row, the same where the rows' keys are.
struct KeyCodes {
    /// missingCode where the key has a gap.
    std::vector<LevelCode> own{};
    /// For the rows of another table. One whose key no own row has gets missingCode, or a code that is
    /// unused.
    std::vector<LevelCode> other{};
    /// Above every code.
    std::size_t limit = 0;
};

/// `other` has no columns, or those of `own` in type and order. Between them, texts that differ only in case
/// or spacing are one key, where that leaves no doubt.
KeyCodes keyCodesOf(const Table& own, const Table& other = {});

/// Rows that are alike in every column, gaps too, are of one kind. Kinds are numbered as they first appear.
struct RowKinds {
    std::vector<LevelCode> codes;
    Rows firstRows;
};

RowKinds kindsOfRows(const Table& table);

} // namespace claimlens
