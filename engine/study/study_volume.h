#pragma once

#include "engine/decide/decision_settings.h"
#include "engine/study/study_plan.h"

namespace claimlens {

/// The date columns that are known when a claim is decided.
QStringList datesKnownInTime(const StudyPlan& plan);

/// The user's choice among those, or else the one whose name best says that it dates a claim's arrival. A
/// date of birth or of a policy's start would make a year's figures wrong many times over, so where no name
/// fits it is empty.
QString arrivalDateOf(const StudyPlan& plan, const DecisionSettings& settings);

/// As typed, or else counted from the arrival dates. Empty if there is neither, or no money to put it to.
/// Quick enough for every move of the slider.
std::optional<Volume> volumeOf(const StudyPlan& plan, const DecisionSettings& settings);

/// Sets the volume from "500 a week" or a date column's name. Blank leaves it to the dates. Throws
/// UsageError, naming `field`.
void setVolume(DecisionSettings& settings, const QString& text, const QString& field, const StudyPlan& plan);

struct UnreadableVolume {
    QString field;
    QString text;
    QStringList dates;
};
QString inWords(const UnreadableVolume& fact, const Wording& wording);

} // namespace claimlens
