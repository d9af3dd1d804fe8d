#include "engine/table/read/cells/plain_numbers.h"
#include "engine/table/read/columns/evidence.h"
#include "engine/table/read/columns/text_dictionary.h"
#include "engine/table/read/text/byte_scan.h"
#include "engine/table/read/text/plain_rows.h"
#include "engine/table/read/text/tokenizer.h"
#include "tests/engine/table/read/dice.h"
#include "tests/support/checks.h"
#include "tests/support/learner_checks.h"
#include "tests/support/test_registry.h"

#include <QDateTime>
#include <QRegularExpression>

#include <map>

using namespace claimlens;
using namespace claimlens::reading;
using namespace claimlens::testing;

namespace {

/// Some cells that are mostly digits, with nothing between them.
RowBlock cellsLikeNumbers(Dice& dice) {
    const auto alphabet = dice.among<std::string_view>(
        {"1234567891234567890", "0123456789012345678901234567.,-", "00112233445566778899...,,-e \xC3/:"});
    const int longest = dice.among({4, 8, 9, 20});
    RowBlock block;
    for (int count = 1 + dice.below(PlainNumbers::capacity); count > 0; --count) {
        const std::string text = dice.text(alphabet, longest);
        block.cells.push_back(
            {static_cast<std::uint32_t>(block.text.size()), static_cast<std::uint32_t>(text.size())});
        block.text += text;
    }
    block.text.append(cellPadding, '7');
    return block;
}

bool isPlainNumber(const std::string& text, char mark) {
    static const QRegularExpression plain(R"(^-?((0|[1-9]\d*)(m\d+)?|m\d+)$)");
    constexpr std::size_t longest = 16;
    const auto digits = std::ranges::count_if(text, [](char byte) { return byte >= '0' && byte <= '9'; });
    return text.size() <= longest && digits <= static_cast<int>(exactDigits) &&
           QString::fromStdString(text).replace(mark, 'm').contains(plain);
}

void checkPlainNumbers(const RowBlock& block, std::size_t way) {
    const char mark = ".,"[way];
    const PlainNumbers found = readPlainNumbers(block.text.data(), block.cells, mark);
    Evidence general;
    for (std::size_t index = 0; index < block.cells.size(); ++index) {
        const std::string text = block.text.substr(block.cells[index].begin, block.cells[index].size);
        const bool isTaken = ((found.declined >> index) & 1) == 0;
        QVERIFY2(isTaken == isPlainNumber(text, mark), text.c_str());
        QCOMPARE(std::isnan(found.values[index]), !isTaken);
        const double value = isTaken ? found.values[index] : readLongDecimal(text, mark);
        if (std::isnan(value))
            continue;
        const CellReading reading = readCell(text);
        QVERIFY2(reading.values[way] == value && !reading.isCode, text.c_str());
        QVERIFY(value == QByteArray::fromStdString(text).replace(',', '.').toDouble());
        const bool isAmbiguous = !reading.isBareInteger && !std::isnan(reading.values[1 - way]);
        QVERIFY2(isAmbiguous == (((found.ambiguous >> index) & 1) == 1), text.c_str());
        if (isTaken && way == 0)
            general.add(text, 1, 1, {});
    }
    if (way != 0)
        return;
    QCOMPARE(found.integers, general.bareIntegers);
    QCOMPARE(found.largestInteger, general.largestBareInteger);
    QCOMPARE(found.variety, general.variety);
    // Values reach 1e15, and are added in another order.
    QVERIFY(std::abs(found.sum - general.sums[0]) <= 64);
}

/// Lines of bare and quoted cells, now and then with a byte that makes them not plain.
std::string linesOfCells(Dice& dice, int lines, bool isSpoiled) {
    std::string text;
    const int quotedInFour = dice.below(5);
    for (int line = 0; line < lines; ++line) {
        for (int cell = dice.below(12); cell >= 0; --cell) {
            text +=
                dice.below(4) < quotedInFour ? '"' + dice.text("ab; \\", 9) + '"' : dice.text("ab, \\", 9);
            text += cell > 0 ? ";" : dice.among({"\n", "\r\n"});
        }
    }
    for (int count = 1 + dice.below(2); isSpoiled && count > 0; --count)
        text.insert(dice.below(static_cast<int>(text.size())), dice.among({"\"", "\"\"", "\r", "\n", " "}));
    return text;
}

QString rowsSpelledOut(const RowBlock& block, std::size_t count) {
    QString all;
    for (const RowBlock::Row& row : std::span(block.rows).first(count)) {
        all += QString("\n%1:").arg(row.line);
        for (const RowBlock::Cell cell : std::span(block.cells).subspan(row.firstCell, row.cellCount))
            all += QString(" %1+%2").arg(cell.begin).arg(cell.size);
    }
    return all;
}

} // namespace

class QuickWaysTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void plainNumbersReadAsTheGeneralWayReadsThem() {
        Dice dice(1);
        onEveryVectorTarget([&] {
            for (int trial = 0; trial < 900 && !QTest::currentTestFailed(); ++trial)
                checkPlainNumbers(cellsLikeNumbers(dice), trial % 3 == 0 ? 1 : 0);
        });
        QCOMPARE(readLongDecimal("-0,12345678901234567", ','), -0.12345678901234567);
        QCOMPARE(readLongDecimal("1.2345e-05", '.'), 1.2345e-05);
    }

    void plainRowsSplitAsTheGeneralWaySplitsThem() {
        Dice dice(3);
        onEveryVectorTarget([&] {
            for (int trial = 0; trial < 600; ++trial) {
                const bool isSpoiled = trial % 2 == 0;
                const std::string text =
                    linesOfCells(dice, trial % 25 == 0 ? 300 : 1 + dice.below(4), isSpoiled);
                RowBlock quick;
                if (!splitPlainRows(text, ';', 7, quick)) {
                    QVERIFY2(isSpoiled && quick.rows.empty(), text.c_str());
                    continue;
                }
                // A last line with a doubled quote sends it all the general way.
                const RowBlock general = tokenize({text + R"("a""b")", 7}, {';'}).block;
                QCOMPARE(general.rows.size(), quick.rows.size() + 1);
                QCOMPARE(rowsSpelledOut(quick, quick.rows.size()),
                         rowsSpelledOut(general, quick.rows.size()));
            }
        });
    }

    void isoDatesReadAsTheGeneralWayReadsThem() {
        Dice dice(4);
        for (int trial = 0; trial < 20'000; ++trial) {
            const QDateTime moment = QDateTime::fromSecsSinceEpoch(2LL * dice.below(2'000'000'000), Qt::UTC);
            std::string text =
                moment.toString(dice.among({"yyyy-MM-dd", "yyyy-MM-dd HH:mm:ss", "yyyy-MM-ddTHH:mm:ss"}))
                    .toStdString();
            QVERIFY2(!std::isnan(readIsoDate(text)), text.c_str());
            text[dice.below(static_cast<int>(text.size()))] = "0123456789-:/ x"[dice.below(15)];
            if (const double days = readIsoDate(text); !std::isnan(days)) {
                const CellReading general = readCell(text);
                QVERIFY2(general.kind == CellReading::Kind::Date &&
                             general.values == (std::array{days, days}),
                         text.c_str());
            }
        }
    }

    void theDictionaryNumbersAndCountsTextsAsAMapDoes() {
        Dice dice(5);
        TextDictionary dictionary;
        std::map<std::string, std::pair<std::uint32_t, std::uint32_t>> indexAndUses;
        for (int trial = 0; trial < 30'000; ++trial) {
            const std::string text = std::string(dice.among({0, 12, 30}), 'a') + dice.text({"ab\0", 3}, 8);
            const std::string padded = text + dice.text("ab", 4) + std::string(cellPadding, 'b');
            const std::string_view cell(padded.data(), text.size());
            auto& [index, uses] = indexAndUses.try_emplace(text, indexAndUses.size(), 0).first->second;
            std::int32_t found = 0;
            if (trial % 2 == 0)
                dictionary.internCells(padded.data(),
                                       std::array{RowBlock::Cell{0, static_cast<std::uint32_t>(text.size())}},
                                       &found);
            else
                found = static_cast<std::int32_t>(dictionary.internAll({cell}).front());
            QCOMPARE(static_cast<std::uint32_t>(found), index);
            QCOMPARE(dictionary.uses(index), ++uses);
        }
        for (const auto& [text, known] : indexAndUses)
            QVERIFY(dictionary[known.first] == text);
    }

    void everyVectorTargetFindsTheBytesThatALoopDoes() {
        Dice dice(2);
        onEveryVectorTarget([&] {
            for (int trial = 0; trial < 300; ++trial) {
                const std::string text = dice.text("ab;,\"\r\n", 200) + dice.text("a\xE9", 3);
                const std::vector<std::uint64_t> words = findSyntaxBytes(text, ';');
                for (std::size_t at = 0; at <= text.size(); ++at)
                    QCOMPARE(((words[at / 64] >> (at % 64)) & 1) == 1,
                             at == text.size() || QByteArray(";\"\r\n").contains(text[at]));
                const QByteArray ends = QByteArray::fromStdString(text).replace("\r\n", "\n");
                QCOMPARE(static_cast<qsizetype>(countLineEnds(text)), ends.count('\n') + ends.count('\r'));
                QCOMPARE(firstNonAscii(text), std::min(text.find('\xE9'), text.size()));
            }
        });
    }
};

CLAIMLENS_TEST(QuickWaysTest)
#include "quick_ways_test.moc"
