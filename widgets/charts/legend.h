#pragma once

#include "widgets/charts/chart_look.h"

#include <span>

namespace claimlens {

/// What a chart's lines, areas and markers mean. QCustomPlot's own legend can hold only series, and spreads
/// its columns until a symbol is nearer to the next label than to its own.
class Legend {
public:
    Legend() = default;
    Legend(const ChartSpec& spec, ChartLook look);

    bool isEmpty() const { return entries_.empty(); }
    QStringList texts() const;

    /// Lays the entries out in as many columns as fit, up to `mostColumns`, and gives the size taken. Long
    /// labels wrap, and entries beyond the height are only counted.
    QSizeF arrange(const QSizeF& room, std::size_t mostColumns, bool isFramed);
    void moveTo(const QPointF& topLeft) { box_.moveTopLeft(topLeft); }
    const QRectF& box() const { return box_; }

    /// Of the curve whose entry is there, if any.
    QString keyAt(const QPointF& pixel) const;
    QRectF boxOf(const QString& key) const;

    void paint(QCPPainter& painter) const;

private:
    struct Entry {
        QString text;
        QString key{};
        bool isHidden = false;
        std::optional<QColor> area{};
        std::optional<QPen> line{};
        std::vector<QCPScatterStyle> symbols{};
    };
    struct Cell {
        Entry entry;
        /// From the top left of the legend.
        QRectF box;
        double sampleWidth = 0;
    };

    Entry entryOf(const Series& series) const;
    void addMarks(const ChartSpec& spec);
    QSizeF fill(const std::vector<Entry>& entries, std::size_t columns, double widestLabel);
    double sampleWidth(std::span<const Entry> column) const;
    void paintSample(QCPPainter& painter, const Entry& entry, const QRectF& sample) const;

    ChartLook look_;
    std::vector<Entry> entries_;
    std::vector<Cell> cells_;
    QRectF box_;
    bool isFramed_ = false;
};

} // namespace claimlens
