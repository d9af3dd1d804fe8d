#include "app/pages/claims/value_editor.h"
#include "engine/core/text.h"
#include "engine/models/tree/tree_learner.h"
#include "engine/present/coefficient_tables.h"
#include "tests/support/checks.h"
#include "tests/support/studies.h"
#include "tests/support/test_registry.h"
#include "tests/support/window/window_driver.h"
#include "widgets/charts/chart_view.h"
#include "widgets/models/tree_diagram.h"
#include "widgets/tables/figure_view.h"

#include <QComboBox>
#include <QPlainTextEdit>
#include <QScrollBar>
#include <QSlider>
#include <QTabBar>
#include <QToolButton>

using namespace claimlens;
using namespace claimlens::testing;

class ModelViewsTest : public QObject {
    Q_OBJECT

    std::unique_ptr<WindowDriver> driver_;

    void trainOn(const std::function<void(StudySettings&)>& edit) {
        driver_->open(sampleFile(2500));
        driver_->study().editSettings([&](StudySettings& settings) {
            settings.roles["days_to_settle"] = Role::Afterwards;
            settings.values.set(studySpecNamed("forest.trees"), "30");
            edit(settings);
        });
        driver_->train();
    }

    void openView(const QString& model, const QString& view) {
        driver_->goTo("Models");
        driver_->clickTab(model);
        driver_->clickTab(view);
        driver_->waitUntilIdle();
    }

    /// Opens every view of every model, and counts those that have something to export.
    int countViews() {
        int views = 0;
        driver_->goTo("Models");
        for (const ModelResultPointer& model : driver_->study().results().models) {
            driver_->clickTab(model->title);
            const auto* tabs = driver_->find<QTabBar>("Views of the model");
            for (int tab = 0; tab < tabs->count(); ++tab) {
                openView(model->title, tabs->tabText(tab));
                views += driver_->find<QToolButton>("Export the view")->isEnabled() &&
                         !driver_->text("View caption").isEmpty() &&
                         driver_->text("Model summary").startsWith(textOf(model->summary, {}));
            }
        }
        return views;
    }

    TreeDiagram& diagram() { return *static_cast<TreeDiagram*>(driver_->find("Tree diagram")); }

    void editValue(const QString& column, const QString& text) {
        auto* values = driver_->find<ValueEditor>();
        const auto at = std::ranges::find(values->values(), column, &ClaimValue::column);
        driver_->clickCell(values, static_cast<int>(at - values->values().begin()), 1);
        driver_->type("New value", text);
    }

private Q_SLOTS:
    void initTestCase() {
        driver_ = std::make_unique<WindowDriver>();
        trainOn([](StudySettings&) {});
    }
    void cleanupTestCase() { driver_.reset(); }

    void eachModelHasItsOwnViewsAndTheFourThatAllShare() {
        QCOMPARE(countViews(), 3 + 3 + 2 + 2 + 3 + 3 + 1 + 7 * 4);
    }

    void errorAgainstOneOverKHasTheValidationClaimsBesideTheTrainingRows() {
        openView("Neighbours", "Error against 1/k");
        const std::vector<Series>& series =
            driver_->find<ChartView>("Error against 1/k chart")->spec().series;
        QCOMPARE(series.front().name, "Validation");
        QCOMPARE(series.back().name, "Training");
        // At k = 1 a training row is its own neighbour, and a validation claim is not.
        QCOMPARE(series.front().x.front(), 1.0);
        QCOMPARE(series.back().y.front(), 0.0);
        QVERIFY(series.front().y.front() > 0.02);
    }

    void aStudyOfEmailsShowsNoClaimOnEitherPage() {
        const auto claimWords = [&] {
            driver_->waitUntilIdle();
            QStringList texts;
            for (const QWidget* widget : driver_->window().findChildren<QWidget*>())
                if (widget->isVisible() && !qobject_cast<const QToolButton*>(widget))
                    texts << widget->property("text").toString()
                          << widget->property("currentText").toString();
            return texts.filter(QRegularExpression(R"(\bclaims?\b|\breview)")).join('\n');
        };
        openView("Forest", "Calibration");
        QVERIFY(!claimWords().isEmpty());
        driver_->study().editDecision([](DecisionSettings& decision) {
            decision.wording = {"e-mail", "e-mails", "block", "deliver"};
        });
        QCOMPARE(claimWords(), QString());
        for (const char* view : {"Tuning", "Importance", "Error against 1/k", "Decision regions"}) {
            openView("Neighbours", view);
            QCOMPARE(claimWords(), QString());
        }
        driver_->goTo("Claims");
        QTRY_COMPARE(driver_->text("Claim decision"), "Block");
        driver_->choose("Model of the list", "Tree");
        QTRY_VERIFY(driver_->text("Reason").contains("e-mail's path"));
        QCOMPARE(claimWords(), QString());
        driver_->study().editDecision([](DecisionSettings& decision) { decision = {}; });
    }

    void theTuningCurveMarksTheChoice() {
        openView("Neighbours", "Tuning");
        const double k = driver_->find<ChartView>("Tuning chart")->spec().markers.at(0).at.x();
        VERIFY_CONTAINS(driver_->text("Model summary"), "k = " + formatNumber(k) + ' ');
    }

    void theLegendHasTheBrierScoreOfTheValidationClaims() {
        openView("Forest", "Calibration");
        const ScoredClaims& claims = driver_->study().results().models[1]->assessed;
        double sum = 0;
        for (std::size_t claim = 0; claim < claims.size(); ++claim)
            sum += std::pow(claims.scores().row(claim)[1] - claims.labels()[claim], 2);
        const std::vector<Series>& series = driver_->find<ChartView>("Calibration chart")->spec().series;
        QCOMPARE(series.size(), 2U);
        QCOMPARE(series[1].name,
                 "Calibrated, Brier score " + formatFixed(sum / static_cast<double>(claims.size()), 4));
    }

    void anAmountsOddsRatioIsForAThousandOfIt() {
        openView("Regression", "Odds ratios");
        const ChartSpec& spec = driver_->find<ChartView>("Odds ratios chart")->spec();
        const auto& terms = coefficientsOf(*driver_->study().results().models[3])->coefficients;
        COMPARE_NEAR(
            spec.series[0].x.at(spec.y.categories.indexOf("claimed_amount (per 1,000)")),
            std::exp(1000 * std::ranges::find(terms, "claimed_amount", &Coefficient::term)->estimate), 1e-9);
    }

    void theSliderGrowsTheTreeAndItsRulesAndTheSizeCanBeAdopted() {
        openView("Tree", "Rules");
        auto* size = driver_->find<QSlider>("Tree size");
        const auto* rules = driver_->find<QPlainTextEdit>("Tree rules");
        QTest::keyClick(size, Qt::Key_Home);
        QTRY_VERIFY(rules->toPlainText().contains("for every claim"));
        QTest::keyClick(size, Qt::Key_End);
        driver_->clickTab("Diagram");
        const auto leaves = static_cast<int>(diagram().tree()->tree.leafCount());
        QVERIFY(leaves > 20);
        driver_->clickTab("Rules");
        QTRY_COMPARE(rules->toPlainText().count("  then, "), leaves);

        driver_->click("Use this size");
        QCOMPARE(driver_->study().settings().values.fixedInteger(treeLeavesSetting), std::optional(leaves));
        driver_->click("Back to auto");
        QVERIFY(!driver_->study().resultsAreStale());
    }

    void anAdoptedSizeTrainsTheTreeThatWasPreviewed() {
        openView("Tree", "Diagram");
        QTest::keyClick(driver_->find("Tree size"), Qt::Key_End);
        QTest::keyClick(driver_->find("Tree size"), Qt::Key_Left);
        const DecisionTree previewed = diagram().tree()->tree;
        QVERIFY(previewed.smoothing > 0);
        driver_->click("Use this size");
        driver_->train();
        openView("Tree", "Diagram");
        VERIFY_CONTAINS(driver_->text("Leaves shown"), "in use");
        QVERIFY(diagram().tree()->tree == previewed);
        QCOMPARE(driver_->find<ChartView>("Pruning curve")->spec().series.front().name, "Cross-validated");
        driver_->click("Back to auto");
        driver_->train();
    }

    void aClickerTurnsToTheCoefficientsWhichFitAcrossAProjector() {
        openView("Neighbours", "Decision regions");
        driver_->press("F5");
        // The screen that tests run on is smaller than a projector.
        driver_->window().showNormal();
        driver_->window().resize(1280, 720);
        driver_->press("PgDown");
        driver_->waitUntilIdle();
        QTRY_COMPARE(driver_->find<QTableView>("Coefficient table")->horizontalScrollBar()->maximum(), 0);
        VERIFY_CONTAINS(driver_->text("Fit statistics"), "McFadden");
        VERIFY_CONTAINS(driver_->text("Fit statistics"), "AIC");
        driver_->press("PgUp");
        VERIFY_CONTAINS(driver_->text("Model summary"), "k = ");
        driver_->waitUntilIdle();
        QCOMPARE(driver_->window().focusWidget(), driver_->find("Cost ratio"));
        driver_->press("F5");
    }

    void theCoefficientsListTheirReferenceLevels() {
        openView("Regression", "Coefficients");
        driver_->click("Reference levels");
        VERIFY_CONTAINS(driver_->text("Working"), "\nincident_type: Collision\n");
        QTest::keyClick(driver_->find("Working"), Qt::Key_Escape);
    }

    void aLargeTreeFitsWithoutOverlapAndZoomingLabelsAllOfIt() {
        openView("Tree", "Diagram");
        QTest::keyClick(driver_->find("Tree size"), Qt::Key_End);
        const auto labelled = [&] {
            return std::ranges::count(diagram().placed(), true, &PlacedNode::isLabelled);
        };
        QVERIFY(labelled() >= 7 && labelled() < std::ssize(diagram().tree()->tree.nodes));
        for (const PlacedNode& node : diagram().placed()) {
            QVERIFY(QRectF(diagram().rect()).contains(diagram().boxOf(node).center()));
            for (const PlacedNode& other : diagram().placed())
                QVERIFY(&node == &other || !node.isLabelled || !node.box.intersects(other.box));
        }
        for (int press = 0; press < 20; ++press)
            QTest::keyClick(&diagram(), Qt::Key_Plus);
        QCOMPARE(labelled(), std::ssize(diagram().tree()->tree.nodes));
        const double left = diagram().boxOf(diagram().placed().front()).left();
        QTest::keyClick(&diagram(), Qt::Key_Right);
        QVERIFY(diagram().boxOf(diagram().placed().front()).left() < left);
    }

    void theRegionsFollowTheSliderWhichMovesTheStudysCosts() {
        openView("Regression", "Decision regions");
        const auto* chart = driver_->find<ChartView>("Decision regions chart");
        const auto reviewed = [&] { return std::ranges::count(chart->spec().regions->classes, 1); };
        const auto before = reviewed();
        QTest::keyClick(driver_->find("Cost ratio"), Qt::Key_End);
        QCOMPARE(driver_->study().decision().losses.missedClaim().fixed, 200'000.0);
        QVERIFY(reviewed() > before);
        driver_->press("Ctrl+Z");
        QCOMPARE(reviewed(), before);

        driver_->goTo("Decide");
        for (int press = 0; press < 12; ++press)
            QTest::keyClick(driver_->find("Cost ratio"), Qt::Key_Right);
        openView("Regression", "Decision regions");
        const auto cells = static_cast<double>(chart->spec().regions->classes.size());
        COMPARE_NEAR(static_cast<double>(reviewed()) / cells, 0.5, 0.15);
        driver_->study().editDecision([](DecisionSettings& decision) { decision = {}; });

        driver_->choose("Predictor across", "claimed_amount");
        driver_->choose("Predictor up", "region");
        driver_->waitUntilIdle();
        QCOMPARE(chart->spec().y.categories.size(), 7);
        driver_->choose("Predictor across", "region");
        VERIFY_CONTAINS(driver_->text("View message"), "two different");
        driver_->choose("Predictor across", "claimed_amount");
    }

    void editingAClaimChangesItsScoreAndNothingInTheStudy() {
        driver_->goTo("Claims");
        auto* list = driver_->find<QTableView>("Claim list");
        driver_->choose("Model of the list", "Regression");
        driver_->clickCell(list, 1, 0);
        const QString listed = list->model()->index(1, 1).data().toString();
        QTRY_VERIFY(driver_->text("Claim score").contains(listed));
        QCOMPARE(driver_->text("Claim decision"), "Review");
        VERIFY_CONTAINS(driver_->text("Reason"), "log-odds");

        const ComparisonPointer comparison = driver_->study().comparison();
        editValue("witnesses", "many");
        QTRY_VERIFY(driver_->text("Value note").contains("takes a number"));
        editValue("witnesses", "90");
        QTRY_VERIFY(driver_->text("Grounds").contains("Without the edits, the score is " + listed));
        QVERIFY(!driver_->text("Claim score").contains(listed));
        editValue("region", "Atlantis");
        QTRY_VERIFY(driver_->text("Value note").contains("Unseen in training"));
        QCOMPARE(driver_->study().comparison(), comparison);

        driver_->click("Undo edits");
        QTRY_VERIFY(driver_->text("Claim score").contains(listed));
    }

    void aClaimStaysSelectedAsTheModelChanges() {
        driver_->goTo("Claims");
        driver_->choose("Claims to list", "All validation claims");
        driver_->waitUntilIdle();
        auto* list = driver_->find<QTableView>("Claim list");
        QTRY_VERIFY(list->model()->rowCount() > 400);
        QTest::keyClick(list, Qt::Key_End, Qt::ControlModifier);
        const QString row = "Row " + list->currentIndex().siblingAtColumn(0).data().toString();
        QTRY_COMPARE(driver_->text("Claim shown"), row);
        driver_->choose("Model of the list", "Neighbours");
        QTRY_VERIFY(driver_->text("Model that explains").startsWith("Neighbours"));
        QCOMPARE(driver_->text("Claim shown"), row);
        QVERIFY(list->currentIndex().row() > 10);
        QVERIFY(list->viewport()->rect().contains(
            QPoint(1, list->visualRect(list->currentIndex()).center().y())));
        QCOMPARE(static_cast<FigureView*>(driver_->find("Evidence"))->table().header[1], "Distance");
        VERIFY_CONTAINS(driver_->text("Claim score"),
                        list->currentIndex().siblingAtColumn(1).data().toString());
    }

    void everyViewWorksWithMoreClasses() {
        trainOn([](StudySettings& settings) {
            settings.outcome = {.column = "injury", .kind = OutcomeDefinition::Kind::Classes};
        });
        QCOMPARE(countViews(), 45);
        driver_->goTo("Claims");
        QTRY_COMPARE(static_cast<FigureView*>(driver_->find("Expected costs"))->table().rows.size(), 3U);
    }

    void aScoreColumnHasOnlyItsCalibration() {
        trainOn([](StudySettings& settings) {
            settings.skippedModels = modelsOtherThan({});
            settings.roles["claimed_amount"] = Role::Score;
            settings.values.set(splitMethodSetting, "stratified");
        });
        QCOMPARE(countViews(), 1);
        driver_->goTo("Claims");
        driver_->choose("Claims to list", "All validation claims");
        QTRY_VERIFY(driver_->text("Reason").contains("came with the file"));
    }
};

CLAIMLENS_TEST(ModelViewsTest)
#include "model_views_test.moc"
