#include "app/pages/common/table_browser.h"
#include "tests/support/checks.h"
#include "tests/support/test_registry.h"
#include "tests/support/trained_studies.h"
#include "tests/support/window/window_driver.h"
#include "widgets/decision/cost_slider.h"
#include "widgets/decision/matrix_view.h"
#include "widgets/kit/controls.h"
#include "widgets/tables/figure_view.h"

#include <QHeaderView>
#include <QMessageBox>
#include <QScrollBar>
#include <QSlider>

using namespace claimlens;
using namespace claimlens::testing;

class DecidePageTest : public QObject {
    Q_OBJECT

    std::unique_ptr<WindowDriver> ui_;

    QString columnAfterTheDecision() {
        auto* list = ui_->find<TableBrowser>("Claim list");
        if (!QTest::qWaitFor([&] { return list->model()->rowCount() > 0; }))
            return {};
        return list->model()
            ->headerData(list->horizontalHeader()->logicalIndex(4), Qt::Horizontal)
            .toString();
    }

private Q_SLOTS:
    void init() {
        static const Study study = trainedStudy();
        ui_ = std::make_unique<WindowDriver>();
        ui_->study().open(study);
    }

    void cleanup() { ui_.reset(); }

    void enterDoesNotRevealTheTestSetAndRevealingLeavesTheMatricesTheirRoom() {
        ui_->clickTab("Test set");
        QCoreApplication::processEvents();
        const QSize before = ui_->find<MatrixView>()->size();
        ui_->click("Reveal the test set…");
        QTest::keyClick(ui_->find<QMessageBox>(), Qt::Key_Return);
        ui_->waitUntilIdle();
        QVERIFY(ui_->study().ledger().looks().empty());
        ui_->click("Reveal the test set…");
        ui_->click("Reveal");
        ui_->find("Looks");
        QTest::qWait(50);
        QCOMPARE(ui_->find<MatrixView>()->size(), before);
    }

    void aCostThatNamesAColumnShowsWholeAndACapacityIsSpeltOut() {
        ui_->type("Missed claim", "50 + 40% of claimed_amount");
        const auto* field = ui_->find<QLineEdit>("Missed claim");
        QVERIFY(field->width() > field->fontMetrics().horizontalAdvance(field->text()) + 16);
        ui_->type("Capacity", "7");
        VERIFY_CONTAINS(ui_->text("Cost note"), "At most 7 reviews");
    }

    void aColumnsNameAloneIsAllOfItsAmount() {
        VERIFY_CONTAINS(ui_->text("Cost note"), "only examples");
        ui_->type("Missed claim", "Claimed_Amount");
        QVERIFY((ui_->study().decision().losses.missedClaim() == Loss{0, 1, "claimed_amount"}));
        QVERIFY(!ui_->shows("Cost note"));
    }

    void aCapacityThatWaitedForTheVolumeIsTakenWithIt() {
        ui_->study().open(trainedStudy([](Study& study) {
            for (const QString& name : study.data.table.names())
                if (study.data.table.column(name).type() == ColumnType::Date)
                    study.settings.roles[name] = Role::Afterwards;
        }));
        ui_->type("Capacity", "10 a week");
        VERIFY_CONTAINS(ui_->text("Cost note"), "needs the volume");
        ui_->type("Volume", "100 a week");
        QCOMPARE(ui_->text("Capacity"), "10 a week");
        QCOMPARE(ui_->study().comparison()->capacity().value_or(0),
                 ui_->study().comparison()->claimCount() / 10);
    }

    void everyModelIsListedAndNoTableScrollsSidewaysOrMovesTheTabs() {
        ui_->window().resize(1280, 720);
        QCoreApplication::processEvents();
        const auto placeOfTabs = [&] { return ui_->find("Figures")->mapTo(&ui_->window(), QPoint()); };
        const QPoint place = placeOfTabs();
        ui_->type("False alarm", "$2,000,000");
        ui_->type("Missed claim", "$12,000,000");
        ui_->type("Capacity", "7");
        QCOMPARE(ui_->find<QTableView>("Standings")->model()->rowCount(),
                 std::ssize(ui_->study().results().models));
        for (const QString tab : {"Models", "Rates", "Baselines", "Groups", "AUC tests", "Runs"}) {
            ui_->clickTab(tab);
            const auto* view = ui_->find<QTableView>(tab == "Models" ? "Standings" : tab);
            QTRY_VERIFY(view->model()->rowCount() > 0);
            if (tab == "Runs")
                QTRY_VERIFY(view->model()->index(0, 1).data().toString().contains('m'));
            QTRY_VERIFY2(view->horizontalScrollBar()->maximum() == 0, qPrintable(tab));
            QCOMPARE(placeOfTabs(), place);
        }
    }

    void anotherStudyStartsAtItsCurvesAndMatrices() {
        ui_->clickTab("Team");
        ui_->clickTab("Runs");
        QVERIFY(!ui_->shows("Confusion matrices"));
        ui_->study().open(Study(ui_->study().study()));
        QVERIFY(ui_->shows("Confusion matrices"));
        QVERIFY(!ui_->shows("Team note"));
    }

    void aCostThatIsBeingTypedOutlastsTheArrivalOfModels() {
        auto* field = ui_->find<QLineEdit>("Missed claim");
        field->setFocus();
        field->selectAll();
        QTest::keyClicks(field, "45");
        ui_->study().train();
        ui_->waitUntilIdle();
        QTest::keyClicks(field, "0\r");
        QCOMPARE(ui_->study().decision().losses.missedClaim().fixed, 450);
    }

    void undoAndExportWorkFromAFieldWhoseTextIsCommitted() {
        ui_->type("Missed claim", "450");
        ui_->press("Ctrl+Z");
        QCOMPARE(ui_->study().decision().losses.missedClaim().fixed, 1200);
        QCOMPARE(ui_->text("Missed claim"), "1,200");
        ui_->press("Ctrl+E");
        QVERIFY(ui_->shows("Resolution"));
    }

    void theBandFollowsAThresholdByHandUntilTheSliderEndsIt() {
        const auto* slider = ui_->find<CostSlider>();
        const auto winnerUnderHandle = [&] {
            const auto stop = static_cast<std::size_t>(ui_->find<QSlider>("Cost ratio")->value());
            return stop < slider->band().size() ? slider->band()[stop].value_or(BandWinner()).name
                                                : "not yet";
        };
        ui_->type("Threshold", "nothing");
        QTRY_COMPARE(winnerUnderHandle(), "");
        QTest::keyClick(ui_->find<QSlider>("Cost ratio"), Qt::Key_Right);
        const Comparison& moved = *ui_->study().comparison();
        QTRY_COMPARE(winnerUnderHandle(), moved.results().models[moved.cheapest().value_or(0)]->title);
    }

    void baselinesAreThoseOfTheChosenModel() {
        ui_->clickTab("Baselines");
        ui_->choose("Model to set against the baselines", "Neighbours");
        const FigureTable& table = static_cast<FigureView*>(ui_->find<QTableView>("Baselines"))->table();
        QCOMPARE(table.rows.at(0).cells[0].text, "Review nothing");
        for (const FigureRow& row : table.rows)
            QCOMPARE(row.series, std::optional(ui_->study().results().models[2]->series));
    }

    void manyClassesShowOneMatrixAtATimeAndItsCellsListThatModelsClaims() {
        ui_->goTo("Claims");
        QCOMPARE(columnAfterTheDecision(), "fraud_found");
        ui_->study().open(trainedStudy([](Study& study) {
            study.settings.outcome = {"region", OutcomeDefinition::Kind::Classes};
        }));
        ui_->choose("Model whose matrix is shown", "Neighbours");
        auto* matrices = ui_->find<MatrixView>();
        QCOMPARE(matrices->matrices().panels.size(), 1U);
        QCOMPARE(matrices->matrices().panels[0].title, "Neighbours");
        QTest::mouseClick(matrices, Qt::LeftButton, {}, matrices->areaOf({}).center());
        QCOMPARE(ui_->find<QComboBox>("Model of the list")->currentText(), "Neighbours");
        ui_->choose("Claims to list", "All validation claims");
        QCOMPARE(columnAfterTheDecision(), "region");
    }
};

CLAIMLENS_TEST(DecidePageTest)
#include "decide_page_test.moc"
