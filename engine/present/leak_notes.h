#pragma once

#include "engine/study/study_plan.h"

namespace claimlens {

/// What the leak check has to say about one column or derived predictor.
struct LeakNote {
    QString name;
    ColumnUse use;
    bool isDerived = false;
    QString text{};
    /// It is an identifier with enough values on both sides of the split to be worth splitting by.
    bool mayNamePeople = false;
};

/// Those that give the outcome away come first.
std::vector<LeakNote> leakNotes(const StudyPlan& plan);

/// The notes' texts.
QStringList describeLeaks(const StudyPlan& plan);

} // namespace claimlens
