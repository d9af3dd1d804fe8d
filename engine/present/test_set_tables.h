#pragma once

#include "engine/present/figure_table.h"
#include "engine/study/test_set.h"

namespace claimlens {

/// The counts and every rate of one look. With more than two classes, a row for each class.
FigureTable ratesTable(const TestLook& look, const Wording& wording);

/// A row for each look at the test set.
FigureTable looksTable(const TestLedger& ledger, const Wording& wording);

} // namespace claimlens
