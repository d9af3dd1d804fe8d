#pragma once

#include "engine/decide/decision_settings.h"
#include "engine/study/study_data.h"
#include "engine/study/study_plan.h"

#include <QCommandLineParser>

namespace claimlens {

/// Costs, capacity, volume, groups, the threshold's origin and the study's words.
void addDecisionOptions(QCommandLineParser& parser);

/// Throws UsageError for a value that an option does not take.
DecisionSettings decisionSettingsFrom(const QCommandLineParser& parser, const StudyData& data);

/// The volume and the groups, which may name columns that the steps make. Throws an Error likewise.
void addChoicesOfColumns(const QCommandLineParser& parser, const StudyPlan& plan, DecimalHabits habits,
                         DecisionSettings& settings);

/// The arguments, not yet quoted for a shell, that `decisionSettingsFrom` reads back as `settings`.
QStringList decisionArguments(const DecisionSettings& settings, std::size_t classCount);

/// Throws UsageError if an option that was given does not suit an outcome of this many classes.
void checkDecisionOptions(const QCommandLineParser& parser, const DecisionSettings& settings,
                          std::size_t classCount);

} // namespace claimlens
