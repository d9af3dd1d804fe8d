#include "app/cli/train_line.h"
#include "app/figures/figure_editor.h"
#include "engine/project/project_file.h"
#include "tests/support/checks.h"
#include "tests/support/studies.h"
#include "tests/support/test_files.h"
#include "tests/support/test_registry.h"
#include "tests/support/trained_studies.h"
#include "tests/support/window/window_driver.h"
#include "widgets/charts/chart_view.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QContextMenuEvent>
#include <QDoubleSpinBox>
#include <QMenu>
#include <QMimeData>
#include <QTableView>
#include <QXmlStreamReader>

using namespace claimlens;
using namespace claimlens::testing;

class FigureEditorTest : public QObject {
    Q_OBJECT

    Study trained_;
    std::unique_ptr<WindowDriver> ui_;

    const ComposedFigure& figure() {
        const auto* editor = ui_->find<FigureEditor>();
        if (!QTest::qWaitFor([&] { return editor->figure().has_value(); }, 20'000))
            qFatal("The figure was never drawn");
        return editor->figure().value(); // NOLINT(bugprone-unchecked-optional-access)
    }

    QStringList textsDrawn() {
        QXmlStreamReader svg(renderSvg(figure().drawing, figure().size()));
        QStringList texts;
        while (!svg.atEnd())
            if (svg.readNext() == QXmlStreamReader::StartElement && svg.name() == u"text")
                texts << svg.readElementText();
        return texts;
    }

    QImage picture() { return renderImage(figure().drawing, {figure().size().centimetres, 60}); }

    void exportTo(const QString& name) {
        ui_->type("File", scratchPath(name));
        QTRY_VERIFY(!ui_->shows("File"));
    }

    void pickFromMenuOf(QWidget* widget, const QString& item) {
        QContextMenuEvent click(QContextMenuEvent::Mouse, {30, 30}, widget->mapToGlobal(QPoint(30, 30)));
        QApplication::sendEvent(widget, &click);
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        QVERIFY(menu);
        const QList<QAction*> actions = menu->actions();
        const auto action = std::ranges::find(actions, item, &QAction::text);
        QVERIFY2(action != actions.end(), qPrintable(item));
        QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(*action).center());
    }

    void reopen() {
        saveProject(scratchPath("figures.claimlens"), ui_->study().study());
        ui_ = nullptr;
        ui_ = std::make_unique<WindowDriver>();
        ui_->open(scratchPath("figures.claimlens"));
    }

private Q_SLOTS:
    void initTestCase() {
        trained_ = trainedStudy(
            [](Study& study) {
                study.settings.skippedModels = modelsOtherThan({"tree", "forest", "logistic"});
            },
            600);
    }
    void init() {
        ui_ = std::make_unique<WindowDriver>();
        ui_->study().open(trained_);
    }
    void cleanup() { ui_ = nullptr; }

    void aJournalsFigureIsMadeByTheControlsAndThePreviewIsTheFile() {
        pickFromMenuOf(ui_->find<ChartView>(), "Edit and export the figure…");
        ui_->choose("Preset", "One column (8.5 cm)");
        ui_->choose("Rates as", "0 to 1");
        ui_->click("Greyscale");
        ui_->clickTab("Labels");
        ui_->type("Title", "<b>Fraud</b>");
        ui_->type("Horizontal axis", "1 - specificity");
        ui_->type("Vertical axis", "Recall");
        ui_->clickTab("Curves");
        ui_->click("Draw Tree");
        ui_->type("Name of Forest", "Random forest");
        ui_->click("AUC in the legend");
        ui_->click("95% confidence bands");
        QStringList words = textsDrawn();
        QCOMPARE(words.removeAll("0.4"), 2);
        words.removeIf([](const QString& text) { return text.size() == 3 && text[1] == '.'; });
        words.sort();
        QCOMPARE(words,
                 QStringList({"1 - specificity", "95% pointwise band", "<b>Fraud</b>", "Chance", "Equal cost",
                              "Operating point", "Random forest", "Recall", "Regression"}));
        const QImage previewed = renderImage(figure().drawing, figure().size());
        exportTo("journal.png");
        QCOMPARE(previewed.width(), 2008);
        QVERIFY(previewed.allGray());
        QVERIFY(QImage(scratchPath("journal.png")).convertToFormat(previewed.format()) == previewed);
    }

    void everyOtherControlChangesThePicture() {
        ui_->press("Ctrl+E");
        const QImage first = picture();
        const std::vector<std::function<void()>> steps{[&] { ui_->type("Font size", "10,5"); },
                                                       [&] { ui_->type("Line width", "3"); },
                                                       [&] { ui_->type("Width", "12"); },
                                                       [&] { ui_->type("Height", "9"); },
                                                       [&] { ui_->click("Fit the height"); },
                                                       [&] { ui_->choose("Legend", "Top left"); },
                                                       [&] { ui_->click("Grid"); },
                                                       [&] { ui_->choose("Preset", "Slide (16 : 9)"); },
                                                       [&] {
                                                           ui_->clickTab("Curves");
                                                           ui_->click("Markers");
                                                       },
                                                       [&] { ui_->click("Draw Equal cost"); },
                                                       [&] { ui_->click("Training curves"); },
                                                       [&] { ui_->click("Folds and their mean"); },
                                                       [&] { ui_->click("Validation curves"); }};
        for (std::size_t step = 0; step < steps.size(); ++step) {
            const QImage before = picture();
            steps[step]();
            QVERIFY2(picture() != before, qPrintable(QString::number(step)));
            if (step == 0)
                QCOMPARE(FigureStyle(figure().choices).fontSize, 10.5);
        }
        QCOMPARE(textsDrawn().filter("Forest, ").size(), 2);
        QVERIFY(!ui_->find("Test curves")->isEnabled());
        ui_->click("Start again");
        QVERIFY(picture() == first);
    }

    void aHugeFontIsRefusedUntilItFits() {
        ui_->press("Ctrl+E");
        ui_->type("Font size", "40");
        QTRY_VERIFY(ui_->text("Export problem").contains("does not fit"));
        ui_->type("File", scratchPath("huge.png"));
        ui_->type("Font size", "12");
        QTRY_VERIFY(!ui_->shows("Export problem"));
        QVERIFY(!QFile::exists(scratchPath("huge.png")));
        exportTo("huge.png");
        QVERIFY(QFile::exists(scratchPath("huge.png")));
    }

    void theTestCurveIsOfTheRevealedModelAlone() {
        ui_->study().revealTestSet(1);
        ui_->waitUntilIdle();
        ui_->press("Ctrl+E");
        ui_->clickTab("Curves");
        ui_->click("Test curves");
        const QStringList tested = textsDrawn().filter(", test, ");
        QCOMPARE(tested,
                 QStringList("Forest, test, AUC " +
                             QString::number(ui_->study().ledger().looks()[0].auc.value_or(0), 'f', 3)));
        VERIFY_CONTAINS(trainLineOf(ui_->study().study()), "--reveal-test --model forest");
    }

    void modelsOfSeveralRunsAreDrawnEachUnderItsOwnPlan() {
        ui_->study().editSettings(
            [](StudySettings& settings) { settings.roles["claimed_amount"] = Role::Afterwards; });
        ui_->study().train();
        ui_->waitUntilIdle();
        ui_->study().tick({{1, "forest"}, {2, "forest"}});
        ui_->press("Ctrl+E");
        ui_->clickTab("Curves");
        ui_->click("Training curves");
        const std::vector<Series>& series = figure().panels[0].chart->series;
        QCOMPARE(series.size(), 4);
        const StudyPlan& plan = *trained_.results.plan;
        const ScoredClaims first =
            scoredClaimsOf(plan, plan.split.training,
                           scoreRows(plan, *trained_.results.models[1], plan.table, plan.split.training));
        QCOMPARE(series[0].remark, "AUC " + QString::number(first.overallAuc().value_or(0), 'f', 3));
        QVERIFY(series[0].y != series[2].y);
    }

    void panelsAreLetteredAndEachHasItsOwnWords() {
        ui_->press("Ctrl+E");
        ui_->clickTab("Panels");
        ui_->toggle("Other panels", "Cumulative gain");
        ui_->toggle("Other panels", "Confusion matrices");
        QCOMPARE(figure().panels.size(), 3);
        ui_->clickTab("Labels");
        ui_->choose("Panel whose words are shown", "Panel B: Cumulative gain");
        ui_->type("Title", "Gain");
        const QStringList texts = textsDrawn();
        for (const char* text : {"A", "B  Gain", "C", "Share of positives caught"})
            QVERIFY2(texts.contains(text), text);
    }

    void aClickInTheLegendHidesACurveAndTheProjectKeepsTheChoices() {
        auto* chart = ui_->find<ChartView>();
        QTRY_VERIFY(!chart->legendEntry("forest").isEmpty());
        const QImage whole = chart->grab().toImage();
        QTest::mouseClick(chart, Qt::LeftButton, {}, chart->legendEntry("forest").center());
        QVERIFY(chart->grab().toImage() != whole);
        pickFromMenuOf(chart, "Tree");
        QTest::mouseClick(chart, Qt::LeftButton, {}, chart->legendEntry("tree").center());
        ui_->goTo("Models");
        ui_->clickTab("Decision regions");
        ui_->choose("Predictor across", "injury");

        reopen();
        QCOMPARE(ui_->find<ChartView>()->spec().hidden, QStringList("forest"));
        VERIFY_CONTAINS(trainLineOf(ui_->study().study()), "--figure models=tree,logistic");
        ui_->goTo("Models");
        ui_->clickTab("Decision regions");
        QTRY_COMPARE(ui_->find<QComboBox>("Predictor across")->currentText(), "injury");
        ui_->choose("Predictor across", "lawyer");
        QVERIFY(!ui_->window().isWindowModified());

        ui_->study().open(trained_);
        QVERIFY(ui_->find<ChartView>("Decision chart")->spec().hidden.isEmpty());
    }

    void theLastSizeIsOfferedForTheNextChartInAnyStudy() {
        ui_->press("Ctrl+E");
        ui_->type("Width", "11");
        ui_->type("Resolution", "150");
        exportTo("sized.svg");
        ui_->study().open(trained_);
        ui_->clickTab("Gain");
        ui_->press("Ctrl+E");
        QCOMPARE(figure().size().centimetres.width(), 11);
        QCOMPARE(ui_->find<QDoubleSpinBox>("Resolution")->value(), 150);
    }

    void aTableCopiesAsATableAndExports() {
        auto* table = ui_->find<QTableView>("Standings");
        QTest::keySequence(table, QKeySequence::Copy);
        const QMimeData* copied = QApplication::clipboard()->mimeData();
        QVERIFY(copied->text().startsWith("Model\tCost\t"));
        QCOMPARE(copied->html().count("<tr>"), 4);
        pickFromMenuOf(table->viewport(), "Copy as Markdown");
        QVERIFY(QApplication::clipboard()->text().startsWith("| Model | Cost |"));
        pickFromMenuOf(table->viewport(), "Export as LaTeX…");
        ui_->answerFilePrompt(scratchPath("models.tex"));
        QTRY_VERIFY(QFile::exists(scratchPath("models.tex")));
        VERIFY_CONTAINS(fileContents(scratchPath("models.tex")), "Model & Cost & ");
    }

    void sealedOutcomesStaySealedOnTheClipboard() {
        ui_->goTo("Data");
        QTest::keySequence(ui_->find<QTableView>("Rows"), QKeySequence::Copy);
        const QStringList sealed = QApplication::clipboard()->text().split('\n').filter("sealed");
        QCOMPARE(sealed.size(), trained_.results.plan->split.test.size());
    }
};

CLAIMLENS_TEST(FigureEditorTest)
#include "figure_editor_test.moc"
