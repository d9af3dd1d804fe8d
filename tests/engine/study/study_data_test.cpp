#include "engine/study/study_data.h"
#include "tests/support/test_files.h"
#include "tests/support/test_registry.h"

using namespace claimlens;
using namespace claimlens::testing;

class StudyDataTest : public QObject {
    Q_OBJECT

    /// The first column of the second file's rows, once it has joined the first.
    static QStringList joinedCells(const QByteArray& first, const QByteArray& second) {
        const StudyData alone = StudyData::read(writeScratchFile("first.csv", first));
        const Table both =
            alone.withSecondFile(writeScratchFile("second.csv", second), SecondFileUse::Test).table;
        QStringList cells;
        for (std::size_t row = alone.table.rowCount(); row < both.rowCount(); ++row)
            cells << (both.column(0).isMissing(row) ? "gap" : both.column(0).text(row));
        return cells;
    }

private Q_SLOTS:
    void codesInASecondFileAreNotTakenForNumbers() {
        QCOMPARE(joinedCells("code,y\n1.10,0\nA1,1\nB2,0\nC3,1\n", "Code,y\n1.10,0\n1.1,1\n1.50,1\n"),
                 QStringList({"1.10", "1.1", "1.50"}));
    }

    void anEmptyColumnNeedNotBeInTheSecondFile() {
        QCOMPARE(joinedCells("spare,x,y\n,1,0\n,2,1\n", "x,y\n3,0\n"), QStringList("gap"));
    }

    void aMarkerInASecondFileMeansWhatItDidInTheFirst() {
        const QByteArray continents = "area,y\nEU,0\nNA,1\nAS,0\nSA,1\nAF,0\n";
        QCOMPARE(joinedCells(continents, "area,y\nNA,0\n?,1\nNA,1\n"), QStringList({"NA", "gap", "NA"}));
        QCOMPARE(joinedCells("area,y\nEurope,0\nNA,1\nAsia,0\n", continents),
                 QStringList({"EU", "gap", "AS", "SA", "AF"}));
    }
};

CLAIMLENS_TEST(StudyDataTest)
#include "study_data_test.moc"
