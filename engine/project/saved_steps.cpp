#include "engine/project/saved_parts.h"

#include <algorithm>

namespace claimlens::saved {

void saveStepTables(ArchiveWriter& archive, const Study& study, const JobControl& job) {
    const std::vector<StepFile> files = study.stepFiles();
    archive.records("stepTables", files.size(), [&](std::size_t index) {
        const StepFile& file = files[index];
        archive("digest", file.digest);
        saveData(archive, {file.table(), {.path = file.path, .report = file.contents->report}}, job);
    });
}

StepTables loadStepTables(const ArchiveReader& archive, const JobControl& job) {
    StepTables tables;
    for (const ArchiveReader& record : archive.records("stepTables")) {
        const StudyData data = loadData(record, job);
        tables[record.take<QString>("digest")] =
            std::make_shared<const ImportResult>(ImportResult{data.table, data.source.report});
    }
    return tables;
}

Steps loadSteps(const ArchiveReader& archive, const StepTables& tables) {
    auto steps = archive.take<Steps>("steps");
    for (Step& step : steps) {
        if (StepFile* file = step.file()) {
            ArchiveReader::require(tables.contains(file->digest));
            file->contents = tables.at(file->digest);
        }
    }
    return steps;
}

} // namespace claimlens::saved
