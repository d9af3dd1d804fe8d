#include "engine/core/archive.h"
#include "tests/support/checks.h"
#include "tests/support/test_registry.h"

#include <rapidcheck.h>

using namespace claimlens;
using namespace claimlens::testing;

namespace archive_test {

enum class Side : std::uint8_t { Left, Right };
constexpr auto savedNames(Side) {
    return std::array{"left", "right"};
}

enum class LaterSide : std::uint8_t { Middle, Right, Left };
constexpr auto savedNames(LaterSide) {
    return std::array{"middle", "right", "left"};
}

struct Earlier {
    int count = 0;
    std::vector<double> dropped{};

    bool operator==(const Earlier&) const = default;
    static constexpr auto savedName = "earlier";
    static void fields(auto& self, auto& archive) {
        archive("dropped", self.dropped);
        archive("count", self.count);
    }
};

struct Later {
    int count = 0;
    int added = 7;
    bool isNewWay = true;

    static void fields(auto& self, auto& archive) {
        archive("count", self.count);
        archive("added", self.added);
        archive("isNewWay", self.isNewWay, false);
    }
};

struct Bare {
    bool operator==(const Bare&) const = default;
    static constexpr auto savedName = "bare";
};

template <class Value>
QByteArray archived(const Value& value) {
    ArchiveWriter writer;
    writer("value", value);
    return writer.finish();
}

template <class Read, class Written>
Read readBackAs(const Written& value) {
    return ArchiveReader(archived(value)).take<Read>("value");
}

} // namespace archive_test

class ArchiveTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void valuesOfAnySizeRoundTrip() {
        using namespace archive_test;
        QVERIFY(rc::check([](std::uint64_t large, std::int64_t whole, double real) {
            RC_ASSERT(readBackAs<std::uint64_t>(large) == large);
            RC_ASSERT(readBackAs<std::int64_t>(whole) == whole);
            RC_ASSERT(readBackAs<double>(real) == real);
        }));
        for (const int size : {0, 1, 128, 129, 1024, 1025, 5000}) {
            std::vector<double> numbers;
            QStringList texts;
            for (int index = 0; index < size; ++index) {
                numbers.push_back(index / 3.0);
                texts << QString("é").repeated(index % 3);
            }
            QVERIFY(readBackAs<std::vector<double>>(numbers) == numbers);
            QCOMPARE(readBackAs<QStringList>(texts), texts);
        }
    }

    void everyShorterCopyIsRefused() {
        using namespace archive_test;
        using Nested = std::map<QString, std::vector<std::optional<double>>>;
        const Nested written{{"é", {1.5, std::nullopt}}, {"", {}}};
        QVERIFY(readBackAs<Nested>(written) == written);
        const QByteArray bytes = archived(written);
        for (qsizetype size = 0; size < bytes.size(); ++size)
            VERIFY_CONTAINS(errorFrom([&] { ArchiveReader(bytes.first(size)).take<Nested>("value"); }),
                            "damaged");
    }

    void unknownFieldsAreSkippedAndMissingOnesTakeTheirDefaults() {
        using namespace archive_test;
        const auto later = readBackAs<Later>(Earlier{3, std::vector(500, 1.0)});
        QCOMPARE(later.count, 3);
        QCOMPARE(later.added, 7);
        QVERIFY(!later.isNewWay);
        QVERIFY(readBackAs<Later>(Later{}).isNewWay);
    }

    void enumsAndVariantsGoByNameAndNotByPlace() {
        using namespace archive_test;
        QVERIFY(readBackAs<LaterSide>(Side::Left) == LaterSide::Left);
        VERIFY_CONTAINS(errorFrom([] { readBackAs<Side>(LaterSide::Middle); }), "middle");

        using Before = std::vector<std::variant<Earlier, Side, Bare>>;
        using After = std::vector<std::variant<ReadyText, Bare, Side, Earlier>>;
        QVERIFY(readBackAs<After>(Before{Earlier{2}, Side::Right, Bare{}}) ==
                After({Earlier{2}, Side::Right, Bare{}}));
        QVERIFY(readBackAs<After>(QStringList{"An old sentence."}) == After{ReadyText{"An old sentence."}});
        VERIFY_CONTAINS(errorFrom([] { readBackAs<Before>(After{ReadyText{}}); }), "newer");
    }

    void aValueOfAnotherTypeOrOutOfRangeIsRefused() {
        using namespace archive_test;
        VERIFY_CONTAINS(errorFrom([] { readBackAs<std::uint8_t>(256); }), "damaged");
        VERIFY_CONTAINS(errorFrom([] { readBackAs<int>(QString("1")); }), "damaged");
        VERIFY_CONTAINS(errorFrom([] { readBackAs<std::vector<double>>(std::vector{1}); }), "damaged");
    }
};

CLAIMLENS_TEST(ArchiveTest)
#include "archive_test.moc"
