#include "engine/study/study_data.h"
#include "tests/support/checks.h"
#include "tests/support/test_files.h"
#include "tests/support/test_registry.h"

using namespace claimlens;
using namespace claimlens::testing;

class StudyDataTest : public QObject {
    Q_OBJECT

    /// The first column of the second file's rows, once it has joined the first.
    static QStringList joinedCells(const QByteArray& first, const QByteArray& second,
                                   OnChanges onChanges = OnChanges::Refuse) {
        const StudyData alone = StudyData::read(writeScratchFile("first.csv", first));
        const Table both =
            alone.withSecondFile(writeScratchFile("second.csv", second), SecondFileUse::Test, {}, onChanges)
                .table;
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

    void aSecondFileIsMatchedAsNewClaimsAre() {
        QCOMPARE(joinedCells("kind,y\na,0\nb,1\n", "y,Kind\n0,B\n1,c\n"), QStringList({"b", "c"}));
        QCOMPARE(joinedCells("lawyer,y\nYes,0\nNo,1\n", "lawyer,y\nN,0\nTRUE,1\n"),
                 QStringList({"No", "Yes"}));
        QCOMPARE(joinedCells("fraud,x\n0,5\n1,6\n", "fraud,x\nYes,5\nNo,7\n"), QStringList({"1", "0"}));
        QCOMPARE(joinedCells("prior,y\n01,0\n02,1\n", "prior,y\n2,0\n1,1\n"), QStringList({"02", "01"}));
        QCOMPARE(joinedCells("paid;y\n1.200,50;0\n3,5;1\n", "paid,y\n26.418,0\n"), QStringList("26418"));
        QCOMPARE(joinedCells("day,y\n01/25/2024,0\n", "day,y\n03/04/2024,0\n"), QStringList("2024-03-04"));
    }

    void identifiersInASecondFileStayAsWritten() {
        QByteArray first = "id,y\n";
        for (int row = 0; row < 100; ++row)
            first += "00" + QByteArray::number(row) + ",0\nab" + QByteArray::number(row) + ",1\n";
        QCOMPARE(joinedCells(first, "id,y\n7,0\nAB7,1\n"), QStringList({"7", "AB7"}));
    }

    void anotherUnitOrTypeInASecondFileIsRefusedUnlessAccepted() {
        const QByteArray first = "far,y\n12 km,0\n30 km,1\n";
        const QByteArray miles = "far,y\n10 mi,0\n20 mi,1\n";
        VERIFY_CONTAINS(errorFrom([&] { joinedCells(first, miles); }),
                        "Column \"far\": The numbers are in mi");
        QCOMPARE(joinedCells(first, miles, OnChanges::Accept), QStringList({"10", "20"}));
        VERIFY_CONTAINS(errorFrom([&] { joinedCells(first, "far,y\nnear,0\nfar,1\n"); }),
                        "other than a number");
        VERIFY_CONTAINS(errorFrom([&] { joinedCells(first, "x,y\n1,0\n"); }), "no column named \"far\"");
    }

    void newPoliciesInASecondFileAreNoFault() {
        const QByteArray first = "policy,y\n" + QByteArray("A,0\nB,1\n").repeated(100);
        QCOMPARE(joinedCells(first, "policy,y\n" + QByteArray("C,0\n").repeated(50)).size(), 50);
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
