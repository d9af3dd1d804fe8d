#pragma once

#include "widgets/charts/chart_spec.h"

#include <qcustomplot.h>

namespace claimlens {

/// A ChartSpec drawn by QCustomPlot. Only this folder includes it: ChartView and Drawing are the ways in.
class Plot : public QCustomPlot {
public:
    explicit Plot(QWidget* parent = nullptr);

    /// Keeps the user's zoom while the axes stay the same.
    void showSpec(ChartSpec spec, const Theme& look);
    const ChartSpec& spec() const { return spec_; }
    const Theme& look() const { return look_; }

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
    QPointF pointAt(const QPointF& pixel) const {
        return {xAxis->pixelToCoord(pixel.x()), yAxis->pixelToCoord(pixel.y())};
    }

    struct Readout {
        QPointF at;
        QString text;
    };
    const std::optional<Readout>& readout() const { return readout_; }
    void setReadout(std::optional<Readout> readout);

private:
    void rebuild(bool keepsZoom);
    void addSeries(const Series& series, QCPBars*& lastBars);
    void placeLegend();
    void redrawMarks();

    ChartSpec spec_;
    Theme look_;
    Range homeX_;
    Range homeY_;
    std::optional<Readout> readout_;
};

/// Adds the layers that Plot paints by hand: regions under the series, and guides, markers and the readout
/// over them.
void addPaintedLayers(Plot& plot);

/// Each model has its own, so that markers differ in greyscale too.
QCPScatterStyle::ScatterShape markerShapeOf(Ink ink);

} // namespace claimlens
