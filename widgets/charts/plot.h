#pragma once

#include "widgets/charts/legend.h"

#include <qcustomplot.h>

namespace claimlens {

/// A ChartSpec drawn by QCustomPlot. Only this folder includes it: ChartView and Drawing are the ways in.
class Plot : public QCustomPlot {
public:
    explicit Plot(QWidget* parent = nullptr);

    /// Keeps the user's zoom while the axes stay the same.
    void showSpec(ChartSpec spec, const ChartLook& look);
    const ChartSpec& spec() const { return spec_; }
    const ChartLook& look() const { return look_; }
    const Legend& shownLegend() const { return legend_; }

    /// Lays the chart out as an export of this size would be.
    void layOut(const QSize& size);
    /// The height under a square plot and its legend that nothing uses.
    int spareHeight() const { return spareHeight_; }
    /// The part of a guide that is within the plot, in pixels.
    std::optional<QLineF> lineOf(const Guide& guide) const;

    /// Whether a label here would lie on a line or a dot.
    bool hidesACurve(const QRectF& box) const;

    Range xRange() const { return {xAxis->range().lower, xAxis->range().upper}; }
    Range yRange() const { return {yAxis->range().lower, yAxis->range().upper}; }
    bool isZoomed() const { return xRange() != homeX_ || yRange() != homeY_; }
    void resetZoom();
    void zoom(double factor, const QPointF& aboutPixel);
    /// Never beyond the whole chart.
    void pan(const QPointF& pixels);

    QPointF pixelOf(const QPointF& point) const {
        return {xAxis->coordToPixel(point.x()), yAxis->coordToPixel(point.y())};
    }
    QRectF pixelsOf(const ChartArea& area) const {
        return QRectF(pixelOf({area.x.low, area.y.low}), pixelOf({area.x.high, area.y.high})).normalized();
    }
    QPointF pointAt(const QPointF& pixel) const {
        return {xAxis->pixelToCoord(pixel.x()), yAxis->pixelToCoord(pixel.y())};
    }

    struct Readout {
        QPointF at;
        QString text;
    };
    const std::optional<Readout>& readout() const { return readout_; }
    void setReadout(std::optional<Readout> readout);
    /// What the user has brushed or clicked.
    const std::optional<ChartArea>& chosenArea() const { return chosenArea_; }
    void setChosenArea(std::optional<ChartArea> area);

protected:
    void updateLayout() override;

private:
    void rebuild(bool keepsZoom);
    void addBand(const Series& series);
    void addBars(const Series& series, QCPBars*& lastBars);
    void addCurve(const Series& series);
    void addWhiskers(const Series& series);
    void redrawMarks();

    // In plot_layout.cpp.
    void arrange();
    QRectF frame(QMargins kept);
    bool placeLegendInside(const QRectF& area);
    void placeLegendOutside(const QRectF& area);
    bool covers(const QRectF& box) const;
    bool wrapAxisLabels();

    ChartSpec spec_;
    ChartLook look_;
    Legend legend_;
    int spareHeight_ = 0;
    Range homeX_;
    Range homeY_;
    std::optional<Readout> readout_;
    std::optional<ChartArea> chosenArea_;
};

/// Adds the layers that Plot paints by hand: regions, tiles and boxes under the other series, and labels, the
/// legend, guides, markers and the readout over them.
void addPaintedLayers(Plot& plot);

/// In the chart's own units.
QPolygonF outlineOfBand(const Series& band);

} // namespace claimlens
