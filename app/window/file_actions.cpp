#include "app/window/file_actions.h"

#include "app/import/import_dialog.h"
#include "app/pages/common/file_prompts.h"
#include "app/pages/common/question_prompt.h"
#include "app/pages/start/start_page.h"
#include "app/study/sealed_files.h"
#include "engine/project/project_file.h"
#include "engine/study/refresh.h"
#include "engine/study/samples.h"

#include <QFileInfo>
#include <QMenu>

namespace claimlens {

/// What a reading job hands back.
struct FileActions::Arrival {
    /// Empty if the file could not be read.
    std::optional<Study> study;
    /// Runs on the window's thread, once any study is open.
    std::function<void()> finish{};
};

FileActions::FileActions(OpenStudy& study, QWidget& window)
    : study_(study), window_(window), saving_(study, window), reading_(study.jobs()) {
    connect(&reading_, &JobSlot::failed, this, &FileActions::failed);
    connect(&saving_, &SaveActions::failed, this, &FileActions::failed);
    connect(&saving_, &SaveActions::saved, this, [this](const QString& path) {
        recent_.add(path);
        Q_EMIT noted(study_.decision().wording.say(
            "Saved %1. It holds the {claim} data, so share it as you would the {claims}.", path));
    });
}

void FileActions::addActions(QMenu& menu) {
    menu.addAction("&Open…", QKeySequence::Open, this, &FileActions::askToOpen);
    QMenu* recent = menu.addMenu("Open &recent");
    connect(recent, &QMenu::aboutToShow, this, [this, recent] { fillRecentMenu(*recent); });
    QMenu* offered = menu.addMenu("Open a sa&mple");
    for (const BuiltInSample& sample : samples())
        offered->addAction(sample.title, this, [this, &sample] { openSample(sample.key); });
    QAction* refresh = menu.addAction("Re&fresh from another file…", QKeySequence("Ctrl+Shift+O"), this,
                                      &FileActions::askToRefresh);
    refresh->setEnabled(false);
    connect(&study_, &OpenStudy::opened, refresh, [refresh] { refresh->setEnabled(true); });
    menu.addSeparator();
    saving_.addActions(menu);
}

void FileActions::fillRecentMenu(QMenu& menu) {
    menu.clear();
    for (const QString& path : RecentFiles::paths())
        menu.addAction(QString(path).replace('&', "&&"), this, [this, path] { openPath(path); });
    menu.addSeparator();
    menu.addAction("&Clear the list", &recent_, &RecentFiles::clear)
        ->setEnabled(!RecentFiles::paths().isEmpty());
}

void FileActions::serve(StartPage& start) {
    const auto showState = [this, &start] {
        start.showRecentFiles(RecentFiles::paths());
        start.showRecovery(saving_.recovery().offer());
    };
    showState();
    connect(&recent_, &RecentFiles::changed, &start, showState);
    connect(&saving_.recovery(), &Recovery::offerChanged, &start, showState);
    connect(&start, &StartPage::openRequested, this, &FileActions::askToOpen);
    connect(&start, &StartPage::sampleRequested, this, &FileActions::openSample);
    connect(&start, &StartPage::fileRequested, this, &FileActions::openPath);
    connect(&start, &StartPage::recoveryRequested, this, &FileActions::recover);
    connect(&start, &StartPage::recoveryDeclined, this, [this] {
        reading_.cancel();
        saving_.recovery().dropOffer();
    });
}

void FileActions::bringIn(const QString& title, const Reader& read, bool asksFirst) {
    const auto start = [this, title, read] {
        reading_.start(title, read, [this, revision = saving_.revision()](const Arrival& arrival) {
            // The user may have gone on working meanwhile.
            if (arrival.study && revision != saving_.revision())
                saving_.confirmLeaving([this, arrival] { receive(arrival); });
            else
                receive(arrival);
        });
    };
    if (asksFirst)
        saving_.confirmLeaving(start);
    else
        start();
}

void FileActions::receive(const Arrival& arrival) {
    if (arrival.study)
        study_.open(*arrival.study);
    if (arrival.finish)
        arrival.finish();
}

void FileActions::askToOpen() {
    const QString filter =
        "Projects and t" + tableFileFilter.sliced(1).replace("(*.csv", "(*." + projectSuffix + " *.csv");
    askForFileToOpen(&window_, "Open", filter, [this](const QString& path) { openPath(path); });
}

void FileActions::openPath(const QString& path) {
    // A project whose first bytes are damaged is still no table.
    if (!isProjectFile(path) && QFileInfo(path).suffix() != projectSuffix) {
        readTable(path, {}, Purpose::NewStudy);
        return;
    }
    bringIn("Opening " + QFileInfo(path).fileName(), [this, path](const Job& job) {
        const FileStamp stamp = FileStamp::of(path);
        return Arrival{loadProject(path, job), [this, path, stamp] {
                           saving_.noteOpened(path, stamp);
                           recent_.add(path);
                       }};
    });
}

FileActions::Arrival FileActions::newStudyOf(const StudyData& data) {
    return {Study::of(data), [this, path = data.source.path] { recent_.add(path); }};
}

FileActions::Arrival FileActions::refreshOf(const RefreshedStudy& refreshed, bool isSameFile) {
    const auto finish = [this, refreshed, isSameFile] {
        if (isSameFile)
            study_.changeData(refreshed.study, "new reading of the file");
        else
            saving_.markModified();
        if (const QString changes = inWords(refreshed.changes, study_.decision().wording); !changes.isEmpty())
            Q_EMIT warned(changes);
    };
    return {isSameFile ? std::nullopt : std::optional(refreshed.study), finish};
}

bool FileActions::isOpenFile(const QString& path) const {
    return QFileInfo(path).absoluteFilePath() == study_.data().source.path;
}

bool FileActions::losesWork(const QString& path, Purpose purpose) const {
    return purpose == Purpose::NewStudy || (!isOpenFile(path) && !study_.runs().listed().empty());
}

void FileActions::readTable(const QString& path, const ImportOptions& options, Purpose purpose) {
    const bool keepsSettings = purpose == Purpose::SameSettings;
    const auto ask = [this, path, options, purpose] { askHowToRead(path, options, purpose); };
    const auto read = [this, path, options, keepsSettings, ask, isSameFile = isOpenFile(path),
                       before = study_.study()](const Job& job) -> Arrival {
        try {
            if (!keepsSettings)
                return newStudyOf(StudyData::read(path, options, job));
            return refreshOf(refreshStudy(before, path, options, job), isSameFile);
        } catch (const AmbiguousFile&) {
            return {std::nullopt, ask};
        } catch (const DataError& error) {
            if (!QFileInfo(path).isFile() || !QFileInfo(path).isReadable())
                throw;
            return {std::nullopt,
                    [this, ask, message = error.message()] { Q_EMIT unreadable(message, ask); }};
        }
    };
    bringIn("Reading " + QFileInfo(path).fileName(), read, losesWork(path, purpose));
}

void FileActions::askHowToRead(const QString& path, const ImportOptions& options, Purpose purpose) {
    auto* dialog = new ImportDialog(path, options, &window_);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setSeal(sealOf(path, study_));
    connect(dialog, &QDialog::accepted, this, [this, dialog, path, purpose] {
        const ImportResult& read = dialog->imported();
        useReading({read.table, {QFileInfo(path).absoluteFilePath(), dialog->options(), read.report}},
                   purpose);
    });
    dialog->open();
}

void FileActions::useReading(const StudyData& read, Purpose purpose) {
    const bool isSameFile = isOpenFile(read.source.path);
    // A look at the open file's options that changes nothing keeps the results.
    if (purpose == Purpose::SameSettings && isSameFile && read.source.options == study_.data().source.options)
        return;
    const auto open = [this, read, purpose, isSameFile, before = study_.study()](const Job& job) {
        return purpose == Purpose::NewStudy ? newStudyOf(read)
                                            : refreshOf(refreshStudy(before, read, job), isSameFile);
    };
    bringIn("Opening " + read.name(), open, losesWork(read.source.path, purpose));
}

void FileActions::showImportOptions() {
    const SourceFile& source = study_.data().source;
    if (!source.path.isEmpty())
        askHowToRead(source.path, source.options, Purpose::SameSettings);
}

void FileActions::openSample(const QString& key) {
    bringIn("Making the sample", [key](const Job&) { return Arrival{sampleNamed(key).study()}; });
}

void FileActions::askToRefresh() {
    askForFileToOpen(&window_, "Refresh from another file", tableFileFilter, [this](const QString& path) {
        readTable(path, study_.data().source.options, Purpose::SameSettings);
    });
}

void FileActions::askForSecondFile(SecondFileUse use) {
    askForFileToOpen(&window_, "Open the second file", tableFileFilter,
                     [this, use](const QString& path) { addSecondFile(path, use, OnChanges::Refuse); });
}

void FileActions::askToAccept(const RefusedChanges& refused, const std::function<void()>& accept) {
    constexpr qsizetype mostShown = 6;
    const QStringList lines = inWords(refused, study_.decision().wording).split('\n');
    askBeforeLoss(&window_, "The second file differs", lines.front(), lines.mid(1, mostShown).join("\n\n"),
                  {{.text = "Use it as it is", .act = accept, .losesSomething = true}});
}

void FileActions::addSecondFile(const QString& path, SecondFileUse use, OnChanges onChanges) {
    const auto read = [data = study_.data(), path, use, onChanges](const Job& job) {
        return unlessRefused([&] { return data.withSecondFile(path, use, job, onChanges); });
    };
    reading_.start("Reading " + QFileInfo(path).fileName(), read, [this, path, use](const auto& result) {
        if (const auto* refused = std::get_if<RefusedChanges>(&result))
            askToAccept(*refused, [this, path, use] { addSecondFile(path, use, OnChanges::Accept); });
        else
            study_.changeData(study_.study().withData(std::get<StudyData>(result)),
                              "adding of a second file");
    });
}

void FileActions::removeSecondFile() {
    reading_.start(
        "Removing the second file", [data = study_.data()](const Job&) { return data.withoutSecondFile(); },
        [this](const StudyData& data) {
            study_.changeData(study_.study().withData(data), "removal of the second file");
        });
}

void FileActions::recover() {
    bringIn("Recovering", [this, read = saving_.recovery().offerReader()](const Job& job) {
        return Arrival{read(job), [this] {
                           saving_.recovery().adoptOffer();
                           saving_.markModified();
                       }};
    });
}

} // namespace claimlens
