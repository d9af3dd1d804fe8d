#pragma once

#include "app/study/open_study.h"

#include <QThreadPool>
#include <QTimer>

namespace claimlens {

/// Keeps a copy of unsaved work in the user's own data folder, and finds the copies that a crash left behind.
class Recovery : public QObject {
    Q_OBJECT

public:
    /// The preference that can name another folder for the copies.
    static constexpr const char* folderKey = "files/recovery";

    explicit Recovery(OpenStudy& study);
    /// Removes this window's copy. Those of other windows, and those not yet recovered, stay.
    ~Recovery() override;

    /// Copies the study shortly, in the background.
    void keep();
    void forget();

    /// The latest work that was left behind, in a sentence. Empty if there is none.
    QString offer() const;
    /// Reads the offered work, on any thread.
    std::function<Study(const JobControl&)> offerReader() const;
    /// Once the offered work is open, its copy becomes this window's.
    void adoptOffer();
    void dropOffer();

Q_SIGNALS:
    void offerChanged();
    void failed(const QString& message);

private:
    class Copy;
    void copyNow();
    void remove(std::shared_ptr<Copy> copy);

    OpenStudy& study_;
    QString folder_;
    std::shared_ptr<Copy> own_;
    /// The latest last.
    std::vector<std::shared_ptr<Copy>> leftBehind_;
    QTimer delay_;
    /// One thread, so that writes and removals keep their order.
    QThreadPool writer_;
};

} // namespace claimlens
