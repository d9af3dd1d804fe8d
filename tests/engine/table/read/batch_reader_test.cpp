#include "engine/table/read/batch_reader.h"
#include "tests/engine/table/read/reading_checks.h"
#include "tests/support/checks.h"
#include "tests/support/test_files.h"
#include "tests/support/test_registry.h"

using namespace claimlens;
using namespace claimlens::testing;

namespace {

QString onlyBatchOf(const QByteArray& bytes, std::vector<RequiredColumn> required) {
    QString spelled;
    BatchReader(writeScratchFile("new.csv", bytes), {}, std::move(required)).read([&](const RowBatch& batch) {
        spelled += spelledOut(batch.table);
    });
    return spelled;
}

} // namespace

class BatchReaderTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyBatchFollowsTheWholeFilesLayoutAndConventions() {
        constexpr std::size_t rows = 160'000;
        const QByteArray bytes = "New claims\n\nnote;Paid;code\n" +
                                 QByteArray("\" a;\"\"b\"\"\";1,250;7\n").repeated(rows) +
                                 "c;0,5;oops\nTotal;200000,5;\n";
        BatchReader reader(writeScratchFile("new.csv", bytes), {},
                           {{"code", ColumnType::Number}, {"paid", ColumnType::Number}});
        QCOMPARE(reader.names(), QStringList({"note", "Paid", "code"}));
        QCOMPARE(reader.rowCount(), rows + 1);
        std::vector<RowBatch> batches;
        std::vector<std::string> firstCells;
        const ImportReport report = reader.read([&](const RowBatch& batch) {
            if (batches.empty())
                firstCells.assign(batch.cellsOf(0).begin(), batch.cellsOf(0).end());
            batches.push_back(batch);
        });
        QVERIFY(batches.size() > 2);
        QCOMPARE(spelledOut(batches.front().table.select(Rows{0})), "code:number=7 paid:number=1.25");
        QCOMPARE(firstCells, (std::vector<std::string>{" a;\"b\"", "1,250", "7"}));
        LineNumber next = 4;
        for (const RowBatch& batch : batches) {
            QCOMPARE(3 * batch.table.rowCount(), batch.cells.size());
            for (const LineNumber line : batch.lines)
                QCOMPARE(line, next++);
        }
        QCOMPARE(next, rows + 5);
        VERIFY_CONTAINS(messagesOf({{}, report}, ImportNote::Kind::StrayValues), "\"oops\" on line 160004");
    }

    void oneRowIsReadAsItsColumnsWereInTraining() {
        const std::vector<RequiredColumn> required{{"region", ColumnType::Category, {"EU", "NA"}},
                                                   {"cover", ColumnType::Category, {"AB", "CD"}},
                                                   {"band", ColumnType::Category, {"1", "2"}},
                                                   {"zip", ColumnType::Category, {"00501"}},
                                                   {"age", ColumnType::Number},
                                                   {"day", ColumnType::Date}};
        QCOMPARE(onlyBatchOf("day,age,zip,band,cover,region\n2024-01-31,,10001,2,NA,NA\n", required),
                 "region:category=NA cover:category= band:category=2 zip:category=10001 age:number= "
                 "day:date=2024-01-31");
    }

    void onlyARequiredColumnCanBeAbsentOrAmbiguous() {
        const QByteArray bytes = "a;b\n1;1,250\n";
        QCOMPARE(onlyBatchOf(bytes, {{"a"}}), "a:number=1");
        QVERIFY_THROWS_EXCEPTION(AmbiguousFile, onlyBatchOf(bytes, {{"b"}}));
        VERIFY_CONTAINS(errorFrom([&] { onlyBatchOf(bytes, {{"age"}}); }), "no column named \"age\"");
    }
};

CLAIMLENS_TEST(BatchReaderTest)
#include "batch_reader_test.moc"
