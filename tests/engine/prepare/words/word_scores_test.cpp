#include "engine/prepare/training_set.h"
#include "engine/prepare/words/folded_text.h"
#include "engine/prepare/words/prose.h"
#include "tests/support/noted_claims.h"
#include "tests/support/test_registry.h"

#include <QTest>

using namespace claimlens;
using namespace claimlens::testing;

class WordScoresTest : public QObject {
    Q_OBJECT

    static WordLists listsOf(const Column& column) { return WordLists::of(column, allRows(column.size())); }

    static Labels labelsOf(const Table& table) {
        Labels labels;
        for (RowIndex row = 0; row < table.rowCount(); ++row)
            labels.push_back(isYes(table, row) ? 1 : 0);
        return labels;
    }

    static Labels flipped(Labels labels, const Rows& rows) {
        for (const RowIndex row : rows)
            labels[row] = 1 - labels[row];
        return labels;
    }

    static WordModel modelOf(const Column& column, const Labels& labels) {
        return FoldedText(listsOf(column), labels, 2, Folds::stratified(labels, 5, 1)).model({});
    }

private Q_SLOTS:
    void wordsAreFoldedAndNumbersArePauses() {
        QStringList words;
        for (const WordSpan& span : findWords("Driver’s STRASSE, Straße 12b <b>"))
            words << span.word;
        QCOMPARE(words, (QStringList{"driver's", "strasse", "", "strasse", "", "", "b", ""}));
    }

    void onlyCommonTermsEnterAModel() {
        QStringList texts;
        for (int row = 0; row < 5; ++row) {
            texts << QString("Burst pipe, case %1").arg(row) << "Mrs Copied";
            texts << QString(row < 4 ? "Zebedee %1" : "%1").arg(row);
        }
        Labels labels(texts.size());
        labels[0] = 1;
        QCOMPARE(modelOf(Column::ofTexts("note", texts), labels).terms,
                 (QStringList{"burs-", "burst", "burst pipe", "case", "case-", "pipe", "pipe-"}));
    }

    /// There each weight is twice the sum of its TF-IDF values times the residuals.
    void theFitReachesTheRidgeOptimum() {
        const Table table = notedClaims(400);
        const Column& column = table.column("story");
        const Labels labels = labelsOf(table);
        const WordModel model = modelOf(column, labels);
        const auto members = static_cast<double>(std::ranges::count(labels, 1));
        const std::vector<double> scores = model.scoresOf(column, allRows(400)).front();
        const Corpus corpus(listsOf(column));
        std::vector<double> expected(model.terms.size());
        for (RowIndex row = 0; row < 400; ++row) {
            const double residual =
                labels[row] - 1 / (1 + (400 - members) / members * std::exp(-scores[row]));
            std::map<std::uint32_t, double> values;
            double squares = 0;
            for (const TermId term : corpus.termsIn(corpus.textOf()[row])) {
                if (const auto place = model.find(corpus.nameOf(term))) {
                    values[*place] = 1 + std::log(401.0 / (model.rowCounts[*place] + 1));
                    squares += values[*place] * values[*place];
                }
            }
            for (const auto& [place, value] : values)
                expected[place] += 2 * residual * value / std::sqrt(squares);
        }
        for (std::size_t place = 0; place < expected.size(); ++place)
            QVERIFY2(std::abs(expected[place] - model.fit.weights[0][place]) < 0.05,
                     qPrintable(model.terms[place]));
        QVERIFY(std::ranges::max(model.fit.weights[0]) > 1);
    }

    void noScoreSeesItsOwnGroupOrTheRowsHeldOut() {
        const Table table = notedClaims(300);
        const WordLists lists = listsOf(table.column("story"));
        const Labels labels = labelsOf(table);
        Rows groups;
        for (RowIndex row = 0; row < 300; ++row)
            groups.push_back(row / 3);
        const Folds folds = Folds::byGroup(groups, 10, 1);
        const FoldedText text(lists, labels, 2, folds);

        const Rows group{30, 31, 32};
        const FoldedText otherGroup(lists, flipped(labels, group), 2, folds);
        QCOMPARE(gather(otherGroup.scores()[0], group), gather(text.scores()[0], group));
        QVERIFY(otherGroup.scores() != text.scores());
        for (const std::size_t fold : {0, 7}) {
            QCOMPARE(gather(otherGroup.scores(fold)[0], group), gather(text.scores(fold)[0], group));
            QVERIFY(FoldedText(lists, flipped(labels, folds.heldOut(fold)), 2, folds).scores(fold) ==
                    text.scores(fold));
        }
    }

    void noScoreSeesLaterRows() {
        const Table table = notedClaims(300);
        const WordLists lists = listsOf(table.column("story"));
        const Labels labels = labelsOf(table);
        const Rows order = allRows(300);
        const Folds folds = Folds::byTime(std::vector<double>(order.begin(), order.end()), 5);
        const Rows fromFourthPeriod(order.begin() + 150, order.end());
        const Rows toFourthPeriod(order.begin(), order.begin() + 200);
        const std::vector<double> scores = FoldedText(lists, labels, 2, folds).scores()[0];
        const std::vector<double> others =
            FoldedText(lists, flipped(labels, fromFourthPeriod), 2, folds).scores()[0];
        QCOMPARE(gather(others, toFourthPeriod), gather(scores, toFourthPeriod));
        QCOMPARE(scores[0], 0.0);
        QVERIFY(others[299] != scores[299]);
    }

    void oversampledRowsKeepTheirHeldOutScores() {
        const Table table = notedClaims(300);
        const Labels labels = labelsOf(table);
        const auto sampleUnder = [&](Resampling resampling) {
            return TrainingSet(onlyColumns(table, {"story"}), labels, 2, Folds::stratified(labels, 5, 1),
                               {.resampling = resampling, .texts = {{0, {}}}})
                .whole();
        };
        const Sample drawn = sampleUnder(Resampling::Oversample);
        QVERIFY(drawn.rowCount() > 300);
        QCOMPARE(drawn.features.columns[0].numbers,
                 gather(sampleUnder(Resampling::None).features.columns[0].numbers, drawn.origins));
    }

    void proseIsToldFromNamesAndAddresses_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("pattern");
        QTest::addColumn<bool>("isText");
        QTest::newRow("sentence") << "x"
                                  << "Water came in by the %1 door" << true;
        QTest::newRow("capitals") << "x"
                                  << "STRAINED BACK WHILE LIFTING %2" << true;
        QTest::newRow("German") << "x"
                                << "Das Dach wurde durch %1 beschädigt" << true;
        QTest::newRow("Chinese") << "x"
                                 << "厨房的水管破裂导致地板和墙壁严重损坏%1" << true;
        QTest::newRow("terse") << "LossDescription"
                               << "%1 damage" << true;
        QTest::newRow("name") << "x"
                              << "Maria de la %4" << false;
        QTest::newRow("name in capitals") << "x"
                                          << "JOHN PAUL %2" << false;
        QTest::newRow("firm") << "x"
                              << "Smith and %4 Motor Repairs Ltd" << false;
        QTest::newRow("address") << "x"
                                 << "%3 rue de la %1, 75002 paris" << false;
        QTest::newRow("long address") << "x"
                                      << "FLAT %3, OLD MILL HOUSE, %2 ROAD, LEEDS" << false;
        QTest::newRow("named address") << "home_address"
                                       << "the old mill on the %1 road" << false;
        QTest::newRow("identifier") << "notes"
                                    << "ab-cd-ef-%1-gh-ij-kl" << false;
        QTest::newRow("few levels") << "x"
                                    << "Water came in by the door" << false;
    }

    void proseIsToldFromNamesAndAddresses() {
        QFETCH(QString, name);
        QFETCH(QString, pattern);
        QFETCH(bool, isText);
        QStringList texts;
        for (int row = 0; row < 100; ++row) {
            const QString word = QString("q") + QChar(u'a' + row / 10) + QChar(u'a' + row % 10);
            texts << QString(pattern)
                         .replace("%1", word)
                         .replace("%2", word.toUpper())
                         .replace("%3", QString::number(row))
                         .replace("%4", 'Q' + word);
        }
        QCOMPARE(isProse(Column::ofTexts(name, texts), allRows(100)), isText);
    }

    void codesThatDifferInCaseStayApart() {
        QStringList codes;
        Labels labels;
        for (int row = 0; row < 20; ++row) {
            codes << (row % 2 == 0 ? "a1" : "A1");
            labels.push_back(static_cast<ClassIndex>(row % 2));
        }
        const TrainingSet training(Table(std::vector{Column::ofTexts("code", codes)}), labels, 2,
                                   Folds::stratified(labels, 2, 1));
        const Features features =
            training.preparation().apply(Table(std::vector{Column::ofTexts("code", {"a1", "A1"})}));
        QCOMPARE(features.schema.at(0).levels[features.columns[0].levels[0]], QString("a1"));
        QCOMPARE(features.schema.at(0).levels[features.columns[0].levels[1]], QString("A1"));
    }
};

CLAIMLENS_TEST(WordScoresTest)
#include "word_scores_test.moc"
