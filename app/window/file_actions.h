#pragma once

#include "app/study/open_study.h"

class QMenu;

namespace claimlens {

/// Brings files into the open study, in the background. If one fails, the open work stays as it was.
class FileActions : public QObject {
    Q_OBJECT

public:
    FileActions(OpenStudy& study, QWidget& window);

    void addActions(QMenu& menu);

    void askToOpen();
    void openPath(const QString& path);
    void openSample();
    void askForSecondFile(SecondFileUse use);
    void showImportOptions();

Q_SIGNALS:
    void failed(const QString& message);

private:
    OpenStudy& study_;
    QWidget& window_;
    JobSlot reading_;
};

} // namespace claimlens
