#pragma once

#include "app/pages/common/page.h"
#include "app/study/open_study.h"
#include "app/window/appearance.h"
#include "app/window/file_actions.h"
#include "app/window/hand_over_actions.h"

#include <QMainWindow>

class QStackedWidget;

namespace claimlens {

class ChartMenuButton;
class PageRail;
class SetupPage;

/// The frame: menus, the rail, the pages and the status bar. The pages and the open study do the work.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    OpenStudy& study() { return study_; }
    FileActions& files() { return files_; }
    void showPage(PageId page);
    PageId currentPage() const;

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    /// What the views find above them: their memory, and the way out for tables.
    void addServices();
    void addPages();
    void addMenus();
    void showNote(const QString& message);
    void showProblem(const QString& message);
    const QWidget* focusOnPage() const;
    void withChartOnScreen(void (ChartMenuButton::*action)());

    Appearance appearance_{*this};
    OpenStudy study_;
    FileActions files_{study_, *this};
    HandOverActions handOver_{study_, *this};
    PageRail* rail_;
    QStackedWidget* pages_;
    SetupPage* setup_ = nullptr;
    Banner* problem_;
};

} // namespace claimlens
