#pragma once

#include "engine/table/read/survey.h"

namespace claimlens::reading {

/// The format, the columns' conventions, and the findings about rows and names.
ImportReport reportSurvey(const RowSource& source, const Survey& survey);

/// Adds a column's markers, and the findings that its evidence and its strays give.
void reportColumn(ImportReport& report, const Survey& survey, std::size_t column, const Strays& strays,
                  const std::vector<MarkerCount>& missingCodes);

/// Adds the findings that need a whole column's values.
void reportValues(ImportReport& report, const Survey& survey, std::size_t column, const BuiltColumn& built);

/// Refuses a column that was asked to be numbers or dates and has only strays.
void requireSomeValue(const Survey& survey, std::size_t column, const Strays& strays);

} // namespace claimlens::reading
