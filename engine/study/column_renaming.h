#pragma once

#include "engine/decide/decision_settings.h"
#include "engine/study/study_settings.h"

namespace claimlens {

/// A column that a step makes has been given another name.
struct ColumnRenaming {
    QString before;
    QString after;
};

/// Empty unless both steps make a new column, under different names.
std::optional<ColumnRenaming> renamingBetween(const Step& before, const Step& after);

/// The columns that `later` makes by the same formula as `earlier` does, but under another name.
std::vector<ColumnRenaming> renamingsBetween(Steps earlier, const Steps& later);

/// Makes a later step read the column under its new name. A formula that cannot be read is left as it is.
void followRenaming(Step& step, const ColumnRenaming& renaming);

/// The same for the outcome, the roles, the types and the settings that name a column. The steps stay.
void followRenaming(StudySettings& settings, const ColumnRenaming& renaming);

/// The same for the costs, the baseline's sizes, the dates of arrival and the groups.
void followRenaming(DecisionSettings& decision, const ColumnRenaming& renaming);

} // namespace claimlens
