#include "app/pages/data/steps/step_kinds.h"
#include "engine/project/project_file.h"
#include "engine/study/samples.h"
#include "tests/app/window/random_user.h"
#include "tests/support/checks.h"
#include "tests/support/test_files.h"
#include "tests/support/test_registry.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QDirIterator>
#include <QRegularExpression>
#include <QTabBar>
#include <QThreadPool>

using namespace claimlens;
using namespace claimlens::testing;

class RandomActionsTest : public QObject {
    Q_OBJECT

    /// A page, an editor or a dialog, and how to get there from a study that has just been opened.
    struct Scene {
        std::function<void()> enter;
        /// Null for the usual one.
        const Study* study = nullptr;
    };

    /// The tabs to choose in turn, each by its place.
    using Route = QStringList;

    static QList<QTabBar*> tabBarsOn(const QWidget& window) {
        QList<QTabBar*> bars = window.findChildren<QTabBar*>();
        bars.removeIf([&](const QTabBar* bar) { return !bar->isVisible() || bar->window() != &window; });
        return bars;
    }

    static void follow(const Route& route, const QWidget& window) {
        for (const QString& place : route)
            for (QTabBar* bar : tabBarsOn(window))
                for (int tab = 0; tab < bar->count(); ++tab)
                    if (RandomUser::placeOf(*bar, tab) == place)
                        bar->setCurrentIndex(tab);
    }

    /// To every tab that can be reached from here, and is not yet `known`.
    static std::vector<Route> routesFrom(const QWidget& window, QSet<QString>& known) {
        std::vector<Route> routes{{}};
        for (std::size_t next = 0; next < routes.size(); ++next) {
            follow(routes[next], window);
            // A page remembers its tabs, so a route names all those that are in front.
            Route here = routes[next];
            for (const QTabBar* bar : tabBarsOn(window))
                here << RandomUser::placeOf(*bar, bar->currentIndex());
            for (const QTabBar* bar : tabBarsOn(window)) {
                for (int tab = 0; tab < bar->count(); ++tab) {
                    const QString place = RandomUser::placeOf(*bar, tab);
                    if (!bar->isTabEnabled(tab) || !bar->isTabVisible(tab) || known.contains(place))
                        continue;
                    known << place;
                    routes.push_back(here + Route{place});
                }
            }
        }
        return routes;
    }

    /// Read from the sources, so that a new one cannot be forgotten here.
    static QStringList pagesEditorsAndDialogs() {
        const QRegularExpression declared(R"(class (\w+) : public (Page|ResultsPage|StepEditor|QDialog) )");
        QStringList names;
        for (QDirIterator files(sourcePath("app"), QDir::Files, QDirIterator::Subdirectories);
             files.hasNext();)
            for (const QRegularExpressionMatch& match :
                 declared.globalMatch(QString::fromUtf8(fileContents(files.next()))))
                names << match.captured(1);
        names.removeAll("ResultsPage");
        return names;
    }

    static void expectConsistent(OpenStudy& study) {
        QCOMPARE(study.comparison() == nullptr, study.results().isEmpty());
        if (!study.comparison())
            return;
        QVERIFY(study.results().plan->settings.outcome == study.settings().outcome);
        QVERIFY(study.comparison()->results().models == study.results().models);
        // Each move builds on the comparison before it, and must come to what a new one would.
        const Comparison afresh(study.results(), study.decision());
        for (std::size_t model = 0; model < afresh.standings().size(); ++model) {
            const Standing& standing = study.comparison()->standings()[model];
            QCOMPARE(standing.assessment.confusion.total(),
                     standing.rule ? study.results().plan->split.validation.size() : 0U);
            QVERIFY(standing.assessment.confusion == afresh.standings()[model].assessment.confusion);
        }
    }

    static void letWorkArrive() {
        QThreadPool::globalInstance()->waitForDone();
        QCoreApplication::processEvents();
    }

    static void windBackAndForth(WindowDriver& ui) {
        const QUndoStack& history = *ui.study().undoStack();
        ui.window().setFocus();
        const int steps = history.index();
        for (const auto& [keys, end] : {std::pair("Ctrl+Z", 0), std::pair("Ctrl+Shift+Z", steps)}) {
            for (int step = 0; step < steps && history.index() != end; ++step) {
                // A field would keep these keys for its own text.
                ui.window().setFocus();
                ui.press(keys);
                expectConsistent(ui.study());
            }
            QCOMPARE(history.index(), end);
        }
    }

    static QString fileWithNotes() {
        const QStringList words{"glass", "broken", "stolen", "night", "parked", "rear", "storm", "keys"};
        Random random(1);
        QString text = "note,amount,fraud\n";
        for (int row = 0; row < 200; ++row) {
            QStringList note;
            while (note.size() < 5)
                note << words[static_cast<qsizetype>(random.below(words.size()))];
            const bool isFraud = random.uniform() < (note.contains("stolen") ? 0.5 : 0.1);
            text +=
                QString("%1,%2,%3\n").arg(note.join(' ')).arg(random.below(900)).arg(isFraud ? "Yes" : "No");
        }
        return writeScratchFile("notes.csv", text.toUtf8());
    }

    /// Afresh, since the user may have written over any of them.
    QStringList layOutFiles() const {
        QDir(folder_).removeRecursively();
        folder_.mkpath(".");
        QFile::copy(sampleFile(120, 2), folder_.filePath("later.csv"));
        QFile::copy(project_, folder_.filePath("saved.claimlens"));
        writeScratchFile("random/regions.csv",
                         "region,garages\nNorth,4\nSouth,7\nEast,2\nWest,5\nMetro,30\n");
        writeScratchFile("random/unclear.csv", "day,paid\n01/02/2024,1.200\n03/04/2024,2.500\n");
        return folder_.entryList(QDir::Files);
    }

    std::vector<Scene> scenesOf(WindowDriver& ui) const {
        std::vector<Scene> scenes;
        const auto add = [&](const QString& keys, const std::function<void()>& then = {},
                             const Study* study = nullptr) {
            scenes.push_back({[&ui, keys, then] {
                                  ui.press(keys);
                                  if (then)
                                      then();
                              },
                              study});
        };
        const auto clicking = [&ui](const QString& tab, const QStringList& buttons) {
            return [&ui, tab, buttons] {
                if (!tab.isEmpty())
                    ui.clickTab(tab);
                for (const QString& button : buttons)
                    ui.click(button);
            };
        };
        const auto answering = [this, &ui](const QString& name) {
            return [this, &ui, name] { ui.answerFilePrompt(folder_.filePath(name)); };
        };
        for (const char* keys :
             {"Ctrl+1", "Ctrl+2", "Ctrl+3", "Ctrl+4", "Ctrl+5", "Ctrl+6", "Ctrl+7", "F1", "F5",
              "Ctrl+Shift+M", "Ctrl+Shift+N", "Ctrl+Shift+E", "Ctrl+P", "Ctrl+Shift+S"})
            add(keys);
        add("Ctrl+5", {}, &texts_);
        add("Ctrl+4", {}, &emails_);
        add("Ctrl+4", {}, &studies_.front());
        for (const StepKind& kind : stepKinds())
            add("Ctrl+2", clicking("Steps", {kind.title}));
        add("Ctrl+2", clicking("Table", {"Import options…"}));
        add("Ctrl+3", clicking({}, {"Choose predictors…"}));
        add("Ctrl+3", clicking({}, {"The study's words"}));
        add("Ctrl+4", clicking({}, {"Loss matrix…"}));
        add("Ctrl+4", clicking("Test set", {"Reveal the test set…", "Reveal", "ROC, matrix and rates…"}));
        add("Ctrl+4", [&ui] { ui.press("Ctrl+E"); });
        add("Ctrl+Shift+A", answering("later.csv"));
        add("Ctrl+Shift+N", [this, &ui] {
            QFile::remove(folder_.filePath("later-scored.xlsx"));
            ui.type("New claims", folder_.filePath("later.csv"));
            ui.click("See the claims");
        });
        return scenes;
    }

    QDir folder_{scratchPath("random")};
    QString project_ = scratchPath("random.claimlens");
    /// Of many classes and of two, trained and not. The last is the usual one, and has two runs.
    std::vector<Study> studies_;
    Study emails_;
    Study texts_;

private Q_SLOTS:
    void initTestCase() {
        WindowDriver ui;
        const auto train = [&] {
            ui.study().editSettings([&](StudySettings& settings) {
                settings.values.set(studySpecNamed("forest.trees"), "10")
                    .set(studySpecNamed("boost.trees"), "10");
                settings.values.set(studySpecNamed("split.folds"), "3");
            });
            ui.train();
        };
        ui.study().open(sampleNamed("emails").study());
        train();
        emails_ = ui.study().study();
        ui.open(fileWithNotes());
        ui.study().editSettings([](StudySettings& settings) {
            settings.outcome = {.column = "fraud", .positives = {"Yes"}};
            settings.roles["note"] = Role::Text;
        });
        train();
        texts_ = ui.study().study();
        ui.open(sampleFile(200));
        ui.study().editSettings([](StudySettings& settings) {
            settings.outcome = {.column = "region", .kind = OutcomeDefinition::Kind::Classes};
        });
        train();
        studies_.push_back(ui.study().study());
        ui.open(sampleFile(400));
        studies_.push_back(ui.study().study());
        train();
        ui.study().editSettings(
            [](StudySettings& settings) { settings.roles["witnesses"] = Role::Excluded; });
        train();
        studies_.push_back(ui.study().study());
        saveProject(project_, studies_.back());
    }

    /// CLAIMLENS_RANDOM_SEEDS, such as 100-150, asks for others.
    void everyPageTabAndDialogTakesRandomActions_data() {
        const QString seeds = qEnvironmentVariable("CLAIMLENS_RANDOM_SEEDS", "1");
        QTest::addColumn<int>("seed");
        for (int seed = seeds.section('-', 0, 0).toInt(); seed <= seeds.section('-', -1).toInt(); ++seed)
            QTest::addRow("%d", seed) << seed;
    }
    void everyPageTabAndDialogTakesRandomActions() {
        constexpr int actionsAPlace = 4;
        QFETCH(int, seed);
        Random random(seed);
        WindowDriver ui(project_);
        RandomUser user(ui, random, folder_, layOutFiles());
        ui.click("Recover it");
        QTRY_VERIFY(ui.study().runs().listed().size() == 2);
        const QWidget& pages = *ui.window().findChild<Page*>()->parentWidget();

        QSet<QString> tabs;
        bool hasPresented = false;
        int stepsUndone = 0;
        for (const Scene& scene : scenesOf(ui)) {
            const auto enter = [&] {
                user.closeAllButTheWindow();
                if (ui.shows("Presentation keys"))
                    ui.press("F5");
                ui.study().jobs()->cancelAll();
                layOutFiles();
                ui.study().open(scene.study ? *scene.study : studies_.back());
                scene.enter();
                letWorkArrive();
            };
            enter();
            for (const Route& route : routesFrom(user.front(), tabs)) {
                enter();
                follow(route, user.front());
                letWorkArrive();
                hasPresented = hasPresented || ui.shows("Presentation keys");
                for (int action = 0; action < actionsAPlace && !QTest::currentTestFailed(); ++action) {
                    user.actIn(pages);
                    random.below(3) == 0 ? QCoreApplication::processEvents() : letWorkArrive();
                    expectConsistent(ui.study());
                }
                user.closeAllButTheWindow();
                stepsUndone += ui.study().undoStack()->index();
                windBackAndForth(ui);
                QVERIFY2(!QTest::currentTestFailed(), qPrintable("After: " + route.join(", ")));
            }
        }

        const QStringList classes = pagesEditorsAndDialogs() << "QFileDialog";
        QVERIFY(classes.contains("FigureEditor") && classes.contains("JoinEditor") &&
                classes.contains("LearnPage"));
        QStringList wanted = classes + tabs.values();
        wanted << "Views of the data: Explore"
               << "Views of the data: Steps"
               << "Figures: Runs"
               << "Views of the model: Words"
               << "Which file to list: later.csv";
        for (const QTabBar* bar :
             ui.window().findChildren<QTabBar*>(QRegularExpression("Lessons|Ways to explore|Charts")))
            for (int tab = 0; tab < bar->count(); ++tab)
                wanted << RandomUser::placeOf(*bar, tab);
        wanted.removeIf([&](const QString& place) { return user.placesWorked().contains(place); });
        QVERIFY2(wanted.isEmpty(), qPrintable("Not reached: " + wanted.join(", ")));
        QVERIFY(hasPresented && stepsUndone > 0);
    }

    void anySequenceOfActionsLeavesTheStudyConsistent_data() {
        everyPageTabAndDialogTakesRandomActions_data();
    }
    void anySequenceOfActionsLeavesTheStudyConsistent() {
        QFETCH(int, seed);
        Random random(seed);
        {
            WindowDriver ui(project_);
            RandomUser user(ui, random, folder_, layOutFiles());
            ui.study().open(studies_.back());
            for (int step = 0; step < 300 && !QTest::currentTestFailed(); ++step) {
                // A file that loads in the background can arrive in the middle of anything.
                if (random.below(40) == 0)
                    ui.study().open(random.below(4) == 0 ? emails_ : user.anyOf(studies_));
                user.roam();
                if (random.below(8) == 0)
                    ui.waitUntilIdle();
                QCoreApplication::processEvents();
                QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
                expectConsistent(ui.study());
            }
            // The window is destroyed while it trains.
            ui.study().train();
            QTest::qWait(static_cast<int>(random.below(20)));
        }
        QVERIFY(QThreadPool::globalInstance()->waitForDone(60'000));
    }

    void anySequenceOfActionsOnTheStepsLeavesThemListed_data() {
        everyPageTabAndDialogTakesRandomActions_data();
    }
    void anySequenceOfActionsOnTheStepsLeavesThemListed() {
        QFETCH(int, seed);
        Random random(seed);
        WindowDriver ui;
        RandomUser user(ui, random, folder_, layOutFiles());
        ui.open(sampleFile(200));
        ui.study().editSettings([](StudySettings& settings) {
            settings.steps = {{FormulaStep{"half", "claimed_amount / 2"}},
                              {FilterStep{"half > 100"}},
                              {MergeStep{"region", {{"North", "South"}}}},
                              {BandsStep{"size", "half", {500}}}};
        });
        ui.goTo("Data");
        ui.clickTab("Steps");
        const QWidget& tab = *ui.find("Steps tab");
        const QAbstractItemModel& lines = *ui.find<QAbstractItemView>("Steps")->model();
        for (int step = 0; step < 200; ++step) {
            if (random.below(12) == 0) {
                user.closeAllButTheWindow();
                ui.press(random.below(2) == 0 ? "Ctrl+Z" : "Ctrl+Shift+Z");
            } else {
                user.actIn(tab);
            }
            random.below(3) == 0 ? QCoreApplication::processEvents() : letWorkArrive();
            // A step that is being written has a line too.
            const auto extraLines = lines.rowCount() - std::ssize(ui.study().settings().steps);
            QVERIFY(extraLines == 0 || extraLines == 1);
        }
    }
};

CLAIMLENS_TEST(RandomActionsTest)
#include "random_actions_test.moc"
