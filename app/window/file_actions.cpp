#include "app/window/file_actions.h"

#include "app/pages/common/file_prompts.h"

#include <QFileInfo>
#include <QMenu>

namespace claimlens {

FileActions::FileActions(OpenStudy& study, QWidget& window)
    : study_(study), window_(window), reading_(study.jobs()) {
    connect(&reading_, &JobSlot::failed, this, &FileActions::failed);
}

void FileActions::addActions(QMenu& menu) {
    menu.addAction("&Open…", QKeySequence::Open, this, &FileActions::askToOpen);
    menu.addAction("Open the sa&mple", this, &FileActions::openSample);
}

void FileActions::askToOpen() {
    askForFileToOpen(&window_, "Open", tableFileFilter, [this](const QString& path) { openPath(path); });
}

void FileActions::openPath(const QString& path) {
    reading_.start(
        "Reading " + QFileInfo(path).fileName(),
        [path](const Job& job) { return Study::of(StudyData::read(path, {}, job)); },
        [this](Study study) { study_.open(std::move(study)); });
}

void FileActions::openSample() {
    reading_.start(
        "Making the sample", [](const Job&) { return Study::sample(); },
        [this](Study study) { study_.open(std::move(study)); });
}

void FileActions::askForSecondFile(SecondFileUse use) {
    askForFileToOpen(&window_, "Open the second file", tableFileFilter, [this, use](const QString& path) {
        reading_.start(
            "Reading " + QFileInfo(path).fileName(),
            [first = study_.data(), path, use](const Job& job) {
                return first.withSecondFile(path, use, job);
            },
            [this](const StudyData& both) {
                Study study{both, study_.settings(), study_.decision(), {}, study_.ledger()};
                study.settings.values = both.splitByFile(study.settings.values);
                study_.open(std::move(study));
            });
    });
}

void FileActions::showImportOptions() {}

} // namespace claimlens
