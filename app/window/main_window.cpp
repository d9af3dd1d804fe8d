#include "app/window/main_window.h"

#include "app/figures/table_exports.h"
#include "app/help/help_actions.h"
#include "app/pages/claims/claims_page.h"
#include "app/pages/data/data_page.h"
#include "app/pages/decide/decide_page.h"
#include "app/pages/learn/learn_page.h"
#include "app/pages/models/models_page.h"
#include "app/pages/setup/setup_page.h"
#include "app/pages/start/start_page.h"
#include "app/window/job_status.h"
#include "app/window/notes_window.h"
#include "app/window/page_rail.h"
#include "app/window/window_layout.h"
#include "engine/core/text.h"
#include "widgets/charts/chart_menu_button.h"
#include "widgets/kit/panels.h"
#include "widgets/kit/view_memory.h"

#include <QApplication>
#include <QDialog>
#include <QDropEvent>
#include <QMenuBar>
#include <QMimeData>
#include <QSlider>
#include <QStackedWidget>
#include <QStatusBar>

namespace claimlens {
namespace {

QString droppedPath(const QDropEvent& event) {
    return event.mimeData()->urls().value(0).toLocalFile();
}

} // namespace

MainWindow::MainWindow() : rail_(new PageRail), pages_(new QStackedWidget), problem_(new Banner("Problem")) {
    setWindowTitle("ClaimLens");
    setWindowIcon(QIcon(":/icons/claimlens.svg"));
    setAcceptDrops(true);
    // Export buttons on any page find it here, so as never to write over its files.
    study_.setParent(this);
    addServices();
    resize(1280, 720);
    setCentralWidget(widgetOf(makeRow({rail_, {makeColumn({problem_, {pages_, 1}}, 0), 1}}, 0)));
    statusBar()->setSizeGripEnabled(false);
    statusBar()->addPermanentWidget(makeJobStatus(*study_.jobs()));
    addPages();
    addMenus();
    showPage(PageId::Start);
    new WindowLayout(this);
    // It may have been closed during a presentation.
    setWindowState(windowState() & ~Qt::WindowFullScreen);
    setFocus();

    connect(rail_, &PageRail::chosen, this, &MainWindow::showPage);
    connect(&appearance_, &Appearance::presentingChanged, this, [this](bool on) {
        rail_->setHidden(on);
        showPage(currentPage());
    });
    connect(&files_, &FileActions::failed, this, &MainWindow::showProblem);
    connect(&files_, &FileActions::noted, this, &MainWindow::showNote);
    connect(&files_, &FileActions::unreadable, this,
            [this](const QString& message, const std::function<void()>& ask) {
                problem_->showMessage(Banner::Kind::Error, message, "Say how to read it…", ask);
            });
    connect(&files_, &FileActions::warned, this, [this](const QString& message) {
        problem_->showMessage(Banner::Kind::Warning, message, "Dismiss", [this] { problem_->clear(); });
    });
    connect(&handOver_, &HandOverActions::failed, this, &MainWindow::showProblem);
    connect(&handOver_, &HandOverActions::noted, this, &MainWindow::showNote);
    connect(&study_, &OpenStudy::failed, this, &MainWindow::showProblem);
    connect(&study_, &OpenStudy::settingsChanged, problem_, &Banner::clear);
    connect(&study_, &OpenStudy::opened, this,
            [this] { showPage(study_.results().isEmpty() ? PageId::Data : PageId::Decide); });
}

void MainWindow::addServices() {
    auto* memory = new ViewMemory(this);
    connect(&study_, &OpenStudy::replaced, memory, [this, memory] { memory->replace(study_.study().views); });
    connect(memory, &ViewMemory::edited, this, [this, memory](ViewMemory::Effort effort) {
        // A lesson's figure may be edited with no study open, and there is then nothing to save.
        const bool isWork = effort == ViewMemory::Effort::Work && study_.hasData();
        const QSignalBlocker quiet(isWork ? nullptr : &study_);
        study_.setViews(memory->views());
    });
    const auto* tables = new TableExports(study_, this);
    connect(tables, &TableOutlet::noted, this, &MainWindow::showNote);
    connect(tables, &TableOutlet::failed, this, &MainWindow::showProblem);
}

MainWindow::~MainWindow() {
    // A field commits as it loses the focus, which must not happen inside its dialog's destructor.
    for (QDialog* dialog : findChildren<QDialog*>())
        dialog->hide();
    // The pages and the status bar refer to the study, so they go first.
    delete takeCentralWidget();
    setStatusBar(nullptr);
    study_.jobs()->disconnect();
}

void MainWindow::addPages() {
    auto* start = new StartPage;
    auto* table = new DataPage(study_);
    setup_ = new SetupPage(study_);
    auto* decide = new DecidePage(study_);
    auto* claims = new ClaimsPage(study_);
    auto* models = new ModelsPage(study_);
    auto* learn = new LearnPage;
    for (Page* page : std::initializer_list<Page*>{start, table, setup_, decide, models, claims, learn}) {
        pages_->addWidget(page);
        connect(page, &Page::pageRequested, this, &MainWindow::showPage);
        connect(page, &Page::trainingRequested, setup_, &SetupPage::train);
        connect(page, &Page::failed, this, &MainWindow::showProblem);
        connect(page, &Page::noted, this, &MainWindow::showNote);
    }
    files_.serve(*start);
    followWording(study_, start, [start](const Wording& wording) { start->showWording(wording); });
    connect(table, &DataPage::importOptionsRequested, &files_, &FileActions::showImportOptions);
    connect(setup_, &SetupPage::secondFileRequested, &files_, &FileActions::askForSecondFile);
    connect(setup_, &SetupPage::secondFileRemovalRequested, &files_, &FileActions::removeSecondFile);
    connect(setup_, &SetupPage::dateStepRequested, this, [this, table] {
        showPage(PageId::Data);
        table->beginDateStep();
    });
    connect(decide, &DecidePage::claimsRequested, this,
            [this, claims](std::size_t model, const ClaimFilter& filter) {
                showPage(PageId::Claims);
                claims->showClaims(model, filter);
            });
}

void MainWindow::addMenus() {
    QMenu* file = menuBar()->addMenu("&File");
    files_.addActions(*file);
    file->addSeparator();
    file->addAction("&Edit and export the figure…", QKeySequence("Ctrl+E"), this,
                    [this] { withChartOnScreen(&ChartMenuButton::edit); });
    file->addSeparator();
    file->addAction("&Quit", QKeySequence("Ctrl+Q"), this, &QWidget::close);

    QMenu* edit = menuBar()->addMenu("&Edit");
    edit->addAction(study_.undoStack()->createUndoAction(this, "&Undo"));
    edit->actions().back()->setShortcuts(QKeySequence::Undo);
    edit->addAction(study_.undoStack()->createRedoAction(this, "&Redo"));
    edit->actions().back()->setShortcuts({QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")});
    edit->addSeparator();
    edit->addAction("Copy the &figure", QKeySequence("Ctrl+Shift+C"), this,
                    [this] { withChartOnScreen(&ChartMenuButton::copy); });
    edit->addAction("Copy or export the &table…", QKeySequence("Ctrl+Shift+T"), this, [this] {
        if (!showNearestTableMenu(focusOnPage()))
            showNote("This page shows no table.");
    });

    QMenu* studyMenu = menuBar()->addMenu("&Study");
    QAction* train = studyMenu->addAction("&Train", QKeySequence("Ctrl+T"), this, [this] {
        if (setup_->train())
            showPage(PageId::Decide);
    });
    QAction* notes = studyMenu->addAction("&Notes…", QKeySequence("Ctrl+Shift+M"),
                                          new NotesWindow(study_, this), &NotesWindow::bringUp);
    for (QAction* action : {train, notes}) {
        action->setEnabled(false);
        connect(&study_, &OpenStudy::opened, action, [action] { action->setEnabled(true); });
    }
    handOver_.addActions(*studyMenu);
    menuBar()->setCornerWidget(handOver_.makeReportButton());

    QMenu* view = menuBar()->addMenu("&View");
    for (int page = 0; page < PageRail::titles().size(); ++page)
        view->addAction(PageRail::titles()[page], QKeySequence(QString("Ctrl+%1").arg(page + 1)), this,
                        [this, page] { showPage(static_cast<PageId>(page)); });
    followWording(study_, this,
                  [this, list = view->actions()[static_cast<int>(PageId::Claims)]](const Wording& wording) {
                      list->setText(capitalised(wording.rows).replace('&', "&&"));
                      rail_->nameRows(capitalised(wording.rows));
                  });
    view->addSeparator();
    appearance_.addActions(*view);

    addHelpActions(*menuBar()->addMenu("&Help"), *this, [this] { return currentPage(); });
}

void MainWindow::showPage(PageId page) {
    pages_->setCurrentIndex(static_cast<int>(page));
    rail_->showCurrent(page);
    if (!appearance_.isPresenting())
        return;
    // So that the arrow keys move it.
    const QList<QSlider*> sliders = pages_->currentWidget()->findChildren<QSlider*>();
    if (const auto shown = std::ranges::find_if(sliders, &QWidget::isVisible); shown != sliders.end())
        (*shown)->setFocus();
}

PageId MainWindow::currentPage() const {
    return static_cast<PageId>(pages_->currentIndex());
}

void MainWindow::showNote(const QString& message) {
    statusBar()->showMessage(message, 8000);
}

void MainWindow::showProblem(const QString& message) {
    problem_->showMessage(Banner::Kind::Error, message, "Dismiss", [this] { problem_->clear(); });
}

const QWidget* MainWindow::focusOnPage() const {
    return pages_->isAncestorOf(focusWidget()) ? focusWidget() : pages_;
}

void MainWindow::withChartOnScreen(void (ChartMenuButton::*action)()) {
    // The chart nearest to the keyboard's focus, or else the first.
    ChartMenuButton* button = ChartMenuButton::nearest(focusOnPage());
    if (button)
        (button->*action)();
    else
        showNote("This page shows no figure.");
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!droppedPath(*event).isEmpty())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    files_.openPath(droppedPath(*event));
}

} // namespace claimlens
