#include "app/report/pdf_table.h"

#include "app/report/report.h"

#include <numeric>

namespace claimlens::report {
namespace {

constexpr double cellPadding = 6;
constexpr double rowPadding = 3;
constexpr double swatchRoom = 13;
constexpr TextStyle headerStyle{9.5, QFont::DemiBold, true};

class TablePainter {
public:
    TablePainter(PdfPages& pages, const FigureTable& table) : pages_(pages), table_(table) {
        for (const QString& name : table.header) {
            const qsizetype column = std::ssize(widths_);
            header_.cells.push_back({name});
            holdsWords_.push_back(holdsWords(table, column));
            double width = 0;
            // A heading wraps before its column grows for it.
            for (const QString& word : name.split(' '))
                width = std::max(width, pages.widthOf(word, headerStyle));
            for (const FigureRow& row : table.rows)
                width = std::max(width,
                                 indentOf(row, column) + pages.widthOf(row.cells[column].text, styleOf(row)));
            widths_.push_back(width + 2 * cellPadding);
        }
        fitToPage();
    }

    void paint() {
        constexpr std::size_t fewestRowsTogether = 6;
        const double titleHeight = pages_.heightOf(table_.title, figureTitleStyle, PdfPages::width()) + 2;
        double start = titleHeight + heightOf(header_, headerStyle);
        for (std::size_t row = 0; row < std::min(fewestRowsTogether, table_.rows.size()); ++row)
            start += heightOf(table_.rows[row], styleOf(table_.rows[row]));
        pages_.keepTogether(start);
        pages_.write(pages_.take(titleHeight), table_.title, figureTitleStyle);
        paintRow(header_, headerStyle, pages_.look().mutedText);
        for (const FigureRow& row : table_.rows) {
            if (const double height = heightOf(row, styleOf(row)); !pages_.hasRoomFor(height)) {
                pages_.keepTogether(height);
                paintRow(header_, headerStyle, pages_.look().mutedText);
            }
            paintRow(row, styleOf(row), pages_.look().border);
        }
    }

private:
    static TextStyle styleOf(const FigureRow& row) {
        return {10.5, row.isBest ? QFont::DemiBold : QFont::Normal};
    }
    static double indentOf(const FigureRow& row, std::size_t column) {
        return column == 0 && row.series ? swatchRoom : 0;
    }

    /// The widest columns give way and wrap, or else all share the room that is left.
    void fitToPage() {
        const auto total = [this] { return std::reduce(widths_.begin(), widths_.end()); };
        for (double widest = PdfPages::width(); total() > PdfPages::width(); --widest)
            for (double& width : widths_)
                width = std::min(width, widest);
        const double spare = (PdfPages::width() - total()) / static_cast<double>(widths_.size());
        for (double& width : widths_)
            width += spare;
    }

    double textWidth(const FigureRow& row, std::size_t column) const {
        return widths_[column] - 2 * cellPadding - indentOf(row, column);
    }

    double heightOf(const FigureRow& row, const TextStyle& style) const {
        double height = 0;
        for (std::size_t column = 0; column < widths_.size(); ++column)
            height = std::max(height, pages_.heightOf(row.cells[column].text, style, textWidth(row, column)));
        return height + 2 * rowPadding;
    }

    void paintRow(const FigureRow& row, TextStyle style, const QColor& ruleColour) {
        const QRectF strip = pages_.take(heightOf(row, style));
        if (row.isBest)
            pages_.painter().fillRect(strip.adjusted(0, 0.35, 0, 0), pages_.look().accentWash);
        if (row.series)
            pages_.painter().fillRect(QRectF(cellPadding, strip.top() + rowPadding + 4, 7, 7),
                                      pages_.look().colourOf(Ink::ofModel(*row.series)));
        double left = cellPadding;
        for (std::size_t column = 0; column < widths_.size(); left += widths_[column++]) {
            style.alignment = holdsWords_[column] ? Qt::AlignLeft : Qt::AlignRight;
            pages_.write({left + indentOf(row, column), strip.top() + rowPadding, textWidth(row, column), 0},
                         row.cells[column].text, style);
        }
        pages_.rule(strip.bottom(), ruleColour);
    }

    PdfPages& pages_;
    const FigureTable& table_;
    FigureRow header_;
    std::vector<double> widths_;
    std::vector<bool> holdsWords_;
};

} // namespace

void paintTable(PdfPages& pages, const FigureTable& table) {
    TablePainter(pages, table).paint();
}

} // namespace claimlens::report
