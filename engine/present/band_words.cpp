#include "engine/core/text.h"
#include "engine/table/bands.h"

#include <QDate>

namespace claimlens {
namespace {

QDate dayOfBand(double days) {
    return QDate(1970, 1, 1).addDays(static_cast<qint64>(days));
}

/// Of the period that starts on this day.
QString periodName(double start, const CalendarStep& step, bool isShort) {
    const QDate day = dayOfBand(start);
    switch (step.unit) {
    case CalendarUnit::Day:
        return formatDate(start);
    case CalendarUnit::Week:
        return (isShort ? "" : "week of ") + formatDate(start);
    case CalendarUnit::Month:
        return day.toString(u"MMM yyyy");
    case CalendarUnit::Quarter:
        return QString("%1 Q%2").arg(day.year()).arg((day.month() + 2) / 3);
    case CalendarUnit::Year:
        break;
    }
    return step.count == 1 ? QString::number(day.year())
                           : QString("%1–%2").arg(day.year()).arg(day.year() + step.count - 1);
}

/// With every digit that tells it from its neighbours.
QString edgeName(double edge) {
    const QString rounded = formatNumber(edge);
    return QString(rounded).remove(',').toDouble() == edge ? rounded : formatExact(edge);
}

QString bandName(const Band& band, bool isShort) {
    const bool isOpenBelow = band.low == -Band::open;
    const bool isOpenAbove = band.high == Band::open;
    if (band.kind == Band::Kind::Value)
        return band.value;
    if (band.kind == Band::Kind::Others)
        return formatCount(band.valueCount) + " others";
    if (band.kind == Band::Kind::Missing)
        return "(missing)";
    if (isOpenBelow && isOpenAbove)
        return "all";
    if (band.kind == Band::Kind::Period)
        return isOpenBelow   ? "before " + periodName(band.high, {band.step.unit}, true)
               : isOpenAbove ? "from " + periodName(band.low, {band.step.unit}, true)
                             : periodName(band.low, band.step, isShort);
    if (isOpenBelow)
        return "below " + edgeName(band.high);
    if (isOpenAbove)
        return edgeName(band.low) + " and over";
    const char* between = !isShort ? " to under " : band.low < 0 ? " to " : "–";
    return edgeName(band.low) + between + edgeName(band.high);
}

} // namespace

QString inWords(const Band& band, const Wording& /*wording*/) {
    return bandName(band, false);
}

QString shortName(const Band& band) {
    return bandName(band, true);
}

} // namespace claimlens
