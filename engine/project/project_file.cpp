#include "engine/project/project_file.h"

#include "engine/core/output_file.h"
#include "engine/project/envelope.h"
#include "engine/project/saved_parts.h"

#include <QFile>

namespace claimlens {
namespace {

void saveChoices(ArchiveWriter& archive, const Study& study) {
    archive.record("settings", [&] { saved::saveSettings(archive, study.settings); });
    archive("decision", study.decision);
    archive("ledger", study.ledger);
    archive("chosenModel", study.chosenModel);
    archive("views", study.views);
    archive("notes", study.notes);
    saved::saveRunLabels(archive, study.runs);
}

void loadChoices(const ArchiveReader& archive, const saved::StepTables& stepTables, Study& study) {
    study.settings = saved::loadSettings(archive.record("settings"), study.data.table, stepTables);
    study.decision = saved::loadDecision(archive.record("decision"));
    study.ledger = saved::loadLedger(archive.record("ledger"));
    archive("chosenModel", study.chosenModel);
    archive("views", study.views);
    archive("notes", study.notes);
    saved::loadRunLabels(archive, study.runs);
}

/// A saved value that the engine would refuse from a user, such as a setting out of range, is damage too.
void readWhole(QByteArrayView contents, const std::function<void(const ArchiveReader&)>& read) {
    try {
        read(ArchiveReader(contents));
    } catch (const Error& error) {
        if (error.cause().as<UnknownSavedName>())
            throw;
        throw DataError(DamagedContents{});
    }
}

QByteArray projectBytes(const QString& path) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        throw DataError(file.errorString() + '.');
    // Some other large file is refused without being read.
    const QByteArray start = file.peek(projectSignature.size());
    return start == projectSignature.toByteArray() ? file.readAll() : start;
}

} // namespace

bool isProjectFile(const QString& path) {
    return fileStartsWith(path, projectSignature);
}

void saveProject(const QString& path, const Study& study, const JobControl& job) {
    const QByteArray file = sealEnvelope(encodeStudy(study, job.part(0, 0.5)), job);
    job.advanceTo(0.9);
    writeFileAtomically(path, file);
}

Study loadProject(const QString& path, const JobControl& job) {
    try {
        const QByteArray contents = openEnvelope(projectBytes(path), job);
        return decodeStudy(contents, job.part(0.2, 1));
    } catch (const DataError& error) {
        throw DataError(CannotOpenProject{path, error.cause()});
    }
}

QByteArray encodeStudy(const Study& study, const JobControl& job) {
    ArchiveWriter archive;
    saveChoices(archive, study);
    archive.record("data", [&] { saved::saveData(archive, study.data, job.part(0, 0.7)); });
    saved::saveStepTables(archive, study, job.withoutProgress());
    if (const StudyResults& results = study.results; !results.isEmpty()) {
        archive.record("plan", [&] { saved::savePlan(archive, *results.plan, study.data.table); });
        archive.records("models", results.models.size(), [&](std::size_t index) {
            job.throwIfCancelled();
            saved::saveModel(archive, results, index);
        });
    }
    saved::saveRuns(archive, study, job.withoutProgress());
    return archive.finish();
}

Study decodeStudy(QByteArrayView contents, const JobControl& job) {
    Study study;
    readWhole(contents, [&](const ArchiveReader& archive) {
        study.data = saved::loadData(archive.record("data"), job.part(0, 0.3));
        const saved::StepTables stepTables = saved::loadStepTables(archive, job.withoutProgress());
        loadChoices(archive, stepTables, study);
        const std::vector<ArchiveReader> models = archive.records("models");
        ArchiveReader::require(archive.has("plan") != models.empty());
        StudyResults& results = study.results;
        if (!models.empty())
            results.plan =
                saved::loadPlan(archive.record("plan"), study.data.table, stepTables, job.withoutProgress());
        const JobControl modelsJob = job.part(0.6, 1);
        for (const ArchiveReader& model : models) {
            modelsJob.advanceTo(static_cast<double>(results.models.size()) /
                                static_cast<double>(models.size()));
            results.models.push_back(std::make_shared<const ModelResult>(saved::loadModel(model, results)));
        }
        study.runs = saved::loadRuns(archive, study, stepTables, job.withoutProgress());
        loadChoices(archive, stepTables, study);
    });
    return study;
}

QByteArray encodeChoices(const Study& study) {
    ArchiveWriter archive;
    saveChoices(archive, study);
    return archive.finish();
}

Study withDecodedChoices(Study study, QByteArrayView contents) {
    saved::StepTables stepTables;
    for (const StepFile& file : study.stepFiles())
        stepTables[file.digest] = file.contents;
    readWhole(contents, [&](const ArchiveReader& archive) { loadChoices(archive, stepTables, study); });
    return study;
}

} // namespace claimlens
