#pragma once

#include "engine/prepare/folds.h"
#include "engine/prepare/roles.h"
#include "engine/table/distinct.h"

namespace claimlens {

/// The rows on which columns are tried alone, with five folds that keep each group whole.
struct LeakSample {
    Rows rows;
    Labels labels;
    std::vector<std::size_t> classSizes;
    /// As places in `rows`, fold by fold.
    std::vector<Rows> fitted{};
    std::vector<Rows> heldOut{};
};

/// A column on the sample's rows, with a number for each value and for each range of values. In both, 0
/// stands for a gap.
struct BinnedColumn {
    explicit BinnedColumn(Column sampled);

    Column column;
    Rows values;
    /// Of about equal size. A level, or a common number such as zero, has one to itself.
    Rows ranges;
};

/// Values or gaps that many rows of this class have, and next to no others.
std::optional<LeakSign> findExclusiveValues(const BinnedColumn& binned, const LeakSample& sample,
                                            ClassIndex label);

} // namespace claimlens
