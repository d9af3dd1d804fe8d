#include "engine/core/random.h"
#include "engine/evaluate/auc.h"
#include "engine/models/boosting/boost_learner.h"
#include "engine/models/scorecard/points_writing.h"
#include "engine/models/scorecard/scorecard_learner.h"
#include "engine/present/points_tables.h"
#include "engine/study/training.h"
#include "tests/support/checks.h"
#include "tests/support/studies.h"
#include "tests/support/test_registry.h"
#include "tests/support/training_sets.h"

#include <QRegularExpression>

using namespace claimlens;
using namespace claimlens::testing;

class ScorecardTest : public QObject {
    Q_OBJECT

    using Truth = double (*)(double a, double b);

    /// Numbers a, b and noise, each uniform from -1 to 1, with these log-odds.
    static TrainingSet drawnFrom(Truth logOdds, std::size_t rows, std::uint64_t seed = 1) {
        Random random(seed);
        std::array<std::vector<double>, 3> numbers;
        Labels labels;
        for (std::size_t row = 0; row < rows; ++row) {
            for (std::vector<double>& column : numbers)
                column.push_back(2 * random.uniform() - 1);
            const double odds = std::exp(logOdds(numbers[0].back(), numbers[1].back()));
            labels.push_back(random.uniform() < odds / (1 + odds) ? 1 : 0);
        }
        return trainingSetOf({Column::ofNumbers("a", numbers[0]), Column::ofNumbers("b", numbers[1]),
                              Column::ofNumbers("noise", numbers[2])},
                             labels);
    }

    static PointsTable tableOf(const TrainingSet& training, const Settings& settings = {}) {
        return *formOf<PointsTable>(scorecardLearner().fit({training, settings}).model.get());
    }

    static double logOddsAt(const PointsTable& table, const TrainingSet& training, double a, double b) {
        const Table row(
            {Column::ofNumbers("a", {a}), Column::ofNumbers("b", {b}), Column::ofNumbers("noise", {0})});
        const Scores scores = table.predict(training.preparation().apply(row), {});
        return std::log(scores.values[1] / scores.values[0]);
    }

    /// As a reader of the printed table would judge it.
    static bool meets(const QString& condition, const Column& column, RowIndex row) {
        if (column.isMissing(row))
            return condition.endsWith("or blank");
        if (column.type() != ColumnType::Number)
            return condition.split(", ").contains(column.text(row));
        const auto limit = [&](const QString& word, double otherwise) {
            const auto found = QRegularExpression(word + " (-?[0-9.]+)").match(condition);
            return found.hasMatch() ? found.captured(1).toDouble() : otherwise;
        };
        return column.numbers()[row] > limit("over", -1e9) && column.numbers()[row] <= limit("up to", 1e9);
    }

private Q_SLOTS:
    void aCurveFollowsTheTruth() {
        const TrainingSet training = drawnFrom([](double a, double) { return 3 * a * a - 1; }, 8000);
        const PointsTable table = tableOf(training);
        QCOMPARE(titleOfTerm(table.terms.front(), training.preparation().schema()), "a");
        for (const double a : {-0.9, -0.5, 0.0, 0.5, 0.9})
            COMPARE_NEAR(logOddsAt(table, training, a, 0), 3 * a * a - 1, 0.4);
    }

    void aPairFindsWhatNoCurveCan() {
        const TrainingSet training =
            drawnFrom([](double a, double b) { return a * b > 0 ? 1.5 : -1.5; }, 3000);
        const PointsTable table = tableOf(training);
        for (const double a : {-0.5, 0.5})
            for (const double b : {-0.5, 0.5})
                COMPARE_NEAR(logOddsAt(table, training, a, b), 6 * a * b, 0.6);
        const PointsTable curves = tableOf(training, Settings().set(scorecardPairsSetting, "0"));
        QVERIFY(std::ranges::none_of(curves.terms, &PointsTerm::isPair));
    }

    void aRequiredTrendHoldsAgainstTheData() {
        const TrainingSet training =
            drawnFrom([](double a, double b) { return std::sin(5 * a) + a - b + 2 * a * b; }, 3000);
        const auto alwaysRises = [&](const PointsTable& table, double sign, bool alongA) {
            for (const double other : {-0.9, 0.0, 0.9}) {
                double before = -1e9;
                for (int step = -20; step <= 20; ++step) {
                    const double value = step / 20.0;
                    const double now =
                        sign * logOddsAt(table, training, alongA ? value : other, alongA ? other : value);
                    if (now < std::exchange(before, now))
                        return false;
                }
            }
            return true;
        };
        QVERIFY(!alwaysRises(tableOf(training), 1, true));
        const PointsTable held =
            tableOf(training, Settings().set(boostRisingSetting, "a").set(boostFallingSetting, "b"));
        QVERIFY(alwaysRises(held, 1, true) && alwaysRises(held, -1, false));
        QVERIFY(logOddsAt(held, training, 0.9, 0) > logOddsAt(held, training, -0.9, 0));
    }

    void theTableKeepsToItsLinesAndCountsEveryRow() {
        const TrainingSet training = randomTable(1500, 2, 3).trainingSet();
        for (const std::size_t most : {2, 9, 30}) {
            const PointsTable table =
                tableOf(training, Settings().set(scorecardLinesSetting, QString::number(most)));
            QVERIFY(table.lineCount() >= 2 && table.lineCount() <= most);
            for (const PointsTerm& term : table.terms)
                QCOMPARE(std::accumulate(term.classRows.begin(), term.classRows.end(), 0U), 1500U);
        }
    }

    void thePrintedPointsAddUpToTheScoreByHand() {
        LabelledTable drawn = randomTable(2000, 2, 5);
        QStringList outcomes;
        for (RowIndex row = 0; row < drawn.labels.size(); ++row) {
            const bool isTurned =
                drawn.predictors.column("kind").text(row) == drawn.predictors.column("kind").text(0);
            outcomes << ((drawn.labels[row] == 1) != isTurned ? "yes" : "no");
        }
        auto columns = drawn.predictors.columns();
        std::erase_if(columns, [](const auto& column) { return column->name() == "colour"; });
        columns.push_back(std::make_shared<Column>(Column::ofTexts("y", outcomes)));
        StudySettings settings{.outcome = {.column = "y", .positives = {"yes"}},
                               .skippedModels = modelsOtherThan({"scorecard"})};
        settings.values.set(studySpecNamed("prepare.indicators"), "off");
        const StudyResults results = trainStudy(planStudy(Table(columns), settings));
        const ModelResult& model = *results.models.front();
        QVERIFY(std::ranges::any_of(pointsOf(model)->terms, &PointsTerm::isPair));

        const FigureTable printed = pointsFigures(*pointsOf(model), *results.plan, {});
        for (RowIndex claim = 0; claim < model.assessed.size(); claim += 10) {
            int total = printed.rows.front().cells[2].text.toInt();
            std::size_t linesMet = 0;
            for (const FigureRow& line : std::span(printed.rows).subspan(1)) {
                const QStringList names = line.cells[0].text.split(" × ");
                const QStringList conditions = line.cells[1].text.split(" × ");
                bool isMet = true;
                for (qsizetype side = 0; side < names.size(); ++side)
                    isMet = isMet && meets(conditions[side], results.plan->table.column(names[side]),
                                           model.assessed.rows()[claim]);
                total += isMet ? line.cells[2].text.toInt() : 0;
                linesMet += isMet ? 1 : 0;
            }
            QCOMPARE(linesMet, pointsOf(model)->terms.size());
            COMPARE_NEAR(model.uncalibrated.row(claim)[1], 1 / (1 + std::pow(2, -total / 50.0)), 1e-12);
        }
    }

    void cutsAreTheRoundestNumbersThatFit() {
        QCOMPARE(roundestBetween(2, 3), 2.0);
        QCOMPARE(roundestBetween(3968.5, 4011), 4000.0);
        QCOMPARE(roundestBetween(-0.4, 7), 0.0);
        QCOMPARE(roundestBetween(-0.37, -0.21), -0.3);
        QCOMPARE(roundestBetween(0.1 + 0.2, 0.32), 0.31);
        Random random(1);
        for (int trial = 0; trial < 300; ++trial) {
            const double low = random.normal() * std::pow(10, 20 * random.normal());
            const double high = low + std::abs(low) * std::pow(10, -14 * random.uniform());
            QVERIFY(roundestBetween(low, high) >= low && roundestBetween(low, high) < high);
        }
    }
};

CLAIMLENS_TEST(ScorecardTest)
#include "scorecard_test.moc"
