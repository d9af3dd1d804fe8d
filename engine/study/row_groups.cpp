#include "engine/study/row_groups.h"

namespace claimlens {

Rows rowGroups(const StudyPlan& plan) {
    const Settings& values = plan.settings.values;
    if (!groupsByColumn(values))
        return plan.dependence.groups;
    return groupsOf(plan.table.column(values.text(splitColumnSetting)));
}

} // namespace claimlens
