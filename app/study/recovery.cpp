#include "app/study/recovery.h"

#include "app/jobs/pool.h"
#include "engine/core/output_file.h"
#include "engine/project/envelope.h"
#include "engine/project/project_file.h"
#include "engine/study/run_memory.h"

#include <QDateTime>
#include <QDir>
#include <QLockFile>
#include <QSettings>
#include <QStandardPaths>
#include <QUuid>

namespace claimlens {

/// Tells whether the bulk of a study, which is slow to write, is still what it was.
struct StudyBulk {
    explicit StudyBulk(const Study& study)
        : data(study.data), models(study.results.models), stepFiles(study.stepFiles()) {
        for (const Run* run : study.runs.listed())
            runs.emplace_back(run->number, run->label.isPinned);
    }

    bool operator==(const StudyBulk& other) const {
        return isSameReading(data, other.data) && models == other.models && runs == other.runs;
    }

    StudyData data;
    std::vector<ModelResultPointer> models;
    std::vector<StepFile> stepFiles;
    /// With whether each is pinned.
    std::vector<std::pair<RunNumber, bool>> runs;
};

/// A folder with a project, the choices made since it was written, the study's name, and a lock.
class Recovery::Copy {
public:
    explicit Copy(const QString& path) : folder_(path), lock_(folder_.filePath("lock")) {
        // A lock is stale only when its process has gone, however old it is.
        lock_.setStaleLockTime(0);
    }

    /// A lock that is empty, or names another computer, says nothing of its process. Removing it fails only
    /// while a running program holds it.
    bool claim() {
        return lock_.isLocked() || lock_.tryLock() || (lock_.removeStaleLockFile() && lock_.tryLock());
    }
    bool holdsStudy() const { return QFile::exists(projectPath()); }
    void stop() { stop_.request_stop(); }

    QString description() const {
        const QString latest = folder_.exists("choices") ? folder_.filePath("choices") : projectPath();
        return QString("ClaimLens stopped with unsaved work on %1, from %2.")
            .arg(QString::fromUtf8(contentsOf("name")),
                 QFileInfo(latest).lastModified().toString("d MMM yyyy, HH:mm"));
    }

    /// All is written again only with other data or runs, and not while a run's models are still arriving.
    void write(const Study& study, bool isTraining) {
        const JobControl job{stop_.get_token(), {}};
        job.throwIfCancelled();
        const auto ownerOnly = QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner;
        if (!folder_.exists() && QDir().mkpath(QFileInfo(folder_.path()).path()))
            QDir().mkdir(folder_.path(), ownerOnly);
        if (!claim())
            throw DataError(QString("Cannot write in %1.").arg(folder_.path()));
        const Run* current = study.runs.find(study.runs.current);
        const bool isArriving = isTraining && current && current->isUnfinished();
        if (written_ && written_->stepFiles == study.stepFiles() &&
            (*written_ == StudyBulk(study) || (isArriving && isSameReading(written_->data, study.data)))) {
            writeFileAtomically(folder_.filePath("choices"), sealEnvelope(encodeChoices(study)));
            return;
        }
        writeFileAtomically(folder_.filePath("name"), study.data.name().toUtf8());
        // Writing every run's models after every training would double the memory that they take.
        Study slim = study;
        slim.runs.all = withScoresOnly(study.runs);
        saveProject(projectPath(), slim, job);
        QFile::remove(folder_.filePath("choices"));
        written_.emplace(study);
    }

    Study read(const JobControl& job) const {
        const Study study = loadProject(projectPath(), job);
        const QByteArray choices = contentsOf("choices");
        return choices.isEmpty() ? study : withDecodedChoices(study, openEnvelope(choices));
    }

    void remove() {
        QFile::remove(projectPath());
        lock_.unlock();
        folder_.removeRecursively();
    }

private:
    QString projectPath() const { return folder_.filePath("study." + projectSuffix); }
    QByteArray contentsOf(const QString& name) const {
        QFile file(folder_.filePath(name));
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

    QDir folder_;
    QLockFile lock_;
    std::stop_source stop_;
    std::optional<StudyBulk> written_;
};

Recovery::Recovery(OpenStudy& study)
    : study_(study),
      folder_(QSettings()
                  .value(folderKey,
                         QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery")
                  .toString()) {
    constexpr int delayInMilliseconds = 1500;
    writer_.setMaxThreadCount(1);
    delay_.setSingleShot(true);
    delay_.setInterval(delayInMilliseconds);
    connect(&delay_, &QTimer::timeout, this, &Recovery::copyNow);
    // The end of training changes nothing by itself, but the models have waited for it.
    connect(&study, &OpenStudy::resultsChanged, this, [this] {
        if (own_)
            keep();
    });
    for (const QFileInfo& entry : QDir(folder_).entryInfoList({"unsaved-*"}, QDir::Dirs | QDir::NoSymLinks,
                                                              QDir::Time | QDir::Reversed)) {
        const auto copy = std::make_shared<Copy>(entry.filePath());
        if (!copy->claim())
            continue;
        if (copy->holdsStudy())
            leftBehind_.push_back(copy);
        else
            remove(copy);
    }
}

Recovery::~Recovery() {
    forget();
    writer_.waitForDone();
}

void Recovery::keep() {
    if (!delay_.isActive())
        delay_.start();
}

void Recovery::copyNow() {
    if (writer_.activeThreadCount() > 0) {
        keep();
        return;
    }
    if (!own_)
        own_ = std::make_shared<Copy>(folder_ + "/unsaved-" + QUuid::createUuid().toString(QUuid::Id128));
    startOn(writer_, [this, copy = own_, study = study_.study(), isTraining = study_.isTraining()] {
        try {
            copy->write(study, isTraining);
        } catch (const Cancelled&) {
            return;
        } catch (const std::exception& failure) {
            Q_EMIT failed("Unsaved work could not be copied for recovery. " +
                          QString::fromUtf8(failure.what()));
        }
    });
}

void Recovery::forget() {
    delay_.stop();
    if (own_)
        remove(std::exchange(own_, nullptr));
}

void Recovery::remove(std::shared_ptr<Copy> copy) {
    copy->stop();
    startOn(writer_, [copy = std::move(copy)] { copy->remove(); });
}

QString Recovery::offer() const {
    return leftBehind_.empty() ? QString() : leftBehind_.back()->description();
}

std::function<Study(const JobControl&)> Recovery::offerReader() const {
    return [copy = leftBehind_.back()](const JobControl& job) { return copy->read(job); };
}

void Recovery::adoptOffer() {
    forget();
    own_ = leftBehind_.back();
    leftBehind_.pop_back();
    Q_EMIT offerChanged();
}

void Recovery::dropOffer() {
    remove(leftBehind_.back());
    leftBehind_.pop_back();
    Q_EMIT offerChanged();
}

} // namespace claimlens
