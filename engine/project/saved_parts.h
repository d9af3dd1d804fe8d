#pragma once

#include "engine/core/archive.h"
#include "engine/study/study.h"

// The records of a project file. Each function writes or reads the fields of one, and each loader refuses
// whatever the rest of the engine takes for granted.

namespace claimlens::saved {

void saveColumn(ArchiveWriter& archive, const Column& column);
Column loadColumn(const ArchiveReader& archive);

void saveData(ArchiveWriter& archive, const StudyData& data, const JobControl& job);
StudyData loadData(const ArchiveReader& archive, const JobControl& job);

/// The tables that steps join or append, by digest. Each is saved once, however many runs have it.
using StepTables = std::map<QString, std::shared_ptr<const ImportResult>>;
void saveStepTables(ArchiveWriter& archive, const Study& study, const JobControl& job);
StepTables loadStepTables(const ArchiveReader& archive, const JobControl& job);
Steps loadSteps(const ArchiveReader& archive, const StepTables& tables);

void saveSettings(ArchiveWriter& archive, const StudySettings& settings);
StudySettings loadSettings(const ArchiveReader& archive, const Table& table,
                           const StepTables& stepTables = {});
DecisionSettings loadDecision(const ArchiveReader& archive);
TestLedger loadLedger(const ArchiveReader& archive);

/// `asRead` is the study's table, whose columns a plan shares unless their types were changed. Its steps are
/// applied again on loading.
void savePlan(ArchiveWriter& archive, const StudyPlan& plan, const Table& asRead);
StudyPlanPointer loadPlan(const ArchiveReader& archive, const Table& asRead, const StepTables& stepTables,
                          const JobControl& job);

/// A blend shares its members with the models before it, so they are saved and loaded in order.
void saveModel(ArchiveWriter& archive, const StudyResults& results, std::size_t index);
ModelResult loadModel(const ArchiveReader& archive, const StudyResults& earlier);
/// For a model of which only the validation scores were kept.
ModelResult loadModelScores(const ArchiveReader& archive, const StudyPlan& plan);

/// The current run's results are the study's, and are not saved again. `study` has its data and results.
void saveRuns(ArchiveWriter& archive, const Study& study, const JobControl& job);
RunHistory loadRuns(const ArchiveReader& archive, const Study& study, const StepTables& stepTables,
                    const JobControl& job);
/// Names, notes, pins and ticks.
void saveRunLabels(ArchiveWriter& archive, const RunHistory& history);
void loadRunLabels(const ArchiveReader& archive, RunHistory& history);

} // namespace claimlens::saved
