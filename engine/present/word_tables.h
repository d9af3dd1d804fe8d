#pragma once

#include "engine/present/figure_table.h"
#include "engine/study/study_plan.h"

namespace claimlens {

/// The words that speak most for each class. Of two classes, they stand side by side.
FigureTable wordsTable(const StudyPlan& plan, std::size_t mostEach);

/// How to read that table.
QString describeWordsTable(const Wording& wording);

} // namespace claimlens
