#pragma once

#include "engine/table/read/columns/evidence.h"
#include "engine/table/read/columns/text_dictionary.h"
#include "engine/table/read/layout/body_rows.h"

#include <span>

namespace claimlens::reading {

/// Cells of a number or date column that are neither values nor markers, and so become missing.
struct Strays {
    std::size_t count = 0;
    std::vector<Example> first;

    void add(const Strays& later);
};

/// One column of one block.
struct ColumnPart {
    Evidence evidence;
    Strays strays;
    std::vector<double> numbers;
    /// For a category: each row's cell as an index into `texts`, where they stand untrimmed.
    std::vector<LevelCode> codes;
    TextDictionary texts;
};

struct PlannedColumn {
    std::size_t index = 0;
    ColumnPlan plan;
};

/// Reads some columns of these rows, each as its plan says, and gathers the evidence to check the plan by.
std::vector<ColumnPart> parseColumns(const RowBlock& block, std::span<const RowBlock::Row> rows,
                                     std::span<const PlannedColumn> columns);

} // namespace claimlens::reading
