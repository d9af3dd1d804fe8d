#include "engine/table/date_text.h"

#include <QDateTime>

#include <chrono>
#include <cmath>

namespace claimlens {

std::string dateText(double days) {
    using namespace std::chrono;
    constexpr double secondsPerDay = 86'400;
    const bool hasTime = days != std::floor(days);
    const sys_seconds moment{seconds(std::llround(days * secondsPerDay))};
    if (moment < sys_days(year(1) / January / 1) || moment >= sys_days(year(10'000) / January / 1))
        return QDateTime::fromSecsSinceEpoch(moment.time_since_epoch().count(), Qt::UTC)
            .toString(hasTime ? u"yyyy-MM-dd HH:mm:ss" : u"yyyy-MM-dd")
            .toStdString();
    std::string text = hasTime ? "0000-00-00 00:00:00" : "0000-00-00";
    const auto writeEndingAt = [&](std::size_t place, std::int64_t number) {
        for (; number > 0; number /= 10)
            text[place--] = static_cast<char>('0' + number % 10);
    };
    const sys_days midnight = floor<std::chrono::days>(moment);
    const year_month_day date(midnight);
    writeEndingAt(3, static_cast<int>(date.year()));
    writeEndingAt(6, static_cast<unsigned>(date.month()));
    writeEndingAt(9, static_cast<unsigned>(date.day()));
    if (hasTime) {
        const hh_mm_ss time(moment - midnight);
        writeEndingAt(12, time.hours().count());
        writeEndingAt(15, time.minutes().count());
        writeEndingAt(18, time.seconds().count());
    }
    return text;
}

} // namespace claimlens
