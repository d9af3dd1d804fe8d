#pragma once

#include "engine/study/study_plan.h"

namespace claimlens {

/// An edited claim, after the study's steps have been run on it again.
struct RederivedClaim {
    Table claim;
    /// The columns that were worked out again.
    QStringList followed{};
    /// Those that depend on an edit but keep their values, since they need more than this row: other rows,
    /// a joined file, or a value that a later step replaced.
    QStringList held{};
};

/// `claim` is from editedClaim. An edit of a derived column wins over its formula.
RederivedClaim rederived(const StudyPlan& plan, const Table& claim, const QStringList& edited);

} // namespace claimlens
