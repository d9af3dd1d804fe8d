#pragma once

#include "widgets/charts/chart_drawing.h"
#include "widgets/charts/solid_marks.h"

#include <QWidget>

namespace claimlens {

class Plot;

/// A chart that reads off the point under the pointer, zooms with the wheel or + and -, pans by dragging or
/// with the arrow keys, and returns to the whole on a double click or 0. A click in the legend hides a
/// curve. A right click gives the menu, unless the context menu policy is changed to leave it to `clicked`.
class ChartView : public QWidget {
    Q_OBJECT

public:
    explicit ChartView(const QString& name);

    void showChart(ChartSpec spec);
    const ChartSpec& spec() const;
    /// What the screen shows, at the present zoom.
    ChartSpec visibleSpec() const;
    Drawing drawing() const;

    /// Dragging then brushes an area, unless Shift is held, and a click chooses the mark under it. The arrow
    /// keys go from mark to mark, and Enter chooses.
    void allowChoosing() { allowsChoosing_ = true; }
    void clearChoice();

    QPoint pixelOf(const QPointF& point) const;
    QRect legendEntry(const QString& key) const;
    QString readoutText() const;

Q_SIGNALS:
    /// A marker was dragged to this point of its track.
    void markerDragged(std::size_t series, std::size_t point);
    void markerClicked(std::size_t marker);
    /// A click on no marker, in the chart's own units.
    void clicked(const QPointF& point, Qt::MouseButton button);
    void dragFinished();
    void areaChosen(const claimlens::ChartArea& area);

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    struct Nearest {
        std::size_t series = 0;
        std::size_t point = 0;
        double distance = std::numeric_limits<double>::infinity();
    };
    struct Press {
        QPointF last;
        std::optional<std::size_t> marker;
        std::optional<std::size_t> track;
        bool hasMoved = false;
        /// Where a brush began.
        std::optional<QPointF> brushFrom{};
    };

    Nearest nearestPoint(const QPointF& pixel, std::optional<std::size_t> onlySeries) const;
    std::optional<std::size_t> markerAt(const QPointF& pixel) const;
    std::optional<ChartMark> markAt(const QPointF& pixel) const;
    void readOff(std::optional<ChartMark> mark);
    void choose(const ChartArea& area);
    bool choosesByKey(int key);
    void setCurveShown(const QString& key, bool isShown);
    void followMemory();

    Plot* plot_;
    std::optional<Press> press_;
    bool allowsChoosing_ = false;
    /// The one that is being read off.
    std::optional<ChartMark> mark_;
};

} // namespace claimlens
