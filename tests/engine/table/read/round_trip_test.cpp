#include "engine/core/parallel.h"
#include "tests/engine/table/read/dice.h"
#include "tests/engine/table/read/reading_checks.h"
#include "tests/support/checks.h"
#include "tests/support/test_registry.h"

#include <QDate>
#include <QStringEncoder>

using namespace claimlens;
using namespace claimlens::testing;

namespace {

/// Its first row has no gap, and its first column none.
Table randomTable(Dice& dice) {
    const int rows = 3 + dice.below(60);
    std::vector<Column> columns;
    for (int index = 0, count = 2 + dice.below(6); index < count; ++index) {
        const QString name = QString("field %1").arg(index);
        const int kind = index == 0 ? 0 : dice.below(4);
        std::vector<double> values;
        QStringList texts;
        for (int row = 0; row < rows; ++row) {
            const bool isGap = row > 0 && index > 0 && dice.below(8) == 0;
            // The first date is the 31st, which settles the order of day and month.
            const double value = kind == 0   ? dice.below(20'000)
                                 : kind == 1 ? (dice.below(1 << 30) * 10.0 + 1 - 5e9) / 100
                                 : row == 0  ? 30
                                             : dice.below(20'000);
            values.push_back(isGap ? missingNumber : value);
            texts << (isGap ? ""
                            : dice.among({"rear", "côté", "a, b", "x;y", "5\" pipe", "two\nlines", "p|q",
                                          "\"so\"", "one\r\n\r\nmore", "a long description of a loss"}));
        }
        columns.push_back(kind == 3   ? Column::ofTexts(name, texts)
                          : kind == 2 ? Column::ofDates(name, values)
                                      : Column::ofNumbers(name, values));
    }
    return Table(std::move(columns));
}

QByteArray savedAtRandom(const Table& table, Dice& dice) {
    const QChar separator = dice.among({',', ';', '\t', '|'});
    const QString lineEnd = dice.among({"\n", "\r\n", "\r"});
    const QString dateFormat =
        dice.among({"yyyy-MM-dd", "dd/MM/yyyy", "M/d/yyyy", "dd.MM.yyyy", "d MMM yyyy"});
    const QString marker = dice.among({"", "NA", "NULL", "?"});
    QLocale locale(dice.among({QLocale::English, QLocale::German, QLocale::French}));
    if (dice.below(2) == 0)
        locale.setNumberOptions(QLocale::OmitGroupSeparator);
    const bool quotesAll = dice.below(3) == 0;
    const auto line = [&](QStringList cells) {
        for (QString& cell : cells)
            if (quotesAll || cell.contains(separator) || cell.contains('\n') || cell.startsWith('"'))
                cell = '"' + cell.replace("\"", "\"\"") + '"';
        return cells.join(separator) + lineEnd;
    };
    QString text =
        (dice.below(3) == 0 ? "Claims report" + lineEnd + lineEnd : QString()) + line(table.names());
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        QStringList cells;
        for (const auto& column : table.columns()) {
            const double value = column->isCategory() ? 0 : column->numbers()[row];
            if (column->isMissing(row))
                cells << marker;
            else if (column->type() == ColumnType::Date)
                cells << QDate(1970, 1, 1).addDays(static_cast<int>(value)).toString(dateFormat);
            else
                cells << (value == std::floor(value) ? column->text(row) : locale.toString(value, 'f', 2));
        }
        text += line(cells);
    }
    const char* const encoding = dice.among({"UTF-8", "UTF-16LE", "UTF-16BE", "windows-1252"});
    const bool hasMark = *encoding == 'U' && dice.below(2) == 0;
    text.replace(u'\u202F', u'\u00A0');
    return QStringEncoder(encoding).encode(hasMark ? QChar::ByteOrderMark + text : text);
}

} // namespace

class RoundTripTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aRandomTableSurvivesAnyDialectAnyBlockSizeAndAnyThreads() {
        for (unsigned seed = 0; seed < 400; ++seed) {
            Dice dice(seed);
            const Table table = randomTable(dice);
            const QByteArray bytes = savedAtRandom(table, dice);
            QString read;
            withThreads(seed % 100 == 0 ? 4 : 1, [&] {
                read +=
                    errorFrom([&] { read = spelledOut(readInBlocksOf(1 + dice.below(300), bytes).table); });
            });
            QVERIFY2(read == spelledOut(table), qPrintable(QString("Seed %1: ").arg(seed) + read));
        }
    }
};

CLAIMLENS_TEST(RoundTripTest)
#include "round_trip_test.moc"
