#pragma once

#include "app/study/file_stamp.h"
#include "app/study/recovery.h"

#include <mutex>

class QMenu;

namespace claimlens {

/// Sees that work is not lost: saving, the title's mark, the prompt before it is left, and its recovery copy.
class SaveActions : public QObject {
    Q_OBJECT

public:
    SaveActions(OpenStudy& study, QWidget& window);

    void addActions(QMenu& menu);
    Recovery& recovery() { return recovery_; }

    /// The project that the study was just opened from, and its stamp from before it was read.
    void noteOpened(const QString& path, const FileStamp& stamp);
    void markModified();
    /// Changes with each change of the study.
    std::uint64_t revision() const { return revision_; }

    /// Runs `leave` at once if nothing is unsaved, and otherwise once the user has saved or given it up.
    void confirmLeaving(const std::function<void()>& leave);

Q_SIGNALS:
    void saved(const QString& path);
    void failed(const QString& message);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    enum class Replacing : std::uint8_t { OnlyWhatWasSeen, Anything };

    void setPath(const QString& path);
    void save(const std::function<void()>& then);
    void saveAs(const std::function<void()>& then);
    void write(const QString& path, Replacing replacing, const std::function<void()>& then);
    void askAboutChangedFile(const std::function<void()>& then);
    void markSaved();
    QString name() const;

    OpenStudy& study_;
    QWidget& window_;
    QString path_;
    std::uint64_t revision_ = 0;
    std::uint64_t openings_ = 0;
    bool mayClose_ = false;
    Recovery recovery_;
    /// A save that was replaced must not finish after the one that replaced it.
    std::shared_ptr<std::mutex> oneAtATime_ = std::make_shared<std::mutex>();
    /// The project as it was last read or written here. Only a save, in its turn, looks inside.
    std::shared_ptr<FileStamp> seen_ = std::make_shared<FileStamp>();
    JobSlot saving_;
};

} // namespace claimlens
