#include "engine/project/project_file.h"

#include "engine/core/output_file.h"
#include "engine/project/envelope.h"
#include "engine/project/saved_parts.h"

#include <QFile>
#include <QFileInfo>

namespace claimlens {
namespace {

void saveChoices(ArchiveWriter& archive, const Study& study) {
    saved::saveSettings(archive, study.settings);
    archive(study.decision, study.ledger);
}

void loadChoices(ArchiveReader& archive, Study& study) {
    study.settings = saved::loadSettings(archive);
    study.decision = saved::loadDecision(archive);
    study.ledger = saved::loadLedger(archive);
}

/// A saved value that the engine would refuse from a user, such as an unknown setting, is damage too.
void readWhole(QByteArrayView contents, const std::function<void(ArchiveReader&)>& read) {
    ArchiveReader archive(contents);
    bool isWhole = false;
    try {
        read(archive);
        isWhole = archive.atEnd();
    } catch (const Error&) {
        isWhole = false;
    }
    ArchiveReader::require(isWhole);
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
    QFile file(path);
    return QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) &&
           file.read(projectSignature.size()) == projectSignature.toByteArray();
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
        throw DataError(QString("Cannot open %1. %2").arg(path, error.message()));
    }
}

QByteArray encodeStudy(const Study& study, const JobControl& job) {
    ArchiveWriter archive;
    saveChoices(archive, study);
    saved::saveData(archive, study.data, job.part(0, 0.7));
    archive(static_cast<std::uint32_t>(study.results.models.size()));
    if (!study.results.isEmpty())
        saved::savePlan(archive, *study.results.plan, study.data.table);
    for (const ModelResultPointer& model : study.results.models) {
        job.throwIfCancelled();
        saved::saveModel(archive, *model);
    }
    return archive.bytes();
}

Study decodeStudy(QByteArrayView contents, const JobControl& job) {
    Study study;
    readWhole(contents, [&](ArchiveReader& archive) {
        loadChoices(archive, study);
        study.data = saved::loadData(archive, job.part(0, 0.3));
        const auto count = archive.take<std::uint32_t>();
        StudyResults& results = study.results;
        if (count > 0)
            results.plan = saved::loadPlan(archive, study.data.table, job.withoutProgress());
        while (results.models.size() < count) {
            job.advanceTo(0.6 + 0.4 * static_cast<double>(results.models.size()) / count);
            results.models.push_back(
                std::make_shared<const ModelResult>(saved::loadModel(archive, *results.plan)));
        }
    });
    return study;
}

QByteArray encodeChoices(const Study& study) {
    ArchiveWriter archive;
    saveChoices(archive, study);
    return archive.bytes();
}

Study withDecodedChoices(Study study, QByteArrayView contents) {
    readWhole(contents, [&](ArchiveReader& archive) { loadChoices(archive, study); });
    return study;
}

} // namespace claimlens
