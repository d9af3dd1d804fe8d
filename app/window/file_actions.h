#pragma once

#include "app/window/recent_files.h"
#include "app/window/save_actions.h"

namespace claimlens {

class StartPage;
struct RefreshedStudy;

/// Brings files into the open study, in the background. If one fails, the open work stays as it was.
class FileActions : public QObject {
    Q_OBJECT

public:
    FileActions(OpenStudy& study, QWidget& window);

    void addActions(QMenu& menu);
    /// Keeps its recent files and its offer of recovery up to date, and answers its requests.
    void serve(StartPage& start);

    void askToOpen();
    /// A project or a table, told apart by content.
    void openPath(const QString& path);
    void openSample(const QString& key);
    void askToRefresh();
    void askForSecondFile(SecondFileUse use);
    void removeSecondFile();
    void showImportOptions();

Q_SIGNALS:
    void failed(const QString& message);
    /// A table could not be read, and `showOptions` lets the user say how it should be.
    void unreadable(const QString& message, const std::function<void()>& showOptions);
    void warned(const QString& message);
    void noted(const QString& message);

private:
    /// What becomes of the open study when a table is read.
    enum class Purpose : std::uint8_t { NewStudy, SameSettings };
    struct Arrival;
    using Reader = std::function<Arrival(const Job&)>;

    void bringIn(const QString& title, const Reader& read, bool asksFirst = true);
    void receive(const Arrival& arrival);
    /// Both run on a worker. A new reading of the same file is a step to undo, and another file a new study.
    Arrival newStudyOf(const StudyData& data);
    Arrival refreshOf(const RefreshedStudy& refreshed, bool isSameFile);
    bool isOpenFile(const QString& path) const;
    bool losesWork(const QString& path, Purpose purpose) const;
    void useReading(const StudyData& read, Purpose purpose);
    void addSecondFile(const QString& path, SecondFileUse use, OnChanges onChanges);
    void askToAccept(const RefusedChanges& refused, const std::function<void()>& accept);
    void readTable(const QString& path, const ImportOptions& options, Purpose purpose);
    void askHowToRead(const QString& path, const ImportOptions& options, Purpose purpose);
    void recover();
    void fillRecentMenu(QMenu& menu);

    OpenStudy& study_;
    QWidget& window_;
    SaveActions saving_;
    RecentFiles recent_;
    JobSlot reading_;
};

} // namespace claimlens
