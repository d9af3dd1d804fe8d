#pragma once

#include "app/study/open_study.h"

class QMenu;

namespace claimlens {

/// What leaves the window: scores for new claims, the report, and the command that repeats the study.
class HandOverActions : public QObject {
    Q_OBJECT

public:
    HandOverActions(OpenStudy& study, QWidget& window);

    void addActions(QMenu& menu);
    /// A button that writes the PDF report.
    QWidget* makeReportButton();

Q_SIGNALS:
    void failed(const QString& message);
    void noted(const QString& message);

private:
    void askForReport();
    void writeReport(const QString& path);
    void copyCommand();

    OpenStudy& study_;
    QWidget& window_;
    QAction* report_ = nullptr;
    QAction* withClaims_ = nullptr;
    JobSlot reporting_;
};

} // namespace claimlens
