#include "engine/table/read/text/tokenizer.h"
#include "tests/engine/table/read/reading_checks.h"
#include "tests/support/checks.h"
#include "tests/support/test_files.h"
#include "tests/support/test_registry.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace claimlens;
using namespace claimlens::testing;

namespace {

/// The tokenizer's rows: as arrays or, with `isKeyed`, as objects under the first row's names.
QJsonArray rowsAsJson(const reading::RowBlock& block, bool isKeyed) {
    const auto cell = [&](std::size_t row, std::size_t column) {
        return QString::fromStdString(std::string(block.cell(block.rows[row], column)));
    };
    QJsonArray rows;
    for (std::size_t row = isKeyed ? 1 : 0; row < block.rows.size(); ++row) {
        QJsonArray cells;
        QJsonObject named;
        for (std::size_t column = 0; column < block.rows[row].cellCount; ++column) {
            cells << cell(row, column);
            named[cell(0, column)] = cell(row, column);
        }
        rows << (isKeyed ? QJsonValue(named) : QJsonValue(cells));
    }
    return rows;
}

} // namespace

class RealTablesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aPublicTableHasItsPublishedShapeAndCounts_data() {
        QTest::addColumn<QList<int>>("rowsColumnsPositives");
        QTest::addColumn<QString>("outcome");
        QTest::addColumn<QString>("positive");
        const auto add = [](const char* file, const QList<int>& counts, const char* outcome,
                            const char* positive) { QTest::newRow(file) << counts << outcome << positive; };
        add("ausautobi8999.csv", {22036, 15, 1825}, "AggClaim", "above 100000");
        add("insurance_claims.csv", {1000, 40, 247}, "fraud_reported", "Y");
        add("insurance_claims_semicolon.csv", {999, 40, 247}, "fraud_reported", "Y");
        add("insurance_claims.xlsx", {1000, 35, 247}, "fraud_reported", "Y");
        add("fraud_oracle.csv", {15420, 33, 923}, "FraudFound_P", "1");
        add("car_insurance_claim.csv", {10302, 27, 2746}, "CLAIM_FLAG", "1");
        add("datacar.csv", {67856, 11, 4624}, "clm", "1");
        add("autobi.csv", {1340, 9, 685}, "ATTORNEY", "1");
        add("churn_train350.csv", {350, 12, 157}, "churn", "1");
        add("churn_test150.csv", {150, 12, 75}, "churn", "1");
        add("german.data-numeric", {1000, 25, 700}, "column_25", "1");
        add("german_noheader.csv", {1000, 21, 300}, "column_21", "2");
        add("spambase.tsv", {4601, 59, 1813}, "spam", "spam");
        add("bank.csv", {4521, 17, 521}, "y", "yes");
        add("bankloan_fr.csv", {700, 9, 183}, "defaut", "1");
        add("adult.test", {16281, 15, 3846}, "column_15", ">50K.");
        add("ev_rebates_utf16.txt", {39305, 7, 0}, "Aide_financiere", "above 1e9");
    }
    void aPublicTableHasItsPublishedShapeAndCounts() {
        QFETCH(QList<int>, rowsColumnsPositives);
        QFETCH(QString, outcome);
        QFETCH(QString, positive);
        const QString path = realTablePath(QTest::currentDataTag());
        if (path.isEmpty())
            QSKIP("The public tables are not here.");
        const Table table = readTable(path).table;
        const Column& column = table.column(outcome);
        const bool isAmount = positive.startsWith("above");
        QVERIFY(!isAmount || column.type() == ColumnType::Number);
        int positives = 0;
        for (std::size_t row = 0; row < column.size(); ++row)
            positives +=
                isAmount ? column.numbers()[row] > positive.mid(6).toDouble() : column.text(row) == positive;
        QCOMPARE(QList<int>(
                     {static_cast<int>(table.rowCount()), static_cast<int>(table.columnCount()), positives}),
                 rowsColumnsPositives);
    }

    void thePublicSyntaxCasesGiveTheirExpectedCells() {
        const QString root = realTablePath("format");
        if (root.isEmpty())
            QSKIP("The public syntax cases are not here.");
        int compared = 0;
        for (const char* folder : {"/csv-spectrum/csvs", "/csv-test-data/csv"}) {
            for (const QFileInfo& file : QDir(root + folder).entryInfoList({"*.csv"})) {
                if (file.baseName().startsWith("bad-"))
                    continue;
                const reading::Tokens tokens =
                    reading::tokenize({fileContents(file.filePath()).toStdString()}, {});
                const QJsonArray expected = QJsonDocument::fromJson(fileContents(file.path() + "/../json/" +
                                                                                 file.baseName() + ".json"))
                                                .array();
                QVERIFY2(rowsAsJson(tokens.block, !expected.at(0).isArray()) == expected,
                         qPrintable(file.filePath()));
                ++compared;
            }
        }
        QCOMPARE(compared, 29);
    }
};

CLAIMLENS_TEST(RealTablesTest)
#include "real_tables_test.moc"
