#include "widgets/tables/text_table.h"

#include "engine/core/output_file.h"
#include "engine/core/text.h"
#include "engine/table/csv_writer.h"
#include "widgets/tables/latex_table.h"

#include <QAbstractItemModel>
#include <QBuffer>
#include <QClipboard>
#include <QFileInfo>
#include <QGuiApplication>
#include <QLocale>
#include <QMimeData>
#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace claimlens {
namespace {

QString markdownText(const QString& text) {
    QString escaped;
    for (const QChar letter : text.simplified()) {
        if (QStringView(u"\\`*_[]<>|&~$").contains(letter))
            escaped += '\\';
        escaped += letter;
    }
    return escaped;
}

QString htmlRow(const TextTable& table, const QStringList& cells, bool isHeader) {
    static const QRegularExpression formula(R"(\A([=@]|[+-](?![\d.,%\s\p{Sc}]*([eE][+-]?\d+)?\z)))");
    QString row = "<tr>";
    for (qsizetype column = 0; column < cells.size(); ++column) {
        const QString text = cells[column].simplified();
        // A word joiner stops a spreadsheet from running it and, unlike an apostrophe, does not show on a
        // page.
        const QString guard = text.contains(formula) ? QString(QChar(0x2060)) : QString();
        // Excel and LibreOffice each have a way to keep a code such as 007 as it is.
        const QString format = table.isFigures[column]
                                   ? R"(align="right")"
                                   : R"(align="left" style="mso-number-format:'\@'" sdnum="1033;0;@")";
        row += QString("<%1 %2>%3</%1>").arg(isHeader ? "th" : "td", format, guard + text.toHtmlEscaped());
    }
    return row + "</tr>\n";
}

QString joinedCells(QStringList cells, QString (*escape)(const QString&), const QString& separator) {
    std::ranges::transform(cells, cells.begin(), escape);
    return cells.join(separator);
}

void forEachTextRow(const TextTable& table, const JobControl& job,
                    const std::function<void(const QStringList&)>& use) {
    constexpr std::size_t rowsBetweenChecks = 256;
    for (std::size_t row = 0; row < table.rowCount; ++row) {
        if (row % rowsBetweenChecks == 0)
            job.advanceTo(static_cast<double>(row) / static_cast<double>(table.rowCount));
        use(table.row(row));
    }
}

void addTextRows(TableWriter& writer, const TextTable& table, const JobControl& job) {
    const QLocale english(QLocale::English);
    forEachTextRow(table, job, [&](const QStringList& cells) {
        for (qsizetype column = 0; column < cells.size(); ++column) {
            bool isNumber = false;
            const double number = table.isFigures[column] ? english.toDouble(cells[column], &isNumber) : 0;
            if (isNumber && std::isfinite(number))
                writer.addNumber(number, cells[column].toUtf8());
            else
                writer.addText(cells[column]);
        }
        writer.endRow();
    });
}

void writeMarkedUp(QIODevice& device, const TextTable& table, TableMarkup markup, const JobControl& job) {
    const auto put = [&](const QString& text) { device.write(text.toUtf8()); };
    switch (markup) {
    case TableMarkup::Tabs: {
        CsvWriter writer(device, '\t');
        writer.writeRow(table.header);
        addTextRows(writer, table, job);
        break;
    }
    case TableMarkup::Html:
        put("<meta charset=\"utf-8\">\n<table border=\"1\" cellspacing=\"0\" cellpadding=\"3\">\n" +
            htmlRow(table, table.header, true));
        forEachTextRow(table, job, [&](const QStringList& cells) { put(htmlRow(table, cells, false)); });
        put("</table>\n");
        break;
    case TableMarkup::Latex:
        put(latexOpening(table));
        forEachTextRow(table, job, [&](const QStringList& cells) { put(latexRow(table, cells)); });
        put(latexClosing(table));
        break;
    case TableMarkup::Markdown: {
        const auto putRow = [&](const QStringList& cells) {
            put("| " + joinedCells(cells, markdownText, " | ") + " |\n");
        };
        putRow(table.header);
        for (const bool isFigures : table.isFigures)
            put(isFigures ? "|---:" : "|:---");
        put("|\n");
        forEachTextRow(table, job, putRow);
        break;
    }
    }
}

} // namespace

TextTable textTableOf(const QString& title, const Table& table) {
    TextTable text{.title = title, .header = table.names(), .rowCount = table.rowCount()};
    for (const auto& column : table.columns())
        text.isFigures.push_back(column->type() == ColumnType::Number);
    text.row = [table](std::size_t row) {
        QStringList cells;
        for (const auto& column : table.columns())
            cells << column->text(row);
        return cells;
    };
    return text;
}

TextTable textTableOf(const FigureTable& figures) {
    TextTable text{.title = figures.title, .header = figures.header, .rowCount = figures.rows.size()};
    for (qsizetype column = 0; column < figures.header.size(); ++column)
        text.isFigures.push_back(column > 0);
    text.row = [rows = figures.rows](std::size_t row) {
        QStringList cells;
        for (const Figure& cell : rows[row].cells)
            cells << cell.text;
        return cells;
    };
    return text;
}

TextTable textTableOf(const QString& title, const QAbstractItemModel& model,
                      const std::function<bool(int)>& shows) {
    TextTable text{.title = title, .header = {}, .rowCount = static_cast<std::size_t>(model.rowCount())};
    std::vector<QStringList> rows(text.rowCount);
    for (int column = 0; column < model.columnCount(); ++column) {
        if (!shows(column))
            continue;
        text.header << model.headerData(column, Qt::Horizontal).toString();
        text.isFigures.push_back(
            (model.headerData(column, Qt::Horizontal, Qt::TextAlignmentRole).toInt() & Qt::AlignRight) != 0);
        for (int row = 0; row < model.rowCount(); ++row)
            rows[row] << model.index(row, column).data().toString();
    }
    text.row = [rows = std::move(rows)](std::size_t row) { return rows[row]; };
    return text;
}

const TextTable& TextTable::checkedForCopying() const {
    constexpr std::size_t mostCellsCopied = 100'000;
    if (const std::size_t cells = rowCount * header.size(); cells > mostCellsCopied)
        throw UsageError(QString("This table has %1, and at most %2 can be copied. Export it instead.")
                             .arg(counted(cells, "cell"), formatCount(mostCellsCopied)));
    return *this;
}

QString markedUp(const TextTable& table, TableMarkup markup) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    writeMarkedUp(buffer, table.checkedForCopying(), markup, {});
    return QString::fromUtf8(buffer.data());
}

void copyAsTable(const TextTable& table) {
    auto contents = std::make_unique<QMimeData>();
    contents->setText(markedUp(table, TableMarkup::Tabs));
    contents->setHtml(markedUp(table, TableMarkup::Html));
    QGuiApplication::clipboard()->setMimeData(contents.release());
}

void writeTextTable(const QString& path, const TextTable& table, const JobControl& job) {
    const QString suffix = QFileInfo(path).suffix().toLower();
    if (suffix == "tex" || suffix == "md")
        writeFileAtomically(path, [&](QIODevice& file) {
            writeMarkedUp(file, table, suffix == "tex" ? TableMarkup::Latex : TableMarkup::Markdown, job);
        });
    else
        writeTable(path, {table.header, table.rowCount},
                   [&](TableWriter& writer) { addTextRows(writer, table, job); });
}

} // namespace claimlens
