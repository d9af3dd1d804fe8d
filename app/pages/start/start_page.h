#pragma once

#include "app/pages/common/page.h"

class QLabel;

namespace claimlens {

class Card;

class StartPage : public Page {
    Q_OBJECT

public:
    StartPage();

    void showWording(const Wording& wording);
    void showRecentFiles(const QStringList& paths);
    /// Empty if there is nothing to recover.
    void showRecovery(const QString& offer);

Q_SIGNALS:
    void openRequested();
    void sampleRequested(const QString& key);
    void fileRequested(const QString& path);
    void recoveryRequested();
    void recoveryDeclined();

private:
    Banner* recovery_;
    Card* recent_;
    QLabel* purpose_;
    QWidget* recentList_ = nullptr;
};

} // namespace claimlens
