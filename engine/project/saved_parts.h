#pragma once

#include "engine/core/archive.h"
#include "engine/study/study.h"

// The parts of a project file. Each loader refuses whatever the rest of the engine takes for granted.

namespace claimlens::saved {

template <class Enum>
void requireUpTo(Enum value, Enum last) {
    ArchiveReader::require(static_cast<std::uint64_t>(value) <= static_cast<std::uint64_t>(last));
}

void saveColumn(ArchiveWriter& archive, const Column& column);
Column loadColumn(ArchiveReader& archive);

void saveData(ArchiveWriter& archive, const StudyData& data, const JobControl& job);
StudyData loadData(ArchiveReader& archive, const JobControl& job);

void saveSettings(ArchiveWriter& archive, const StudySettings& settings);
StudySettings loadSettings(ArchiveReader& archive);
DecisionSettings loadDecision(ArchiveReader& archive);
TestLedger loadLedger(ArchiveReader& archive);

/// `asRead` is the study's table, whose columns a plan shares unless their types were changed.
void savePlan(ArchiveWriter& archive, const StudyPlan& plan, const Table& asRead);
StudyPlanPointer loadPlan(ArchiveReader& archive, const Table& asRead, const JobControl& job);

void saveModel(ArchiveWriter& archive, const ModelResult& model);
ModelResult loadModel(ArchiveReader& archive, const StudyPlan& plan);

} // namespace claimlens::saved
