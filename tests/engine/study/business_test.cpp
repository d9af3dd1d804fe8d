#include "engine/decide/business_costs.h"
#include "engine/present/business_words.h"
#include "engine/present/disparity_words.h"
#include "engine/study/cost_stops.h"
#include "engine/study/team_curve.h"
#include "tests/support/checks.h"
#include "tests/support/studies.h"
#include "tests/support/test_registry.h"

#include <random>

using namespace claimlens;
using namespace claimlens::testing;

class BusinessTest : public QObject {
    Q_OBJECT

    /// 400 claims over four weeks, with calibrated scores in "p".
    static StudyResults datedScores(const QString& dateName = "report_date") {
        std::mt19937 random(7);
        std::uniform_real_distribution<double> unit;
        std::vector<double> y, p, amount, date, age;
        for (int claim = 0; claim < 400; ++claim) {
            p.push_back(std::round(50 * unit(random) * unit(random)) / 50);
            y.push_back(unit(random) < p.back() ? 1 : 0);
            amount.push_back(std::round(100 + 9000 * unit(random)));
            date.push_back(16'467 + claim % 28);
            age.push_back(claim == 0 ? missingNumber : 64 + claim % 3);
        }
        return resultsOfScores({Column::ofNumbers("y", y), Column::ofNumbers("p", p),
                                Column::ofNumbers("amount", amount), Column::ofDates(dateName, date),
                                Column::ofNumbers("age", age)},
                               {"p"});
    }

    static DecisionSettings business(const Loss& recovery) {
        return {.losses = BusinessCosts{{350}, recovery}.matrix()};
    }

    static GroupResult groupOf(const BinaryCounts& counts, double expected) {
        ConfusionMatrix confusion(2);
        const std::array cells{counts.tn, counts.fp, counts.fn, counts.tp};
        for (std::size_t cell = 0; cell < cells.size(); ++cell)
            for (std::uint64_t claim = 0; claim < cells[cell]; ++claim)
                confusion.add(cell / 2, cell % 2);
        return {"group", {confusion}, {}, expected};
    }

private Q_SLOTS:
    void everyReviewIsPaidFor() {
        const Comparison comparison(datedScores(), business({1000}));
        const Standing& standing = comparison.standings().front();
        QCOMPARE(standing.rule->threshold, 0.35);
        const auto caught = static_cast<double>(standing.assessment.confusion.counts().tp);
        QCOMPARE(comparison.savingOf(0),
                 1000 * caught - 350 * static_cast<double>(standing.assessment.flagged()));
    }

    void theVolumeComesOnlyFromADateOfArrival() {
        DecisionSettings settings = business({1000});
        const Comparison dated(datedScores(), settings);
        QCOMPARE(dated.volume().value_or(Volume()).per(CalendarUnit::Week), 100.0);
        COMPARE_NEAR(dated.yearly(28).value_or(0), 365.25, 1e-9);
        for (const char* name : {"BIRTH", "claimant_dob", "policy_bind_date"})
            QVERIFY2(!Comparison(datedScores(name), settings).volume(), name);
        settings.dateColumn = "policy_bind_date";
        QVERIFY(Comparison(datedScores("policy_bind_date"), settings).volume());
        settings.wording.countsErrors = true;
        QVERIFY(!Comparison(datedScores(), settings).volume());
    }

    void theTeamCurveIsTheSavingUnderEachCapacity() {
        const StudyResults results = datedScores();
        for (const Loss& recovery : {Loss{1000}, Loss{0, 0.3, "amount"}}) {
            DecisionSettings settings = business(recovery);
            settings.reviewer = {5};
            const TeamCurve team(Comparison(results, settings), 0);
            for (int reviewers = 0; reviewers < 12; ++reviewers) {
                settings.capacity = Capacity{5.0 * reviewers, false, CalendarUnit::Week};
                const Comparison limited(results, settings);
                QCOMPARE(limited.capacity(), 20U * reviewers);
                COMPARE_NEAR(team.yearlySaving(reviewers), limited.savingOf(0) * 365.25 / 28, 1e-6);
                COMPARE_NEAR(TeamCurve(limited, 0).worthOfOneMore(),
                             team.yearlySaving(reviewers + 1) - team.yearlySaving(reviewers), 1e-6);
            }
        }
    }

    void theSliderStepsBetweenRoundCosts() {
        const StudyResults results = datedScores();
        const auto expectSteps = [&](const LossMatrix& losses, const QString& expected) {
            const StudyLosses forms = StudyLosses::of(*results.plan, losses);
            const CostStops stops = CostStops::of(forms);
            QStringList texts;
            for (const std::size_t stop : {stops.current - 1, stops.current, stops.current + 1}) {
                texts << stops.missedClaim.at(stop).text();
                COMPARE_NEAR(forms.withCostRatio(stops.ratios[stop]).incurred.missedClaim().share,
                             stops.missedClaim[stop].share, 1e-12);
            }
            QCOMPARE(texts.join(" | ").remove(" of amount"), expected);
        };
        expectSteps(LossMatrix(), "1,100 | 1,200 | 1,300");
        expectSteps(LossMatrix::ofErrors(350, 1234), "1,200 | 1,234 | 1,300");
        expectSteps(business({0, 0.7, "amount"}).losses, "65% | 70% | 75%");
        expectSteps(business({50, 0.4, "amount"}).losses, "50 + 35% | 50 + 40% | 50 + 45%");
        expectSteps(BusinessCosts{{1}, {0, 0.7, "amount"}}.matrix(), "65% | 70% | 75%");
    }

    void bandsAreCutWhereTheUserSays() {
        const Comparison comparison(datedScores(), {});
        const auto sizesOf = [&](const Grouping& grouping) {
            QStringList sizes;
            for (const GroupResult& group : breakDown(comparison, 0, grouping))
                sizes << group.name + ": " + QString::number(group.assessment.confusion.total());
            return sizes.mid(0, 2).join(", ");
        };
        QCOMPARE(sizesOf({"age", {65}, true}), "65 or under: 266, over 65: 133");
        QCOMPARE(sizesOf({"age", {65}}), "under 65: 133, 65 or over: 266");
        VERIFY_CONTAINS(errorFrom([&] { sizesOf({"report_date", {1}}); }), "Only a number");
    }

    void ratiosAreToTheLargestGroupAndSayWhenTooFew() {
        const Disparity found = Disparity::of({groupOf({.tp = 40, .fn = 10, .fp = 80, .tn = 70}, 100),
                                               groupOf({.tp = 50, .fn = 50, .fp = 100, .tn = 300}, 100),
                                               groupOf({.tp = 2, .fn = 1, .fp = 4, .tn = 13}, 3)});
        QCOMPARE(found.reference, 1U);
        const auto valueOfRatio = [](const std::optional<Estimated>& ratio) {
            return ratio ? ratio->value : -1;
        };
        COMPARE_NEAR(valueOfRatio(found.ratios[0].rates[0]), 0.6 / 0.3, 1e-12);
        COMPARE_NEAR(valueOfRatio(found.ratios[0].rates[1]), (80.0 / 150) / 0.25, 1e-12);
        COMPARE_NEAR(valueOfRatio(found.ratios[0].rates[2]), 0.8 / 0.5, 1e-12);
        COMPARE_NEAR(valueOfRatio(found.ratios[0].calibration), 0.5, 1e-12);
        QVERIFY(found.isBeyondChance(found.ratios[0].rates[0]));
        QVERIFY(!found.isBeyondChance(found.ratios[1].calibration));
        const FigureRow small = disparityTable("a", found, {}).rows.back();
        QVERIFY(small.cells[2].text.startsWith("1.00 ("));
        QCOMPARE(small.cells[4].text, "too few to tell");
        QCOMPARE(small.cells[5].text, "too few to tell");
    }

    void aRatiosIntervalHoldsTheTruth95TimesIn100() {
        std::mt19937 random(3);
        const auto drawn = [&](std::uint64_t claims, double rate) {
            const std::uint64_t flagged = std::binomial_distribution<std::uint64_t>(claims, rate)(random);
            const BinaryCounts counts{.fp = flagged, .tn = claims - flagged};
            return Estimated{valueOf(Metric::FlagRate, counts).value_or(0),
                             intervalOf(Metric::FlagRate, counts).value_or(Interval())};
        };
        for (const auto& [claims, rate] : {std::pair(20, 0.1), {60, 0.3}, {400, 0.05}, {15, 0.8}}) {
            constexpr int trials = 4000;
            int held = 0;
            for (int trial = 0; trial < trials; ++trial)
                if (const auto ratio = ratioOfRates(drawn(claims, rate), drawn(500, 0.2)))
                    held += ratio->interval.contains(rate / 0.2) ? 1 : 0;
            COMPARE_NEAR(static_cast<double>(held) / trials, 0.95, 0.025);
        }
    }

    void standInsAreNamedAndUnrelatedPredictorsAreNot() {
        std::mt19937 random(5);
        std::normal_distribution<double> noise;
        std::vector<double> y, height, unrelated;
        QStringList sex, region;
        for (int claim = 0; claim < 600; ++claim) {
            sex << (claim % 2 == 0 ? "F" : "M");
            region << "r" + QString::number(random() % 30);
            height.push_back(claim % 2 * 2 + noise(random));
            unrelated.push_back(noise(random));
            y.push_back(noise(random) > 0.5 ? 1 : 0);
        }
        const Table table(std::vector{Column::ofNumbers("y", y), Column::ofTexts("sex", sex),
                                      Column::ofTexts("region", region), Column::ofNumbers("height", height),
                                      Column::ofNumbers("unrelated", unrelated)});
        StudySettings settings{.outcome = {"y", OutcomeDefinition::Kind::Classes}};
        QCOMPARE(StandIns::of(*planStudy(table, settings), {"sex"}).toLeaveOut({"sex"}), QStringList("sex"));
        settings.roles["sex"] = Role::Excluded;
        QCOMPARE(describeStandIns("sex", StandIns::of(*planStudy(table, settings), {"sex"})).section(' ', 1),
                 "is not a predictor, but height can stand in for it, by partly revealing its groups.");
    }

    void aShortAmountKeepsFourDigits() {
        for (const auto& [amount, text] : {std::pair(99'999.0, "99,999"),
                                           {120'800, "120.8k"},
                                           {999'990, "1.000m"},
                                           {-1'315'520, "-1.316m"},
                                           {12.5e9, "12.50bn"}})
            QCOMPARE(shortAmount(amount), text);
    }
};

CLAIMLENS_TEST(BusinessTest)
#include "business_test.moc"
