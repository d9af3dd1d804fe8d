#include "engine/core/parallel.h"
#include "engine/core/random.h"
#include "engine/models/neighbours/neighbour_votes.h"
#include "tests/support/checks.h"
#include "tests/support/learner_checks.h"
#include "tests/support/test_registry.h"

using namespace claimlens;
using namespace claimlens::testing;

namespace {

struct SearchCase {
    std::size_t rows;
    std::size_t numbers;
    std::vector<int> levelCounts;
    double (*draw)(Random&);
};

Sample sampleOf(const SearchCase& shape, std::size_t rows, std::uint64_t seed) {
    Random random(seed);
    Sample sample{
        .features = {{}, {}, rows}, .labels = {}, .classWeights = {1, 2, 0.5}, .priorFactors = {1, 1, 1}};
    for (std::size_t number = 0; number < shape.numbers; ++number) {
        sample.features.schema.push_back({.name = "number", .spread = number % 2 == 0 ? 1.0 : 3.0});
        std::ranges::generate_n(std::back_inserter(sample.features.columns.emplace_back().numbers), rows,
                                [&] { return shape.draw(random); });
    }
    for (const int levels : shape.levelCounts) {
        sample.features.schema.push_back({.name = "category", .levels = QStringList(levels, "level")});
        // Of many levels, few are used, and they often share one of their two bytes.
        std::ranges::generate_n(std::back_inserter(sample.features.columns.emplace_back().levels), rows, [&] {
            return static_cast<Level>(levels > 1000 ? 256 * random.below(3) + 127 * random.below(3)
                                                    : random.below(levels));
        });
    }
    std::ranges::generate_n(std::back_inserter(sample.labels), rows,
                            [&] { return static_cast<ClassIndex>(random.below(3)); });
    return sample;
}

using Measured = std::vector<std::pair<double, ClassIndex>>;

Measured measureAll(const Sample& training, const Features& queries, std::size_t query, bool leavesOut) {
    Measured all;
    for (std::size_t row = 0; row < training.rowCount(); ++row) {
        double sum = 0;
        for (std::size_t index = 0; index < queries.schema.size(); ++index) {
            const FeatureColumn& ours = training.features.columns[index];
            const FeatureColumn& theirs = queries.columns[index];
            sum +=
                queries.schema[index].isCategory()
                    ? 2 * (ours.levels[row] != theirs.levels[query])
                    : std::pow((ours.numbers[row] - theirs.numbers[query]) / queries.schema[index].spread, 2);
        }
        if (!leavesOut || row != query)
            all.emplace_back(sum, training.labels[row]);
    }
    std::ranges::sort(all);
    return all;
}

std::vector<double> naiveShares(const Measured& all, std::size_t k, const VotingRule& rule) {
    std::vector<double> votes(rule.classWeights.size());
    for (const auto& [squared, label] : all) {
        if (squared > all[std::min(k, all.size()) - 1].first * (1 + 1e-9))
            break;
        const double nearness =
            all.front().first == 0 ? static_cast<double>(squared == 0) : 1 / std::sqrt(squared);
        votes[label] += rule.classWeights[label] * (rule.weights == NeighbourWeights::Equal ? 1 : nearness);
    }
    const double total = std::accumulate(votes.begin(), votes.end(), 0.0);
    for (double& vote : votes)
        vote /= total;
    return votes;
}

void compareWithNaiveSearch(const Sample& training, const Features& queries, NeighbourWeights weights) {
    const bool leavesOut = &queries == &training.features;
    const std::vector<std::size_t> ks{1, 2, 7, 40, 300};
    const VotingRule rule{weights, training.classWeights};
    const NeighbourVotes votes(ReferenceRows::of(training, allRows(training.rowCount()), {}), queries.schema,
                               rule, ks.back(), {});
    // One that is laid out for few neighbours is rougher, and no less exact.
    const NeighbourVotes forFew(votes.index().reference(), queries.schema, rule, ks.front(), {});
    const Rows rows = allRows(std::min<std::size_t>(70, queries.rowCount));
    const NeighbourQueries asked{queries, rows, leavesOut ? &training.labels : nullptr};
    const std::vector<Scores> found = votes.score(asked, ks, {});

    for (const RowIndex query : rows) {
        const Measured all = measureAll(training, queries, query, leavesOut);
        for (std::size_t index = 0; index < ks.size(); ++index)
            for (std::size_t label = 0; label < training.classCount(); ++label)
                COMPARE_NEAR(found[index].row(query)[label], naiveShares(all, ks[index], rule)[label], 1e-12);
    }
    onEveryVectorTarget([&] {
        QVERIFY(votes.score(asked, ks, {}) == found);
        QVERIFY(votes.score(asked, std::span(ks).first(1), {}).front() == found.front());
        if (votes.index().reference().points.numberCount > wordsPerRun)
            QVERIFY(forFew.score(asked, ks, {}) == found);
    });
    for (const int threads : {1, 5})
        withThreads(threads, [&] { QVERIFY(votes.score(asked, ks, {}) == found); });
}

} // namespace

Q_DECLARE_METATYPE(SearchCase)

class NeighbourSearchTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyVectorTargetAndThreadCountAgreesWithANaiveSearch_data() {
        QTest::addColumn<SearchCase>("shape");
        const auto normal = [](Random& random) { return random.normal(); };
        QTest::newRow("mixed") << SearchCase{1500, 5, {2, 7, 256}, normal};
        QTest::newRow("numbers in several runs") << SearchCase{200, 150, {3}, normal};
        QTest::newRow("runs with long tails")
            << SearchCase{100, 127, {}, [](Random& random) { return std::exp(5 * random.normal()); }};
        QTest::newRow("runs too small for single precision")
            << SearchCase{60, 126, {}, [](Random& random) { return 1e-36 * random.normal(); }};
        QTest::newRow("one whole run") << SearchCase{100, 64, {}, normal};
        QTest::newRow("runs of tenths that tie")
            << SearchCase{200, 65, {}, [](Random& random) { return random.below(2) / 10.0; }};
        QTest::newRow("runs whose differences are lost in single precision")
            << SearchCase{150, 130, {}, [](Random& random) {
                              return (random.below(300) == 0 ? 1e4 : 0) + random.normal() / 1000;
                          }};
        QTest::newRow("no features") << SearchCase{30, 0, {}, normal};
        QTest::newRow("two rows") << SearchCase{2, 1, {3}, normal};
        QTest::newRow("many equal rows") << SearchCase{2000, 0, {2, 3, 4}, normal};
        QTest::newRow("thousands of levels") << SearchCase{600, 1, {5000, 3, 2000, 257}, normal};
        QTest::newRow("more mismatches than a byte holds") << SearchCase{90, 1, std::vector(300, 9), normal};
        std::vector<int> everySize(130, 2);
        for (int levels = 3; levels < 1500; levels += 1 + levels / 30)
            everySize.push_back(levels);
        QTest::newRow("categories of every size") << SearchCase{90, 1, everySize, normal};
        QTest::newRow("tenths that tie")
            << SearchCase{900, 3, {2}, [](Random& random) { return random.below(9) / 10.0; }};
        QTest::newRow("differences lost in single precision") << SearchCase{
            500, 2, {2}, [](Random& random) { return random.below(2) * 1e6 + random.normal() / 1000; }};
        QTest::newRow("long tails") << SearchCase{
            900, 3, {}, [](Random& random) { return std::exp(5 * random.normal()); }};
        QTest::newRow("too large for single precision")
            << SearchCase{200, 2, {2}, [](Random& random) { return 1e40 * random.normal(); }};
        QTest::newRow("too small for single precision")
            << SearchCase{200, 2, {}, [](Random& random) { return 1e-21 * random.normal(); }};
    }

    void everyVectorTargetAndThreadCountAgreesWithANaiveSearch() {
        QFETCH(SearchCase, shape);
        const Sample training = sampleOf(shape, shape.rows, 1);
        for (const auto weights : {NeighbourWeights::Equal, NeighbourWeights::InverseDistance}) {
            compareWithNaiveSearch(training, sampleOf(shape, 67, 2).features, weights);
            compareWithNaiveSearch(training, training.features, weights);
        }
    }

    void theSearchIsExactEvenWhenTheNearestPointsAreScannedFirst() {
        constexpr std::uint32_t count = 5000;
        ReferenceRows reference{{.numberCount = 1}, allRows(count + 1), allRows(count), {}};
        for (std::uint32_t row = 0; row < count; ++row) {
            reference.points.numbers.push_back(row);
            reference.labels.push_back(row < 150 ? 0 : 1);
        }
        const Features origin{{{.name = "x"}}, {{.numbers = {0}}}, 1};
        const NeighbourVotes votes(reference, origin.schema, {.classWeights = {1, 1}}, 200, {});
        QCOMPARE(votes.score({origin, allRows(1)}, std::vector<std::size_t>{200}, {}).front().row(0)[1],
                 0.25);
    }

    void aWildValueInOneRowLeavesItAndTheOthersWithScores() {
        const SearchCase shape{300, 2, {3}, [](Random& random) { return random.normal(); }};
        Features queries = sampleOf(shape, 9, 2).features;
        queries.columns[0].numbers[3] = 1e30;
        compareWithNaiveSearch(sampleOf(shape, shape.rows, 1), queries, NeighbourWeights::Equal);
    }
};

CLAIMLENS_TEST(NeighbourSearchTest)
#include "neighbour_search_test.moc"
