#include "engine/table/read/columns/missing_codes.h"

#include "engine/core/moments_simd.h"
#include "engine/core/text.h"
#include "engine/table/read/columns/evidence.h"

#include <algorithm>
#include <array>
#include <bit>
#include <set>

// A code for missing is a customary value that lies far outside all the others. Either sign alone would take
// honest data: 999 is a common price, and amounts have long tails.

namespace claimlens::reading {
namespace {

/// Ascending.
const std::vector<double>& customaryCodes(ColumnType type) {
    static const std::vector<double> numbers = [] {
        std::set<double> all{-1, -9, 99, -99, -98};
        for (std::size_t digits = 3; digits <= exactDigits; ++digits) {
            const QString nines(static_cast<qsizetype>(digits), '9');
            const QStringList spellings{
                nines,         nines.chopped(1) + '8',     nines.chopped(1) + '7',    nines + ".9",
                nines + ".99", QString(nines.size(), '8'), QString(nines.size(), '7')};
            for (const QString& spelling : spellings)
                all.insert({spelling.toDouble(), -spelling.toDouble()});
        }
        return std::vector(all.begin(), all.end());
    }();
    static const std::vector<double> dates = [] {
        std::vector<double> all;
        for (const char* date : {"0001-01-01", "1753-01-01", "1899-12-30", "1899-12-31", "1900-01-01",
                                 "2999-12-31", "9999-01-01", "9999-09-09", "9999-12-31"})
            all.push_back(readCell(date).values[0]);
        return all;
    }();
    return type == ColumnType::Date ? dates : numbers;
}

/// Of a long column, only stretches spread over its length, so that loading takes no longer.
ValueRange sampledSpan(std::span<const double> values) {
    constexpr std::size_t stretches = 64;
    constexpr std::size_t stretchLength = 1024;
    const std::size_t step = std::max(stretchLength, values.size() / stretches);
    ValueRange span;
    for (std::size_t begin = 0; begin < values.size(); begin += step)
        span.include(rangeOf(values.subspan(begin, std::min(stretchLength, values.size() - begin))));
    return span;
}

/// The values of a column that are no customary codes.
class OrdinaryValues {
public:
    void add(double value) {
        span_.include({value, value});
        if (distinct_.size() < manyValues)
            distinct_.insert(value);
    }

    /// Whether it lies among so many others that it can neither change them nor be set apart from them.
    bool surround(double value) const {
        return distinct_.size() == manyValues && value >= span_.low && value <= span_.high;
    }

    bool setApart(double code, std::size_t count) const {
        constexpr double smallestLoneCode = 100;
        if (distinct_.size() < 2 || (count == 1 && std::abs(code) < smallestLoneCode))
            return false;
        // Beside small counts, -1 is as often a level or a value of its own.
        constexpr double clearOfMinusOne = 10;
        if (code == -1)
            return span_.low >= clearOfMinusOne;
        if (code < 0 && span_.low >= 0 && count > 1)
            return true;
        // Prices of 49 and 149 may well have one of 999 beside them.
        if (std::ranges::all_of(distinct_,
                                [](double value) { return std::fmod(std::floor(value), 10) == 9; }))
            return false;
        // A few values say little of how far the others could reach.
        const double spansAway = distinct_.size() < manyValues || count == 1 ? 5 : 2;
        return std::max(span_.low - code, code - span_.high) >= spansAway * (span_.high - span_.low);
    }

private:
    static constexpr std::size_t manyValues = 20;
    ValueRange span_;
    std::set<double> distinct_;
};

std::set<double> findMissingCodes(std::span<const double> values, ColumnType type) {
    const std::vector<double>& customary = customaryCodes(type);
    const auto isCustomary = [&](double value) { return std::ranges::binary_search(customary, value); };
    if (const ValueRange span = sampledSpan(values); !isCustomary(span.low) && !isCustomary(span.high))
        return {};
    std::map<double, std::size_t> counts;
    OrdinaryValues ordinary;
    // Ordinary values that need not be added again, by their hashes.
    std::array<double, 64> added{};
    added.fill(missingNumber);
    for (const double value : values) {
        if (ordinary.surround(value) || std::isnan(value))
            continue;
        double& latest = added[std::countr_zero(varietyBit(value))];
        if (value == latest)
            continue;
        if (isCustomary(value)) {
            ++counts[value];
        } else {
            ordinary.add(value);
            latest = value;
        }
    }
    std::set<double> codes;
    for (const auto& [value, count] : counts)
        if (ordinary.setApart(value, count))
            codes.insert(value);
    return codes;
}

} // namespace

QString plainSpelling(double value, ColumnType type) {
    return type == ColumnType::Date ? formatDate(value) : formatExact(value);
}

std::optional<std::vector<double>> givenMissingCodes(const ColumnPlan& plan) {
    if (!plan.chosenMarkers && !plan.earlier)
        return std::nullopt;
    std::vector<double> codes;
    const auto add = [&](const std::string& text) {
        const CellReading reading = readCell(text);
        // Only a plain spelling stands for the value, however the file writes that.
        if (reading.isValue() && !std::isnan(reading.values[0]) &&
            plainSpelling(reading.values[0], plan.type).toStdString() == text)
            codes.push_back(reading.values[0]);
    };
    if (plan.chosenMarkers)
        std::ranges::for_each(*plan.chosenMarkers, add);
    else
        for (const QString& code : plan.earlier->missingCodes)
            add(code.toStdString());
    return codes;
}

std::vector<MarkerCount> takeMissingCodes(std::span<double> values, const ColumnPlan& plan) {
    const std::optional<std::vector<double>> given = givenMissingCodes(plan);
    // Those that the user has turned off are still listed, so that they can be turned on again.
    std::set<double> codes = plan.earlier ? std::set<double>() : findMissingCodes(values, plan.type);
    if (given)
        codes.insert(given->begin(), given->end());
    std::vector<MarkerCount> found;
    for (const double code : codes) {
        const bool isMissing = !given || std::ranges::find(*given, code) != given->end();
        if (const auto count = static_cast<std::uint64_t>(std::ranges::count(values, code)); count > 0)
            found.push_back({plainSpelling(code, plan.type), count, isMissing});
        if (isMissing)
            std::ranges::replace(values, code, missingNumber);
    }
    return found;
}

} // namespace claimlens::reading
