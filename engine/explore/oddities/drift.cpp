#include "engine/core/parallel.h"
#include "engine/explore/oddities/searches.h"
#include "engine/explore/timeline.h"
#include "engine/prepare/name_words.h"

#include <QRegularExpression>

#include <algorithm>

// The rows are put in order of time and cut into *slices*. A column's *mix* in some rows is the share of them
// in each of its bands, and the *distance* between two mixes is the share of rows that would have to move to
// make them equal. A change of meaning is a large distance between the mixes before and after some moment,
// with the slices on each side alike. Slow growth, seasons and counters do not pass that.

namespace claimlens {
namespace {

using BandMix = std::vector<double>;
using BandsInTime = std::span<const std::uint16_t>;

BandMix bandMixOf(BandsInTime bands, std::size_t bandCount) {
    BandMix mix(bandCount);
    for (const std::uint16_t band : bands)
        mix[band] += 1 / static_cast<double>(bands.size());
    return mix;
}

double mixDistance(const BandMix& one, const BandMix& other) {
    double sum = 0;
    for (std::size_t band = 0; band < one.size(); ++band)
        sum += std::abs(one[band] - other[band]);
    return sum / 2;
}

/// How many rows come before the cut that best explains the bands, by likelihood. 0 if there is none.
std::size_t likeliestCut(BandsInTime bands, std::size_t bandCount, std::span<const double> times,
                         std::size_t fewest) {
    const auto weighed = [](double count) { return count > 0 ? count * std::log(count) : 0; };
    std::vector<double> before(bandCount);
    std::vector<double> after(bandCount);
    for (const std::uint16_t band : bands)
        ++after[band];
    std::size_t cut = 0;
    double best = -Band::open;
    double ofBands = 0;
    for (std::size_t count = 1; count + fewest <= bands.size(); ++count) {
        const std::uint16_t band = bands[count - 1];
        ofBands -= weighed(before[band]) + weighed(after[band]);
        ++before[band];
        --after[band];
        ofBands += weighed(before[band]) + weighed(after[band]);
        const double fit = ofBands - weighed(static_cast<double>(count)) -
                           weighed(static_cast<double>(bands.size() - count));
        if (count >= fewest && times[count - 1] < times[count] && fit > best) {
            best = fit;
            cut = count;
        }
    }
    return cut;
}

/// The time from which a column is another, if it is. `cells` and `times` are in order of time.
std::optional<double> timeOfDrift(const Column& cells, std::span<const double> times) {
    constexpr std::size_t mostBands = 8;
    constexpr std::size_t slicesEachSide = 3;
    constexpr std::size_t fewestOnASide = 60;
    constexpr std::size_t leastPartOnASide = 20;
    constexpr double leastDistance = 0.3;
    const Bands banded = bandsOf(cells, mostBands, {.evensCounts = true});
    const BandsInTime bands = banded.bandOf;
    const std::size_t bandCount = banded.all.size();
    const std::size_t cut =
        likeliestCut(bands, bandCount, times, std::max(fewestOnASide, bands.size() / leastPartOnASide));
    if (cut == 0)
        return std::nullopt;
    const auto byChance = [&](std::size_t rows) {
        return std::sqrt(static_cast<double>(bandCount) / static_cast<double>(rows)) / 2;
    };
    const std::array sides{bands.first(cut), bands.subspan(cut)};
    const double distance = mixDistance(bandMixOf(sides[0], bandCount), bandMixOf(sides[1], bandCount));
    if (distance < leastDistance + byChance(std::min(cut, bands.size() - cut)))
        return std::nullopt;
    for (const BandsInTime side : sides) {
        const BandMix whole = bandMixOf(side, bandCount);
        const std::size_t length = side.size() / slicesEachSide;
        for (std::size_t slice = 0; slice < slicesEachSide; ++slice)
            if (mixDistance(whole, bandMixOf(side.subspan(slice * length, length), bandCount)) >
                distance / 4 + byChance(length))
                return std::nullopt;
    }
    return times[cut];
}

} // namespace

std::vector<Oddity> findDrifts(const Exploration& exploration, const JobControl& job) {
    constexpr std::size_t sampleSize = 10'000;
    const Table& table = exploration.table();
    const std::vector<std::size_t> timeColumns = timeColumnsOf(exploration);
    // A birthday or a vehicle's year is not when anything was recorded, so a number must be called just Year.
    static const QRegularExpression ofBirth(R"(birth|\b(dob|born)\b)");
    const auto clock = std::ranges::find_if(timeColumns, [&](std::size_t index) {
        const Column& column = table.column(index);
        return !exploration.plan->uses[index].isKnownAfterwards() &&
               !wordsOfName(column.name()).join(' ').contains(ofBirth) &&
               (column.type() == ColumnType::Date ||
                (!column.isCategory() && wordsOfName(column.name()) == QStringList("year")));
    });
    if (clock == timeColumns.end())
        return {};
    const Column& time = table.column(*clock);
    const std::span<const double> times = time.numbers();
    Rows timed = exploration.openRows(*clock);
    std::erase_if(timed, [&](RowIndex row) { return time.isMissing(row); });
    Rows sample = gather(timed, sampleRows(timed.size(), sampleSize, 1));
    std::ranges::stable_sort(sample, {}, [&](RowIndex row) { return times[row]; });

    std::vector<std::size_t> columns = exploration.tellingColumns();
    std::erase_if(columns, [&](std::size_t index) {
        return exploration.plan->uses[index].role == Role::Split ||
               std::ranges::count(timeColumns, index) > 0;
    });
    std::vector<Oddity> found(columns.size());
    parallelFor(columns.size(), [&](std::size_t place) {
        job.throwIfCancelled();
        const Column& column = table.column(columns[place]);
        Rows open = sample;
        std::erase_if(open, [&](RowIndex row) { return exploration.sealed.contains(row, columns[place]); });
        const std::optional<double> since = timeOfDrift(column.select(open), gather(times, open));
        if (!since)
            return;
        found[place] = {.kind = Oddity::Kind::Drift,
                        .column = column.name(),
                        .type = column.type(),
                        .value = *since,
                        .other = time.name(),
                        .otherType = time.type()};
        std::ranges::copy_if(timed, std::back_inserter(found[place].rows),
                             [&](RowIndex row) { return times[row] < *since; });
    });
    std::erase_if(found, [](const Oddity& each) { return each.rows.empty(); });
    return found;
}

} // namespace claimlens
