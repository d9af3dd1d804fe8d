#pragma once

#include "engine/table/table.h"
#include "widgets/theme/theme.h"

#include <QPointF>

namespace claimlens {

struct Range {
    double low = 0;
    double high = 1;

    bool operator==(const Range&) const = default;
};

struct Axis {
    enum class Ticks : std::uint8_t { Number, Percent, Logarithmic };

    QString label{};
    /// Fitted to the series if empty.
    std::optional<Range> range{};
    Ticks ticks = Ticks::Number;
    /// Names for the positions 0, 1, 2 and so on, in place of numbers. On the y axis they run from the top.
    QStringList categories{};

    bool operator==(const Axis&) const = default;
};

struct Series {
    enum class Shape : std::uint8_t {
        Line, ///< NaN leaves a gap.
        LineWithDots,
        Dots,
        Bars,           ///< Stacked on any earlier bars.
        HorizontalBars, ///< From 0 to x, at each y.
    };

    /// A series without a name is not in the legend.
    QString name{};
    Ink ink{};
    Shape shape = Shape::Line;
    std::vector<double> x{};
    std::vector<double> y{};
    /// In place of the ink's own.
    std::optional<Qt::PenStyle> line{};
    /// An interval on x for each point, drawn as a whisker.
    std::vector<Range> xIntervals{};
    /// A third value of each point, such as its threshold, for hovering and for the CSV.
    QString detailName{};
    std::vector<double> details{};

    void add(double atX, double atY) {
        x.push_back(atX);
        y.push_back(atY);
    }

    bool operator==(const Series&) const = default;
};

struct Marker {
    QPointF at;
    Ink ink{};
    bool isHollow = false;
    QString label{};
    /// The series along which the user may drag it.
    std::optional<std::size_t> track{};
};

/// A straight line through two points, right across the plot.
struct Guide {
    QPointF from;
    QPointF through;
    Ink ink = Ink::muted();
    QString label{};

    static Guide vertical(double x, Ink ink = Ink::muted(), const QString& label = {}) {
        return {{x, 1}, {x, 2}, ink, label};
    }
    static Guide horizontal(double y, Ink ink = Ink::muted(), const QString& label = {}) {
        return {{1, y}, {2, y}, ink, label};
    }
    static Guide diagonal() { return {{0, 0}, {1, 1}}; }
};

/// The plane tinted by class on a grid, with a line where the class changes.
struct Regions {
    Range x;
    Range y;
    std::size_t columns = 0;
    /// Row by row, from the lowest y.
    Labels classes;

    bool operator==(const Regions&) const = default;
};

/// A chart as a value, so that the window, an export and a report all draw the same thing.
struct ChartSpec {
    /// Names an export. On screen, the panel around the chart does that.
    QString title;
    Axis x{};
    Axis y{};
    std::vector<Series> series{};
    std::optional<Regions> regions{};
    /// A corner, or Qt::AlignTop alone for a row above the plot.
    Qt::Alignment legend = Qt::AlignRight | Qt::AlignTop;

    // Changing only these redraws next to nothing.
    std::vector<Marker> markers{};
    std::vector<Guide> guides{};

    /// A row for each point of each series.
    Table points() const;
};

} // namespace claimlens
