#include "engine/core/random.h"
#include "tests/support/checks.h"
#include "tests/support/test_registry.h"
#include "tests/support/window/window_driver.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QApplication>
#include <QComboBox>
#include <QDialog>
#include <QLineEdit>
#include <QMenu>
#include <QPlainTextEdit>
#include <QSlider>
#include <QThreadPool>

using namespace claimlens;
using namespace claimlens::testing;

class RandomActionsTest : public QObject {
    Q_OBJECT

    template <class Values>
    static auto anyOf(const Values& values, Random& random) {
        return values[random.below(values.size())];
    }

    static QPoint anywhereIn(const QWidget& widget, Random& random) {
        return {static_cast<int>(random.below(widget.width())),
                static_cast<int>(random.below(widget.height()))};
    }

    static void work(QWidget* control, Random& random) {
        static const QStringList texts{"",
                                       "0",
                                       "1",
                                       "3",
                                       "20",
                                       "0.25",
                                       "-7",
                                       "10%",
                                       "auto",
                                       "1e9",
                                       "nothing",
                                       "<b>x",
                                       "30% of claimed_amount",
                                       "incident_date..report_date"};
        if (auto* field = qobject_cast<QLineEdit*>(control)) {
            field->selectAll();
            QTest::keyClick(field, Qt::Key_Delete);
            QTest::keyClicks(field, anyOf(texts, random));
            QTest::keyClick(field, Qt::Key_Return);
        } else if (auto* formula = qobject_cast<QPlainTextEdit*>(control)) {
            static const QStringList formulas{"claimed_amount > 900", "1 / 0", "IF(reg", "region = \"North\"",
                                              "MONTH(report_date)",   "[",     ""};
            formula->selectAll();
            QTest::keyClicks(formula, anyOf(formulas, random));
            QTest::keyClick(formula, Qt::Key_Return);
        } else if (qobject_cast<QComboBox*>(control) || qobject_cast<QSlider*>(control)) {
            QTest::keyClick(
                control,
                anyOf(std::array{Qt::Key_Down, Qt::Key_Down, Qt::Key_Up, Qt::Key_Home, Qt::Key_End}, random));
        } else if (qobject_cast<QAbstractButton*>(control)) {
            QTest::mouseClick(control, Qt::LeftButton, {}, QPoint(8, control->height() / 2));
        } else {
            const auto* view = qobject_cast<QAbstractItemView*>(control);
            const QPointer<QWidget> target = view ? view->viewport() : control;
            const QPoint from = anywhereIn(*target, random);
            const QPoint to = random.below(3) == 0 ? anywhereIn(*target, random) : from;
            QTest::mousePress(target, Qt::LeftButton, {}, from);
            QTest::mouseMove(target, to);
            QTest::mouseRelease(target, Qt::LeftButton, {}, to);
        }
    }

    /// Buttons that open a menu are left out: the menu would wait for a user.
    static QWidgetList controlsOf(const QWidget& window) {
        QWidgetList controls = window.findChildren<QWidget*>();
        controls.removeIf([](const QWidget* widget) {
            const bool takesInput =
                (widget->focusPolicy() & Qt::TabFocus) != 0 || widget->inherits("QHeaderView");
            return !widget->isVisible() || !widget->isEnabled() || !takesInput || widget->size().isEmpty() ||
                   widget->findChild<QMenu*>({}, Qt::FindDirectChildrenOnly) != nullptr;
        });
        return controls;
    }

    static void actOnce(WindowDriver& ui, Random& random) {
        static const QStringList shortcuts{"Ctrl+T",       "Ctrl+T", "Ctrl+T", "Ctrl+Z", "Ctrl+Z",
                                           "Ctrl+Shift+Z", "Ctrl+2", "Ctrl+3", "Ctrl+4", "Ctrl+4",
                                           "Ctrl+5",       "Ctrl+5", "Ctrl+6", "Ctrl+7", "Esc"};
        while (QWidget* popup = QApplication::activePopupWidget())
            popup->close();
        auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
        // Only the loss matrix and questions are worked, since other dialogs would write files.
        const bool isHarmless =
            dialog && (dialog->inherits("claimlens::LossMatrixDialog") || dialog->inherits("QMessageBox"));
        if (dialog && (!isHarmless || random.below(4) == 0))
            dialog->reject();
        else if (!dialog && random.below(5) == 0)
            ui.press(anyOf(shortcuts, random));
        else
            work(anyOf(controlsOf(dialog ? *static_cast<QWidget*>(dialog) : ui.window()), random), random);
    }

    static void expectConsistent(OpenStudy& study) {
        QCOMPARE(study.comparison() == nullptr, study.results().isEmpty());
        if (!study.comparison())
            return;
        QVERIFY(study.results().plan->settings.outcome == study.settings().outcome);
        QVERIFY(study.comparison()->results().models == study.results().models);
        for (const Standing& standing : study.comparison()->standings())
            QCOMPARE(standing.assessment.confusion.total(),
                     standing.rule ? study.results().plan->split.validation.size() : 0U);
    }

    /// Of several sizes and outcomes, trained and not. The last stays open.
    static std::vector<Study> studiesToOpen(WindowDriver& ui) {
        std::vector<Study> studies;
        for (const bool isBinary : {false, true}) {
            ui.open(sampleFile(isBinary ? 500 : 300));
            ui.study().editSettings([&](StudySettings& settings) {
                settings.values.set(studySpecNamed("forest.trees"), "20");
                if (!isBinary)
                    settings.outcome = {.column = "region", .kind = OutcomeDefinition::Kind::Classes};
            });
            studies.push_back(ui.study().study());
            ui.train();
            studies.push_back(ui.study().study());
        }
        return studies;
    }

private Q_SLOTS:
    /// CLAIMLENS_RANDOM_SEEDS, such as 100-150, asks for others.
    void anySequenceOfActionsLeavesTheStudyConsistent_data() {
        const QString seeds = qEnvironmentVariable("CLAIMLENS_RANDOM_SEEDS", "1-2");
        QTest::addColumn<int>("seed");
        for (int seed = seeds.section('-', 0, 0).toInt(); seed <= seeds.section('-', -1).toInt(); ++seed)
            QTest::addRow("%d", seed) << seed;
    }
    void anySequenceOfActionsLeavesTheStudyConsistent() {
        QFETCH(int, seed);
        Random random(seed);
        {
            WindowDriver ui;
            const std::vector<Study> studies = studiesToOpen(ui);
            for (int step = 0; step < 200 && !QTest::currentTestFailed(); ++step) {
                // A file that loads in the background can arrive in the middle of anything.
                if (random.below(40) == 0)
                    ui.study().open(anyOf(studies, random));
                actOnce(ui, random);
                if (random.below(8) == 0)
                    ui.waitUntilIdle();
                QCoreApplication::processEvents();
                expectConsistent(ui.study());
            }
            // The window is destroyed while it trains.
            ui.study().train();
            QTest::qWait(static_cast<int>(random.below(20)));
        }
        QVERIFY(QThreadPool::globalInstance()->waitForDone(60'000));
    }

    void anySequenceOfActionsOnTheStepsLeavesThemListed_data() {
        anySequenceOfActionsLeavesTheStudyConsistent_data();
    }
    void anySequenceOfActionsOnTheStepsLeavesThemListed() {
        QFETCH(int, seed);
        Random random(seed);
        WindowDriver ui;
        ui.open(sampleFile(200));
        ui.study().editSettings([](StudySettings& settings) {
            settings.steps = {{FormulaStep{"half", "claimed_amount / 2"}},
                              {FilterStep{"half > 100"}},
                              {MergeStep{"region", {{"North", "South"}}}},
                              {BandsStep{"size", "half", {500}}}};
        });
        ui.goTo("Data");
        ui.clickTab("Steps");
        for (int step = 0; step < 200; ++step) {
            while (QWidget* popup = QApplication::activePopupWidget())
                popup->close();
            if (auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget()))
                dialog->reject();
            else if (random.below(12) == 0)
                ui.press(random.below(2) == 0 ? "Ctrl+Z" : "Ctrl+Shift+Z");
            else
                work(anyOf(controlsOf(*ui.find("Steps tab")), random), random);
            if (random.below(3) > 0)
                QThreadPool::globalInstance()->waitForDone();
            QCoreApplication::processEvents();
            // A step that is being written has a line too.
            const auto extraLines = ui.find<QAbstractItemView>("Steps")->model()->rowCount() -
                                    std::ssize(ui.study().settings().steps);
            QVERIFY(extraLines == 0 || extraLines == 1);
        }
    }
};

CLAIMLENS_TEST(RandomActionsTest)
#include "random_actions_test.moc"
