#include "engine/prepare/outcome_suggestion.h"
#include "engine/prepare/outcome_values.h"
#include "engine/present/outcome_words.h"
#include "engine/project/saved_parts.h"
#include "tests/support/checks.h"
#include "tests/support/test_registry.h"

using namespace claimlens;
using namespace claimlens::testing;

class OutcomeTest : public QObject {
    Q_OBJECT

    static Column columnOf(const std::vector<std::pair<QString, int>>& counts) {
        QStringList texts;
        for (const auto& [text, count] : counts)
            texts << QStringList(count, text);
        return Column::ofTexts("y", texts);
    }
    static Labels labelsOf(const QStringList& texts, const QStringList& positives,
                           const QStringList& negatives = {}) {
        return defineOutcome(Table({Column::ofTexts("y", texts)}),
                             {.column = "y", .positives = positives, .negatives = negatives})
            .labels;
    }

private Q_SLOTS:
    void wordsSettleWhichAnswerIsPositiveWhateverItsShare() {
        const std::vector<std::pair<QString, QString>> pairs{{"Fraud", "Not Fraud"},
                                                             {"Fraud", "Legit"},
                                                             {"fraud", "No Fraud"},
                                                             {"bad", "good"},
                                                             {"Fraudulent", "non-fraudulent"},
                                                             {"Not legit", "Legit"},
                                                             {"Attorney", "no_attorney"},
                                                             {"Siu", "genuine"},
                                                             {"spam", "nonspam"},
                                                             {"Ja", "Nein"},
                                                             {"Fraud found", "Fraud not found"},
                                                             {"Fraud confirmed", "Fraud ruled out"},
                                                             {"Fraud", "Fraud-free"},
                                                             {"Y - Fraud", "N - No fraud"},
                                                             {"Fraud - not paid", "Paid"},
                                                             {"Charged Off", "Fully Paid"},
                                                             {"Invalid", "Valid"}};
        for (const auto& [positive, negative] : pairs)
            for (const int share : {10, 50, 55, 90})
                QCOMPARE(suggestOutcome(columnOf({{positive, share}, {negative, 100 - share}})).positives,
                         QStringList{positive});
    }

    void raritySettlesItOnlyWhereWordsDoNotAndOneIsClearlyRarer() {
        QCOMPARE(suggestOutcome(columnOf({{"A", 76}, {"B", 24}})).positives, QStringList{"B"});
        QCOMPARE(suggestOutcome(columnOf({{"1", 70}, {"2", 30}})).positives, QStringList{"2"});
        const Column even = columnOf({{"A", 55}, {"B", 45}});
        VERIFY_CONTAINS(errorFrom([&] { defineOutcome(Table({even}), suggestOutcome(even)); }),
                        "Choose which value");
    }

    void aLastColumnOfClassesIsSuggestedOnlyBesideMeasurements() {
        const Column species = Column::ofTexts("species", {"oak", "ash", "elm", "oak"});
        const Column height = Column::ofNumbers("height", {21, 17, 25, 19});
        const OutcomeDefinition classes{"species", OutcomeDefinition::Kind::Classes};
        QVERIFY(suggestOutcome(Table({height, species})) == classes);
        QVERIFY(!suggestOutcome(Table({species, height})));
        QVERIFY(!suggestOutcome(Table({Column::ofTexts("soil", {"clay", "sand", "peat", "clay"}), species})));
    }

    void spellingsOfYesAreOneAnswer() {
        const QStringList texts{"Yes", "Yes", "Y", "1", "TRUE", "No", "N", "0", "FALSE"};
        for (const char* wanted : {"Yes", "y", "1", "true", "ja"})
            QCOMPARE(labelsOf(texts, {wanted}), (Labels{1, 1, 1, 1, 1, 0, 0, 0, 0}));
        const Table table({Column::ofTexts("y", texts)});
        QCOMPARE(defineOutcome(table, suggestOutcome(table).value()).description, "y = Yes");
        QCOMPARE(defineOutcome(Table({Column::ofNumbers("y", {0, 1})}), {.column = "y", .positives = {"Yes"}})
                     .labels,
                 (Labels{0, 1}));
    }

    void codesThatOnlyLookLikeYesStayApart() {
        QCOMPARE(labelsOf({"T", "Y", "S", "W", "F", "A"}, {"T"}), (Labels{1, 0, 0, 0, 0, 0}));
        VERIFY_CONTAINS(
            errorFrom([] {
                defineOutcome(Table({Column::ofNumbers("y", {1, 2})}), {.column = "y", .positives = {"Yes"}});
            }),
            "never has");
    }

    void anUndecidedValueIsNoNegativeUnlessTheUserSaysSo() {
        const QStringList texts{"Yes", "No", "unknown", "Pending review", "OPEN", "under_investigation"};
        QCOMPARE(labelsOf(texts, {"Yes"}), (Labels{1, 0, noClass, noClass, noClass, noClass}));
        QCOMPARE(labelsOf(texts, {"Yes", "open"}, {"Unknown"}), (Labels{1, 0, 0, noClass, 1, noClass}));
        QCOMPARE(labelsOf({"Fraud", "Legit", "Open - SIU", "Not yet closed"}, {"Fraud"}),
                 (Labels{1, 0, noClass, noClass}));
        QCOMPARE(labelsOf({"Theft", "Open fracture", "Fire"}, {"Theft"}), (Labels{1, 0, 0}));
        VERIFY_CONTAINS(errorFrom([] { labelsOf({"Fraud", "unknown"}, {"Fraud"}); }), "no negatives");

        const Table table({columnOf({{"Yes", 2}, {"No", 5}, {"pending", 3}, {"", 1}})});
        VERIFY_CONTAINS(describeOutcome(defineOutcome(table, suggestOutcome(table).value())),
                        "undecided (pending): 3 rows. Left out with no outcome: 1 row");
    }

    void anOutcomeIsSavedWholeAndAnOlderOneKeepsItsMeaning() {
        const Table table({Column::ofTexts("y", {"Yes", "Y", "No", "open", "pending"})});
        const OutcomeDefinition today{.column = "y", .positives = {"Yes"}, .negatives = {"open"}};
        ArchiveWriter archive;
        archive.record("today", [&] { saved::saveSettings(archive, {today}); });
        archive.record("older", [&] {
            archive.record("outcome", [&] {
                archive("column", today.column);
                archive("positives", today.positives);
            });
        });
        const QByteArray bytes = archive.finish();
        const auto labelsIn = [&](const char* record) {
            return defineOutcome(table,
                                 saved::loadSettings(ArchiveReader(bytes).record(record), table).outcome)
                .labels;
        };
        QCOMPARE(labelsIn("today"), (Labels{1, 1, 0, 0, noClass}));
        QCOMPARE(labelsIn("older"), (Labels{1, 0, 0, 0, 0}));
    }

    void aDefinitionTakenLiterallyHasOnlyTheValuesThatItNames() {
        const QStringList values{"N", "open", "Y", "Yes"};
        const OutcomeValues meanings(values, ColumnType::Category);
        QCOMPARE(meanings.classesUnder(meanings.takenLiterally({.positives = {"yes"}})),
                 (Labels{0, 0, 0, 1}));
    }
};

CLAIMLENS_TEST(OutcomeTest)
#include "outcome_test.moc"
