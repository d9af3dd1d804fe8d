#include "engine/models/learners.h"
#include "engine/models/series.h"
#include "tests/support/test_registry.h"

#include <QTest>

using namespace claimlens;

class SeriesTest : public QObject {
    Q_OBJECT

    using Numbers = std::vector<std::uint32_t>;

private Q_SLOTS:
    void modelsOfOneRunKeepTheirOwn() { QCOMPARE(distinctSeries(Numbers{2, 0, 9}), (Numbers{2, 0, 9})); }

    void aRepeatedLearnerTakesTheLookOfNoOtherModel() {
        const auto spare = static_cast<std::uint32_t>(learners().size());
        QCOMPARE(distinctSeries(Numbers{2, 2, 2, spare}), (Numbers{2, spare + 1, spare + 2, spare}));
    }
};

CLAIMLENS_TEST(SeriesTest)
#include "series_test.moc"
