#pragma once

#include <QStringList>

#include <optional>
#include <vector>

namespace claimlens {

struct Figure {
    QString text;
    /// Its formula with the numbers in it, if it has one.
    QString working{};
};

struct FigureRow {
    /// The first names the row.
    std::vector<Figure> cells;
    /// The model's series, for its colour.
    std::optional<std::uint32_t> series{};
    bool isBest = false;
};

/// Figures ready to read, in the one form that the window, the command line and the report all show.
struct FigureTable {
    QString title;
    QStringList header;
    std::vector<FigureRow> rows{};
};

/// With its rows as columns. The headings become the first column.
FigureTable transposed(const FigureTable& table);

/// In aligned columns, under its title.
QString plainText(const FigureTable& table);

} // namespace claimlens
