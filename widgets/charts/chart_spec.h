#pragma once

#include "engine/table/table.h"
#include "widgets/theme/theme.h"

#include <QPointF>
#include <QSizeF>

namespace claimlens {

struct Range {
    double low = 0;
    double high = 1;

    bool contains(double value) const { return value >= low && value <= high; }
    bool operator==(const Range&) const = default;
};

/// A rectangle in a chart's own units.
struct ChartArea {
    Range x;
    Range y;
};

struct Axis {
    enum class Ticks : std::uint8_t {
        Number,
        Percent,
        Logarithmic,
        Whole, ///< For counts.
        Date,  ///< Days since 1970, with ticks at the starts of calendar periods.
        None,  ///< Where the numbers would mean nothing.
    };

    QString label{};
    /// Fitted to the series if empty.
    std::optional<Range> range{};
    Ticks ticks = Ticks::Number;
    /// Names for the positions 0, 1, 2 and so on, in place of numbers. On the y axis they run from the top.
    QStringList categories{};
    /// Room is left for this many names, so that a few bars do not swell to fill the plot.
    double fewestPlaces = 0;

    bool operator==(const Axis&) const = default;
};

struct Series {
    enum class Shape : std::uint8_t {
        Line, ///< NaN leaves a gap.
        LineWithDots,
        Dots,
        Bars,           ///< Stacked on any earlier bars.
        HorizontalBars, ///< From 0 to x, at each y.
        Band,           ///< The area between the ends of `yIntervals`, along ascending x.
        Tiles,          ///< A rectangle of `tileSize` around each point, for heat maps and density.
        Boxes,          ///< At each x: the median y, its box, and `yIntervals` as whiskers.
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

    /// An interval on y for each point, drawn as a whisker or as the band.
    std::vector<Range> yIntervals{};

    /// What the user's choices call it, if not by its name. Series of one key are hidden and renamed
    /// together.
    QString key{};
    /// They follow the name in the legend, as in "Forest, training, AUC 0.91". The user may drop the remark.
    QString part{};
    QString remark{};
    /// Series of one meaning, such as "95% band", share one line of the legend in place of their own.
    QString meaning{};
    /// The width of its line or dots, and the strength of its ink, as multiples of the usual.
    double weight = 1;
    double strength = 1;

    // Each is empty, or has an item for each point.
    /// In place of `strength`.
    std::vector<double> strengths{};
    /// From the lower to the upper quartile.
    std::vector<Range> boxes{};
    /// Written on a tile or beside a horizontal bar, where there is room.
    QStringList labels{};
    /// What hovering says, in place of the point's coordinates.
    QStringList readouts{};

    QSizeF tileSize{1, 1};

    const QString& keyOrName() const { return key.isEmpty() ? name : key; }
    bool isBars() const { return shape == Shape::Bars || shape == Shape::HorizontalBars; }
    bool isSolid() const { return isBars() || shape == Shape::Tiles || shape == Shape::Boxes; }
    QString legendText() const;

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
    /// What an export's legend says of it, once for all the markers that mean the same.
    QString meaning{};
};

/// A straight line through two points, right across the plot.
struct Guide {
    QPointF from;
    QPointF through;
    Ink ink = Ink::muted();
    QString label{};
    /// What an export's legend says of it.
    QString meaning{};
    /// With a key it is in the legend on screen too, and can be hidden as a series can.
    QString key{};

    static Guide vertical(double x, Ink ink = Ink::muted(), const QString& label = {}) {
        return {{x, 1}, {x, 2}, ink, label};
    }
    static Guide horizontal(double y, Ink ink = Ink::muted(), const QString& label = {}) {
        return {{1, y}, {2, y}, ink, label};
    }
    static Guide diagonal(const QString& meaning = {}) {
        return {.from = {0, 0}, .through = {1, 1}, .meaning = meaning};
    }

    /// Named in the legend, where a label would cover bars or curves.
    Guide inLegend(const QString& name) const { return {from, through, ink, {}, name, name}; }
    bool operator==(const Guide&) const = default;
};

/// The key of the line that joins points of equal cost.
inline const QString equalCostKey = "equal_cost";

/// The plane tinted by class on a grid, with a line where the class changes.
struct Regions {
    Range x;
    Range y;
    std::size_t columns = 0;
    /// Row by row, from the lowest y.
    Labels classes;
    /// How far each cell is from changing class, so that the line can pass between cells at a slant. If
    /// empty, it follows their edges.
    std::vector<float> margins{};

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

    /// What the user's choices for it are kept under, if not its title.
    QString id{};
    /// Whether an export keeps the plot square, as suits two axes of one scale.
    bool isSquare = false;
    /// The keys of the series and guides that are not drawn.
    QStringList hidden{};

    const QString& idOrTitle() const { return id.isEmpty() ? title : id; }
    bool shows(const Series& each) const { return !hidden.contains(each.keyOrName()); }
    bool shows(const Guide& guide) const { return !hidden.contains(guide.key); }
    /// A marker goes with the series of its ink.
    bool shows(const Marker& marker) const;
    /// Moves the equal-cost line to the cheapest marker that is shown.
    void settleEqualCostLine();
    /// Charts of bars or named places are always whole.
    bool zooms() const;

    /// A row for each point of each series that is shown.
    Table points() const;
};

/// Something in a chart that the user can hide or rename.
struct Curve {
    QString key;
    QString name;
};

std::vector<Curve> curvesOf(const ChartSpec& spec);

} // namespace claimlens
