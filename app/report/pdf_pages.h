#pragma once

#include "widgets/theme/theme.h"

#include <QPainter>
#include <QPdfWriter>

namespace claimlens::report {

struct TextStyle {
    double pixels = 12;
    QFont::Weight weight = QFont::Normal;
    bool isMuted = false;
    Qt::Alignment alignment = Qt::AlignLeft;
};

/// A4 pages that are filled from the top down, at 96 units to the inch, each with a footer and its number.
class PdfPages {
public:
    PdfPages(QIODevice& device, const QString& title, QString footer);

    static double unitsOf(double centimetres) { return centimetres * 96 / 2.54; }
    static double width();

    QPainter& painter() { return painter_; }
    const Theme& look() const { return look_; }

    bool hasRoomFor(double height) const;
    /// Turns the page unless this much fits on it.
    void keepTogether(double height);
    /// The next strip of the page, on a new one if need be.
    QRectF take(double height);
    /// Leaves a gap, except at the top of a page.
    void skip(double height);

    double widthOf(const QString& text, const TextStyle& style) const;
    /// Wrapped to `width`. Text that would fill most of a page is cut short.
    double heightOf(const QString& text, const TextStyle& style, double width) const;
    void write(const QRectF& box, const QString& text, const TextStyle& style);
    void rule(double y, const QColor& colour);

private:
    QFont fontOf(const TextStyle& style) const;
    double layOut(const QRectF& box, const QString& text, const TextStyle& style, QPainter* painter) const;
    void writeFooter();

    Theme look_ = Theme::light();
    QPdfWriter writer_;
    QPainter painter_;
    QString footer_;
    int pageNumber_ = 1;
    double y_ = 0;
};

} // namespace claimlens::report
