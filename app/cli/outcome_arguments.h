#pragma once

#include "engine/prepare/outcome.h"
#include "engine/study/study_data.h"

#include <QCommandLineParser>

namespace claimlens {

void addOutcomeOptions(QCommandLineParser& parser);
/// Refuses what is wrong whatever the file holds.
void checkOutcomeOptions(const QCommandLineParser& parser);
OutcomeDefinition outcomeFrom(const QCommandLineParser& parser, const StudyData& data);
/// The options that give this outcome again.
QStringList outcomeArguments(const OutcomeDefinition& outcome);

} // namespace claimlens
