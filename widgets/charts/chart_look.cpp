#include "widgets/charts/chart_look.h"

namespace claimlens {
namespace {

/// Each model has its own, so that markers differ in greyscale too.
QCPScatterStyle::ScatterShape markerShapeOf(Ink ink) {
    static constexpr std::array shapes{QCPScatterStyle::ssSquare, QCPScatterStyle::ssCircle,
                                       QCPScatterStyle::ssTriangle, QCPScatterStyle::ssDiamond,
                                       QCPScatterStyle::ssTriangleInverted};
    const std::size_t index = ink.kind == Ink::Kind::Model   ? ink.index
                              : ink.kind == Ink::Kind::Class ? ink.index + 1
                                                             : 1;
    return shapes[index % shapes.size()];
}

} // namespace

ChartLook ChartLook::onScreen() {
    return {claimlens::theme(), 2 * claimlens::theme().scale};
}

ChartLook ChartLook::inPrint(const FigureStyle& style) {
    Theme colours = style.theme();
    colours.scale = style.fontSize * printUnitsPerPoint / FigureStyle::bodyPixels;
    return {colours, style.lineWidth * printUnitsPerPoint, true, style.hasGrid, style.legend};
}

QFont ChartLook::font(double screenPixels) const {
    return theme.font(isPrint ? FigureStyle::bodyPixels : screenPixels);
}

QString ChartLook::shortened(const QString& text, qsizetype length) const {
    constexpr qsizetype longestInPrint = 200;
    const qsizetype most = isPrint ? longestInPrint : length;
    return text.size() > most ? text.left(most - 1).simplified() + "…" : text.simplified();
}

QPen ChartLook::framePen() const {
    return isPrint ? QPen(theme.text, 0.75 * theme.scale) : QPen(theme.strongBorder);
}

QColor ChartLook::colourOf(const Series& series) const {
    return blended(theme.surface, theme.colourOf(series.ink), series.strength);
}

QColor ChartLook::bandColour(Ink ink) const {
    // See-through, so that bands show where they overlap.
    QColor colour = theme.colourOf(ink);
    colour.setAlphaF(theme.isGrey ? 0.15F : 0.2F);
    return colour;
}

QPen ChartLook::penOf(const Series& series) const {
    QPen pen = theme.penOf(series.ink, lineWidth * series.weight);
    pen.setColor(colourOf(series));
    if (series.line)
        pen.setStyle(*series.line);
    return pen;
}

QPen ChartLook::penOf(const Guide& guide) const {
    QPen pen(theme.colourOf(guide.ink), lineWidth / 2, Qt::DashLine);
    if (!isPrint)
        return pen;
    // In grey, only their lines tell guides from each other and from curves.
    pen.setCapStyle(Qt::FlatCap);
    pen.setDashPattern(guide.ink == Ink::muted() ? QList<qreal>{4, 3} : QList<qreal>{14, 6});
    return pen;
}

QCPScatterStyle ChartLook::dotOf(const Series& series) const {
    constexpr std::size_t crowd = 400;
    const double size = (series.x.size() > crowd ? 5 : 7) - (isPrint ? 2 : 0);
    const double weight = series.shape == Series::Shape::Dots ? series.weight : 1;
    // With no pen of their own, dots would take the dashes of the line.
    return {markerShapeOf(series.ink), QPen(colourOf(series), theme.scale), colourOf(series),
            weight * size * theme.scale};
}

QCPScatterStyle ChartLook::symbolOf(const Marker& marker) const {
    const QColor colour = theme.colourOf(marker.ink);
    // On screen a marker is also a handle to drag.
    const double unit = theme.scale * (isPrint ? 0.68 : 1);
    return {markerShapeOf(marker.ink), QPen(marker.isHollow ? colour : theme.surface, 1.8 * unit),
            marker.isHollow ? theme.surface : colour, (marker.isHollow ? 9 : 13) * unit};
}

} // namespace claimlens
