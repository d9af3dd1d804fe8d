#include "engine/table/block_simd.h"
#include "engine/table/row_mask.h"
#include "tests/support/test_registry.h"

#include <algorithm>
#include <numeric>
#include <random>
#include <utility>

using namespace claimlens;

class RowMaskTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void markedRowsAreThoseThatALoopKeeps() {
        std::mt19937 random(1);
        for (const std::size_t size : {1, 63, 64, 65, 4096, 4097, 20'011}) {
            const Rows rows = allRows(size);
            const Table table(std::vector{Column::ofNumbers("number", {rows.begin(), rows.end()}),
                                          Column::ofCodes("code", {rows.begin(), rows.end()}, {})});
            for (const unsigned perCent : {0, 2, 50, 98, 100}) {
                RowMask mask(size);
                Rows wanted;
                for (const RowIndex row : rows) {
                    if (random() % 100 < perCent) {
                        mask.mark(row);
                        wanted.push_back(row);
                    }
                }
                const Table kept = markedRows(table, mask);
                QVERIFY(std::ranges::equal(kept.column(0).numbers(), wanted));
                QVERIFY(
                    std::ranges::equal(kept.column(1).codes(), wanted, std::cmp_equal<LevelCode, RowIndex>));
                QCOMPARE(markedRows(Rows(), mask), wanted);
                QCOMPARE(markedRows(rows, mask), wanted);
            }
        }
    }

    void codesAreLookedUpAmongFewLevelsOrMany() {
        for (LevelCode levels = 0; levels < 12; ++levels) {
            std::vector<double> values(levels + 1);
            std::iota(values.begin(), values.end(), 99.0);
            std::vector<LevelCode> codes(45);
            for (LevelCode row = 0; row < std::ssize(codes); ++row)
                codes[row] = missingCode + row % (levels + 1);
            std::vector<double> results(codes.size());
            block_simd::lookUp(codes.data(), values, results);
            for (std::size_t row = 0; row < codes.size(); ++row)
                QCOMPARE(results[row], 100.0 + codes[row]);
        }
    }
};

CLAIMLENS_TEST(RowMaskTest)
#include "row_mask_test.moc"
