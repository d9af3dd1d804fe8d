#include "engine/present/figure_table.h"

namespace claimlens {

FigureTable transposed(const FigureTable& table) {
    FigureTable turned{table.title, table.header.mid(0, 1)};
    for (const FigureRow& row : table.rows)
        turned.header << row.cells.front().text;
    for (qsizetype column = 1; column < table.header.size(); ++column) {
        FigureRow& figures = turned.rows.emplace_back(FigureRow{{{table.header[column]}}});
        for (const FigureRow& row : table.rows)
            figures.cells.push_back(row.cells[column]);
    }
    return turned;
}

QString plainText(const FigureTable& table) {
    std::vector<QStringList> lines{table.header};
    for (const FigureRow& row : table.rows) {
        QStringList& line = lines.emplace_back();
        for (const Figure& cell : row.cells)
            line << cell.text.simplified();
    }
    std::vector<qsizetype> widths(table.header.size());
    for (const QStringList& line : lines)
        for (qsizetype column = 0; column < line.size(); ++column)
            widths[column] = std::max(widths[column], line[column].size());

    QString text = table.title + '\n';
    for (const QStringList& line : lines) {
        for (qsizetype column = 0; column < line.size(); ++column)
            text += "  " + (column == 0 ? line[0].leftJustified(widths[0])
                                        : line[column].rightJustified(widths[column]));
        text += '\n';
    }
    return text;
}

} // namespace claimlens
