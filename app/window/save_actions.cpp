#include "app/window/save_actions.h"

#include "app/pages/common/file_prompts.h"
#include "app/pages/common/question_prompt.h"
#include "app/study/output_paths.h"
#include "engine/project/project_file.h"

#include <QEvent>
#include <QFileInfo>
#include <QMenu>

namespace claimlens {

SaveActions::SaveActions(OpenStudy& study, QWidget& window)
    : study_(study), window_(window), recovery_(study), saving_(study.jobs()) {
    window.installEventFilter(this);
    connect(&saving_, &JobSlot::failed, this, &SaveActions::failed);
    connect(&recovery_, &Recovery::failed, this, &SaveActions::failed);
    connect(&study, &OpenStudy::modified, this, &SaveActions::markModified);
    connect(&study, &OpenStudy::replaced, this, [this] {
        ++revision_;
        ++openings_;
        setPath({});
        markSaved();
    });
}

void SaveActions::addActions(QMenu& menu) {
    for (QAction* action :
         {menu.addAction("&Save", QKeySequence::Save, this, [this] { save({}); }),
          menu.addAction("Save &as…", QKeySequence("Ctrl+Shift+S"), this, [this] { saveAs({}); })}) {
        action->setEnabled(false);
        connect(&study_, &OpenStudy::opened, action, [action] { action->setEnabled(true); });
    }
}

QString SaveActions::name() const {
    return path_.isEmpty() ? study_.data().name() : QFileInfo(path_).fileName();
}

void SaveActions::noteOpened(const QString& path, const FileStamp& stamp) {
    setPath(path);
    seen_ = std::make_shared<FileStamp>(stamp);
}

void SaveActions::setPath(const QString& path) {
    path_ = path.isEmpty() ? path : QFileInfo(path).absoluteFilePath();
    // Qt shows the mark in place of [*], and takes it doubled as itself.
    window_.setWindowTitle(name().replace("[*]", "[*][*]") + "[*] – ClaimLens");
}

void SaveActions::markModified() {
    if (!study_.hasData())
        return;
    ++revision_;
    window_.setWindowModified(true);
    recovery_.keep();
}

void SaveActions::markSaved() {
    window_.setWindowModified(false);
    recovery_.forget();
}

void SaveActions::save(const std::function<void()>& then) {
    if (path_.isEmpty())
        saveAs(then);
    else
        write(path_, Replacing::OnlyWhatWasSeen, then);
}

void SaveActions::saveAs(const std::function<void()>& then) {
    askForFileToSave(&window_, "Save the project, which holds the data",
                     "ClaimLens project, with the data (*." + projectSuffix + ')',
                     QFileInfo(name()).completeBaseName() + '.' + projectSuffix,
                     [this, then](const QString& path) { write(path, Replacing::Anything, then); });
}

void SaveActions::write(const QString& path, Replacing replacing, const std::function<void()>& then) {
    // Leaving a field is what commits it.
    window_.setFocus();
    saving_.start(
        "Saving " + QFileInfo(path).fileName(),
        [path, replacing, study = study_.study(), turn = oneAtATime_, seen = seen_](const Job& job) {
            const std::scoped_lock lock(*turn);
            checkOutputPath(path, sourcePathsOf(study.data) + stepPathsOf(study));
            if (replacing == Replacing::OnlyWhatWasSeen && QFileInfo::exists(path) &&
                FileStamp::of(path) != *seen)
                return false;
            saveProject(path, study, job);
            *seen = FileStamp::of(path);
            return true;
        },
        [this, path, then, revision = revision_, opening = openings_](bool isWritten) {
            if (!isWritten) {
                if (opening == openings_)
                    askAboutChangedFile(then);
                return;
            }
            Q_EMIT saved(path);
            if (opening != openings_)
                return;
            setPath(path);
            if (revision == revision_)
                markSaved();
            if (then)
                confirmLeaving(then);
        });
}

void SaveActions::confirmLeaving(const std::function<void()>& leave) {
    window_.setFocus();
    if (!window_.isWindowModified()) {
        leave();
        return;
    }
    askBeforeLoss(&window_, "Unsaved work", QString("Save your work on %1?").arg(name()),
                  "A project file holds the settings, the models and the data itself.",
                  {{"Save", [this, leave] { save(leave); }}, {"Discard", leave, true}});
}

void SaveActions::askAboutChangedFile(const std::function<void()>& then) {
    askBeforeLoss(&window_, "The project has changed",
                  QString("%1 has changed since you opened or saved it.").arg(name()),
                  "Someone else, or another window, may have saved work in it. Replacing it loses that work.",
                  {{"Save as…", [this, then] { saveAs(then); }},
                   {"Replace", [this, then] { write(path_, Replacing::Anything, then); }, true}});
}

bool SaveActions::eventFilter(QObject*, QEvent* event) {
    if (event->type() != QEvent::Close || std::exchange(mayClose_, false))
        return false;
    window_.setFocus();
    // A save that is under way would be cancelled.
    if (saving_.isRunning() && !window_.isWindowModified())
        markModified();
    if (!window_.isWindowModified())
        return false;
    event->ignore();
    confirmLeaving([this] {
        mayClose_ = true;
        window_.close();
    });
    return true;
}

} // namespace claimlens
