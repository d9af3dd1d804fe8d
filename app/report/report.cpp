#include "app/report/report.h"

#include <QRegularExpression>

namespace claimlens::report {

bool holdsWords(const FigureTable& table, qsizetype column) {
    static const QRegularExpression figure(
        R"(\A([-−–…<]|(\p{Sc}|\p{L}+\x{A0}|top )?\d|undefined|withheld|by |\z))");
    return column == 0 || std::ranges::none_of(table.rows, [&](const FigureRow& row) {
               return row.cells[column].text.contains(figure);
           });
}

} // namespace claimlens::report
