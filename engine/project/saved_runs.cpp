#include "engine/project/saved_parts.h"
#include "engine/study/run_memory.h"

#include <algorithm>
#include <limits>

namespace claimlens::saved {
namespace {

using Readings = std::vector<std::shared_ptr<const StudyData>>;

/// The oldest first.
std::vector<const Run*> runsToSave(const RunHistory& history) {
    std::vector<const Run*> runs = history.listed();
    std::ranges::reverse(runs);
    return runs;
}

void saveRunResults(ArchiveWriter& archive, const Run& run, const JobControl& job) {
    archive.record("plan", [&] {
        savePlan(archive, *run.results.plan, run.data->table);
        if (!run.results.plan->training && run.draws) {
            archive("folds", run.draws->folds);
            archive("resampledRows", run.draws->resampledRows);
        }
    });
    archive("hasOnlyScores", run.kept == Kept::Scores);
    archive.records("models", run.results.models.size(), [&](std::size_t index) {
        job.throwIfCancelled();
        saveModel(archive, run.results, index);
    });
}

void loadRunResults(const ArchiveReader& archive, Run& run, const StepTables& stepTables,
                    const JobControl& job) {
    const std::vector<ArchiveReader> models = archive.records("models");
    if (models.empty()) {
        run.kept = Kept::Settings;
        return;
    }
    const bool hasOnlyScores = archive.take<bool>("hasOnlyScores");
    run.results.plan = loadPlan(archive.record("plan"), run.data->table, stepTables, job);
    for (const ArchiveReader& model : models) {
        job.throwIfCancelled();
        run.results.models.push_back(std::make_shared<const ModelResult>(
            hasOnlyScores ? loadModelScores(model, *run.results.plan) : loadModel(model, run.results)));
    }
    // At once, so that the runs' copies of the training rows are never all held together.
    keepOnly(hasOnlyScores ? Kept::Scores : Kept::Models, run);
}

} // namespace

void saveRuns(ArchiveWriter& archive, const Study& study, const JobControl& job) {
    const std::vector<const Run*> runs = runsToSave(study.runs);
    Readings others;
    for (const Run* run : runs)
        if (!isSameReading(*run->data, study.data) && std::ranges::count(others, run->data) == 0)
            others.push_back(run->data);
    archive.records("otherReadings", others.size(),
                    [&](std::size_t index) { saveData(archive, *others[index], job); });

    const RunNumber current = study.results.isEmpty() ? noRun : study.runs.current;
    archive("currentRun", current);
    archive("previousRun", study.runs.previous);
    archive.records("runs", runs.size(), [&](std::size_t index) {
        const Run& run = *runs[index];
        archive("number", run.number);
        if (run.number == current)
            return;
        if (const auto other = std::ranges::find(others, run.data); other != others.end())
            archive("otherReading", other - others.begin());
        archive.record("settings", [&] { saveSettings(archive, run.settings); });
        if (!run.results.isEmpty())
            saveRunResults(archive, run, job);
    });
}

RunHistory loadRuns(const ArchiveReader& archive, const Study& study, const StepTables& stepTables,
                    const JobControl& job) {
    Readings others;
    for (const ArchiveReader& record : archive.records("otherReadings"))
        others.push_back(std::make_shared<const StudyData>(loadData(record, job)));
    const auto own = std::make_shared<const StudyData>(study.data);

    RunHistory history;
    archive("currentRun", history.current);
    archive("previousRun", history.previous);
    for (const ArchiveReader& record : archive.records("runs")) {
        const RunNumber last = history.all.empty() ? noRun : history.all.back().number;
        Run& run = history.all.emplace_back(Run{.number = record.take<RunNumber>("number"), .data = own});
        ArchiveReader::require(run.number > last && run.number < std::numeric_limits<RunNumber>::max() / 2);
        if (run.number == history.current) {
            ArchiveReader::require(!study.results.isEmpty());
            run.results = study.results;
        } else {
            if (const auto other = record.take<std::optional<std::uint32_t>>("otherReading")) {
                ArchiveReader::require(*other < others.size());
                run.data = others[*other];
            }
            run.settings = loadSettings(record.record("settings"), run.data->table, stepTables);
            loadRunResults(record, run, stepTables, job);
        }
        if (!run.results.isEmpty())
            run.settings = run.results.plan->settings;
    }
    ArchiveReader::require(history.current == noRun || history.find(history.current));
    if (!history.find(history.previous))
        history.previous = noRun;
    return history;
}

void saveRunLabels(ArchiveWriter& archive, const RunHistory& history) {
    const std::vector<const Run*> runs = runsToSave(history);
    archive("ticks", history.ticks);
    archive.records("runLabels", runs.size(), [&](std::size_t index) {
        archive("number", runs[index]->number);
        archive.fieldsOf(runs[index]->label);
    });
}

void loadRunLabels(const ArchiveReader& archive, RunHistory& history) {
    archive("ticks", history.ticks);
    for (const ArchiveReader& record : archive.records("runLabels"))
        if (Run* run = history.find(record.take<RunNumber>("number")))
            run->label = record.take<RunLabel>();
}

} // namespace claimlens::saved
