#include "engine/shape/formula/calendar.h"

#include <QDateTime>

namespace claimlens {

double daysOfDate(double year, double month, double day) {
    namespace chrono = std::chrono;
    constexpr double lastYear = 9999;
    const double months = std::floor(year) * 12 + std::floor(month) - 1;
    if (!(months >= 0 && months < (lastYear + 1) * 12))
        return missingNumber;
    const auto whole = static_cast<int>(months);
    const chrono::sys_days first = chrono::year(whole / 12) / (whole % 12 + 1) / 1;
    return withinCalendar(static_cast<double>(first.time_since_epoch().count()) + std::floor(day) - 1);
}

double daysOfIsoDate(const QString& text) {
    constexpr double secondsPerDay = 86'400;
    const QDateTime moment = QDateTime::fromString(text, Qt::ISODate);
    if (!moment.isValid())
        return missingNumber;
    const QDateTime asWritten(moment.date(), moment.time(), Qt::UTC);
    return static_cast<double>(asWritten.toSecsSinceEpoch()) / secondsPerDay;
}

} // namespace claimlens
