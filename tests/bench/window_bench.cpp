// Times the real window on a generated claims table: each slider frame, and the longest that any action holds
// the window's thread. Given a project of such a table, it times only the slider. scripts/bench-window runs
// it.

#include "app/pages/common/table_browser.h"
#include "engine/core/text.h"
#include "engine/table/table_writer.h"
#include "tests/support/studies.h"
#include "tests/support/test_files.h"
#include "tests/support/window/window_driver.h"
#include "widgets/charts/chart_view.h"
#include "widgets/decision/matrix_view.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QHeaderView>
#include <QScrollBar>
#include <QSlider>
#include <QThreadPool>

using namespace claimlens;
using namespace claimlens::testing;

namespace {

double millisecondsOf(const QElapsedTimer& timer) {
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

/// Whatever the window's thread does, it does in answer to an event.
class TimedApplication : public QApplication {
public:
    using QApplication::QApplication;

    bool notify(QObject* receiver, QEvent* event) override {
        if (QThread::currentThread() != thread() || isTiming_)
            return QApplication::notify(receiver, event);
        isTiming_ = true;
        QElapsedTimer timer;
        timer.start();
        const bool handled = QApplication::notify(receiver, event);
        longestHold_ = std::max(longestHold_, millisecondsOf(timer));
        isTiming_ = false;
        return handled;
    }

    double takeLongestHold() { return std::exchange(longestHold_, 0); }

private:
    bool isTiming_ = false;
    double longestHold_ = 0;
};

class WindowBench {
public:
    WindowBench(TimedApplication& application, QString path)
        : application_(application), path_(std::move(path)) {}

    void run() {
        if (path_.endsWith(".claimlens")) {
            ui_.open(path_);
        } else {
            out_ << "| Action | Longest hold, ms | Until all is done, s |\n|---|--:|--:|\n";
            timeData();
            timeExplore();
            timeSteps();
            timeTraining();
            timeResults();
            timeModels();
            timeRuns();
            timeHandOver();
            timeFiles();
        }
        out_ << "\n| Slider move on " << formatCount(ui_.study().results().rows().size())
             << " validation claims, repaint included | Median, ms | Slowest, ms |\n|---|--:|--:|\n";
        timeSlider();
    }

private:
    static void waitUntil(const std::function<bool()>& isDone) {
        if (!QTest::qWaitFor(isDone, 60'000))
            qFatal("A step was not taken");
    }

    void settle() {
        do
            QTest::qWait(200);
        while (QThreadPool::globalInstance()->activeThreadCount() > 0);
        QTest::qWait(100);
    }

    void time(const QString& action, const std::function<void()>& perform) {
        application_.takeLongestHold();
        QElapsedTimer timer;
        timer.start();
        perform();
        static_cast<void>(QTest::qWaitFor(
            [] { return QThreadPool::globalInstance()->activeThreadCount() == 0; }, 3'600'000));
        ui_.waitUntilIdle();
        const double seconds = millisecondsOf(timer) / 1000;
        settle();
        out_ << "| " << action << " | " << formatFixed(application_.takeLongestHold(), 0) << " | "
             << formatFixed(seconds, 1) << " |" << Qt::endl;
    }

    void sortBy(int column) {
        const QHeaderView* header = ui_.find<TableBrowser>()->horizontalHeader();
        QTest::mouseClick(header->viewport(), Qt::LeftButton, {},
                          QPoint(header->sectionViewportPosition(column) + 20, 8));
    }

    QString regionsFile() {
        QString text = "region,garages\n";
        for (const QString& region : ui_.study().data().table.column("region").levels())
            text += QString("%1,%2\n").arg(region).arg(text.size());
        return writeScratchFile("regions.csv", text.toUtf8());
    }

    /// The first claims, each with another premium, so that they are new to the study.
    QString laterFile() {
        constexpr std::size_t mostClaims = 100'000;
        const Table& table = ui_.study().data().table;
        const std::size_t index = table.indexOf("premium");
        std::vector<double> premiums(table.column(index).numbers().begin(),
                                     table.column(index).numbers().end());
        std::ranges::reverse(premiums);
        QString path = scratchPath("later.csv");
        writeTable(path, table.withColumn(index, Column::ofNumbers("premium", premiums)),
                   allRows(std::min(mostClaims, table.rowCount())));
        return path;
    }

    void timeData() {
        time("Open", [&] { ui_.open(path_); });
        time("Scroll", [&] {
            for (const Qt::Key key : {Qt::Key_End, Qt::Key_PageUp, Qt::Key_Home})
                QTest::keyClick(ui_.find<TableBrowser>()->verticalScrollBar(), key);
        });
        time("Sort", [&] { sortBy(2); });
        time("Change a type", [&] {
            ui_.clickCell(ui_.find<QTableView>("Columns"), 12, 0);
            ui_.choose("Type", "Category");
        });
        time("Undo", [&] { ui_.press("Ctrl+Z"); });
        time("Change the outcome", [&] {
            ui_.goTo("Setup");
            ui_.choose("Outcome column", "reported_amount");
        });
        ui_.choose("Outcome column", "review");
        settle();
        time("Change the split", [&] { ui_.choose("split.method", "Every fourth row validates"); });
    }

    void timeExplore() {
        const auto chooseMiddleOf = [&](const QString& name) {
            auto* chart = ui_.find<ChartView>(name);
            const QPoint reach(chart->width() / 5, chart->height() / 5);
            QTest::mousePress(chart, Qt::LeftButton, {}, chart->rect().center() - reach);
            QTest::mouseMove(chart, chart->rect().center() + reach);
            QTest::mouseRelease(chart, Qt::LeftButton, {}, chart->rect().center() + reach);
            ui_.find("Rows behind the chart");
        };
        ui_.goTo("Data");
        settle();
        time("Explore: the first view", [&] {
            ui_.clickTab("Explore");
            ui_.find("Driver chart");
        });
        time("Explore: brush bars", [&] { chooseMiddleOf("Driver chart"); });
        for (const char* tab : {"Two columns", "Numbers", "Over time", "Oddities", "Correlations"})
            time(QString("Explore: ") + tab, [&] { ui_.clickTab(tab); });
        time("Explore: a density", [&] {
            auto* map = ui_.find<ChartView>("Correlation map");
            QTest::mouseClick(map, Qt::LeftButton, {}, map->pixelOf({0, 1}));
            ui_.find("Pair chart");
        });
        time("Explore: brush the density", [&] { chooseMiddleOf("Pair chart"); });
        ui_.clickTab("Table");
    }

    void timeSteps() {
        const auto waitForSteps = [&](std::size_t count) {
            waitUntil([&] { return ui_.study().settings().steps.size() == count; });
        };
        ui_.goTo("Data");
        time("Steps: open the tab", [&] { ui_.clickTab("Steps"); });
        time("Steps: add a formula", [&] {
            ui_.click("Make a column");
            ui_.type("Formula", "reported_amount / premium ");
            waitForSteps(1);
        });
        time("Steps: add a filter", [&] {
            ui_.click("Add a step");
            ui_.click("Keep or drop rows");
            ui_.choose("Column 1", "driver_age");
            ui_.choose("Test 1", "is above");
            ui_.type("Value 1", "25");
            waitForSteps(2);
        });
        time("Steps: add a join", [&] {
            ui_.click("Add a step");
            ui_.click("Join a table");
            ui_.click("Choose a file…");
            ui_.answerFilePrompt(regionsFile());
            waitUntil([&] { return ui_.text("Step effect").contains("rows match"); });
            ui_.click("Add the step");
            waitForSteps(3);
        });
        time("Steps: add a history", [&] {
            ui_.click("Add a step");
            ui_.click("Look at history");
            ui_.choose("Time", "tenure_months");
            ui_.toggle("With the same", "vehicle_value");
            ui_.click("Add the step");
            waitForSteps(4);
        });
        time("Steps: undo all four", [&] {
            ui_.window().setFocus();
            for (int step = 0; step < 4; ++step)
                ui_.press("Ctrl+Z");
        });
    }

    void timeTraining() {
        // Cancel is timed at several moments, so that it meets each kind of work.
        for (const char* alone : {"tree", "forest", "knn", "logistic", "boost"}) {
            double slowest = 0;
            ui_.study().editSettings(
                [&](StudySettings& settings) { settings.skippedModels = modelsOtherThan({alone}); });
            ui_.waitUntilIdle();
            for (const int wait : {30, 150, 300, 600, 1000, 2500}) {
                ui_.study().train();
                QTest::qWait(wait);
                // Once it has finished, the workers are busy with other things.
                if (!ui_.study().isTraining()) {
                    settle();
                    continue;
                }
                QElapsedTimer timer;
                timer.start();
                ui_.study().jobs()->cancelAll();
                while (QThreadPool::globalInstance()->activeThreadCount() > 0)
                    QThread::msleep(1);
                slowest = std::max(slowest, millisecondsOf(timer));
                settle();
            }
            out_ << "| Cancel " << alone << ", until the workers stop, at its slowest | | "
                 << formatFixed(slowest / 1000, 2) << " |" << Qt::endl;
        }
        ui_.study().editSettings([](StudySettings& settings) { settings.skippedModels.clear(); });
        time("Train every model", [&] { ui_.train(); });
    }

    void timeResults() {
        for (const char* tab : {"Cost", "Precision", "Gain", "Scores", "Cut-off", "Team", "ROC", "Rates",
                                "Baselines", "Groups", "AUC tests", "Models"})
            time(QString("Decide: ") + tab, [&] { ui_.clickTab(tab); });
        time("Export ROC as PNG", [&] {
            ui_.press("Ctrl+E");
            ui_.type("File", scratchPath("roc.png"));
        });
        time("List a cell's claims", [&] {
            auto* matrices = ui_.find<MatrixView>();
            QTest::mouseClick(matrices, Qt::LeftButton, {}, matrices->areaOf({1, 0, 0}).center());
        });
        time("Sort the claims", [&] { sortBy(1); });
        time("Explain a claim", [&] { ui_.clickCell(ui_.find<TableBrowser>(), 3, 0); });
        time("Export the list", [&] {
            ui_.click("Export the list…");
            ui_.answerFilePrompt(scratchPath("list.csv"));
        });
        for (const char* page : {"Start", "Data", "Setup", "Models", "Learn", "Decide"})
            time(QString("Switch to ") + page, [&] { ui_.goTo(page); });
    }

    void timeModels() {
        ui_.goTo("Models");
        for (const char* model : {"Forest", "Boosting"}) {
            ui_.clickTab(model);
            settle();
            for (const char* view : {"Contributions", "Partial dependence", "Importance"})
                time(QString("%1: %2").arg(model, view), [&] { ui_.clickTab(view); });
        }
    }

    void timeRuns() {
        const RunNumber ofEveryModel = ui_.study().runs().current;
        ui_.study().editSettings(
            [](StudySettings& settings) { settings.skippedModels = modelsOtherThan({"logistic"}); });
        ui_.train();
        settle();
        time("Runs: open the tab", [&] { ui_.clickTab("Runs"); });
        time("Runs: tick a model of each",
             [&] { ui_.study().tick(inEveryRun("logistic", ui_.study().runs())); });
        ui_.study().tick({});
        time("Runs: restore an earlier one", [&] { ui_.study().restoreRun(ofEveryModel); });
        ui_.clickTab("Models");
    }

    void timeHandOver() {
        const QString later = laterFile();
        time("Score up to 100,000 claims into a workbook", [&] {
            ui_.press("Ctrl+Shift+N");
            ui_.choose("Model to score with", "Boosting");
            ui_.type("New claims", later);
        });
        time("List them", [&] { ui_.click("See the claims"); });
        time("Check them against outcomes", [&] {
            ui_.press("Ctrl+Shift+A");
            ui_.answerFilePrompt(later);
        });
        ui_.click("Close");
        time("Export a model file", [&] {
            ui_.press("Ctrl+Shift+E");
            ui_.click("Export…");
            ui_.answerFilePrompt(scratchPath("model.claimmodel"));
        });
        time("Write the report", [&] {
            ui_.press("Ctrl+P");
            ui_.answerFilePrompt(scratchPath("report.pdf"));
        });
        ui_.goTo("Decide");
    }

    void timeFiles() {
        time("Dark theme", [&] { ui_.press("Ctrl+Shift+D"); });
        time("Light theme", [&] { ui_.press("Ctrl+Shift+D"); });
        time("Save", [&] {
            ui_.press("Ctrl+S");
            ui_.answerFilePrompt(scratchPath("study.claimlens"));
        });
        time("Reopen", [&] { ui_.open(scratchPath("study.claimlens")); });
    }

    void timeSlides(const QString& what) {
        settle();
        auto* slider = ui_.find<QSlider>("Cost ratio");
        std::vector<double> frames;
        for (int move = 0; move < 60; ++move) {
            QElapsedTimer timer;
            timer.start();
            QTest::keyClick(slider, move < 30 ? Qt::Key_Right : Qt::Key_Left);
            // Once for the layout, and once for the repaint that it asks for.
            QApplication::processEvents();
            QApplication::processEvents();
            frames.push_back(millisecondsOf(timer));
        }
        std::ranges::sort(frames);
        out_ << "| " << what << " | " << formatFixed(frames[frames.size() / 2], 1) << " | "
             << formatFixed(frames.back(), 1) << " |" << Qt::endl;
    }

    void timeSlider() {
        for (const char* tab : {"Cost", "Precision", "Gain", "Scores", "Team", "ROC"}) {
            ui_.clickTab(tab);
            timeSlides(QString("Fixed costs, %1 chart").arg(tab));
        }
        ui_.type("Capacity", "5%");
        timeSlides("Fixed costs and a capacity");
        ui_.type("Missed claim", "40% of reported_amount");
        for (const char* capacity : {"5%", ""}) {
            ui_.type("Capacity", capacity);
            for (const char* tab : {"ROC", "Cost", "Team"}) {
                ui_.clickTab(tab);
                timeSlides(
                    QString("Per-claim costs%1, %2 chart").arg(*capacity != 0 ? " and a capacity" : "", tab));
            }
        }
    }

    TimedApplication& application_;
    QString path_;
    WindowDriver ui_;
    QTextStream out_{stdout};
};

} // namespace

int main(int argc, char** argv) {
    TimedApplication application(argc, argv);
    if (argc != 2)
        qFatal("Usage: bench_window CLAIMS.csv");
    WindowBench(application, QApplication::arguments().at(1)).run();
}
