#include "engine/shape/formula/number_operations.h"

#include "engine/shape/formula/calendar.h"
#include "engine/table/block_simd.h"

#include <algorithm>
#include <functional>

namespace claimlens {
namespace {

std::optional<block_simd::Work> vectorWorkFor(Operation operation) {
    using enum Operation;
    // In the order of Work.
    constexpr std::array operations{Add,    Subtract, Multiply, Divide, Equal, Unequal, Less,
                                    AtMost, Greater,  AtLeast,  If,     And,   Or};
    const auto place = std::ranges::find(operations, operation) - operations.begin();
    return place < std::ssize(operations) ? std::optional(static_cast<block_simd::Work>(place))
                                          : std::nullopt;
}

/// Infinity less itself is NaN, and this form has no branch.
double finiteOrGap(double value) {
    return value + (value - value); // NOLINT(misc-redundant-expression)
}

/// 0.1 * 3 is a hair above 0.3, and 1.005 a hair below what was written. Rounding looks past that.
double withoutBinaryNoise(double value) {
    constexpr double noise = 4 * std::numeric_limits<double>::epsilon();
    const double nearestHalf = std::round(2 * value) / 2;
    return std::abs(value - nearestHalf) <= noise * std::abs(value) ? nearestHalf : value;
}

double roundedTo(double value, double digits) {
    const double scale = std::pow(10.0, std::abs(std::trunc(digits)));
    if (digits < 0)
        return std::round(withoutBinaryNoise(value / scale)) * scale;
    return std::round(withoutBinaryNoise(value * scale)) / scale;
}

/// The loops over one block for the operations that block_simd leaves.
class NumberBlock {
public:
    NumberBlock(std::span<const double* const> arguments, std::span<double> results)
        : arguments_(arguments), results_(results) {}

    void each(auto function) const {
        const double* first = arguments_[0];
        fill([=](std::size_t row) { return finiteOrGap(function(first[row])); });
    }

    /// `usual` stands for a second argument that was left out.
    void pairs(auto function, double usual = missingNumber) const {
        if (arguments_.size() == 1)
            return each([=](double value) { return function(value, usual); });
        const double* first = arguments_[0];
        const double* second = arguments_[1];
        fill([=](std::size_t row) { return finiteOrGap(function(first[row], second[row])); });
    }

    void triples(auto function) const {
        const double* first = arguments_[0];
        const double* second = arguments_[1];
        const double* third = arguments_[2];
        fill([=](std::size_t row) { return function(first[row], second[row], third[row]); });
    }

    /// Combines the arguments from left to right.
    void fold(double start, auto combine) const {
        std::ranges::fill(results_, start);
        const double* soFar = results_.data();
        for (const double* values : arguments_)
            fill([=](std::size_t row) { return finiteOrGap(combine(soFar[row], values[row])); });
    }

    void isAmongTheRest() const {
        const double* sought = arguments_[0];
        double* found = results_.data();
        each([](double value) { return 0 * value; });
        for (const double* values : arguments_.subspan(1))
            fill([=](std::size_t row) { return sought[row] == values[row] ? 1 : found[row]; });
    }

    void average() const {
        fill([&](std::size_t row) {
            double sum = 0;
            double count = 0;
            for (const double* values : arguments_) {
                sum += std::isnan(values[row]) ? 0 : values[row];
                count += std::isnan(values[row]) ? 0 : 1;
            }
            return finiteOrGap(sum / count);
        });
    }

    /// `part` is given the day and the second argument.
    void ofDays(auto part, double usual = 0) const {
        const auto ofDay = [=](double days, double second) {
            return std::isnan(withinCalendar(days)) ? missingNumber : part(wholeDayOf(days), second);
        };
        pairs(ofDay, usual);
    }

private:
    void fill(auto valueAt) const {
        double* results = results_.data();
        const std::size_t count = results_.size();
        for (std::size_t row = 0; row < count; ++row)
            results[row] = valueAt(row);
    }

    std::span<const double* const> arguments_;
    std::span<double> results_;
};

/// Way 1 counts from Sunday as 1, way 2 from Monday as 1, and way 3 from Monday as 0.
double weekdayOf(std::chrono::sys_days day, double way) {
    const std::chrono::weekday weekday(day);
    if (way < 2)
        return weekday.c_encoding() + 1;
    return weekday.iso_encoding() - (way < 3 ? 0 : 1);
}

void applyToDates(Operation operation, const NumberBlock& block) {
    using Civil = std::chrono::year_month_day;
    constexpr double secondsPerDay = 86'400;
    constexpr double secondsPerHour = 3600;
    switch (operation) {
    case Operation::Date:
        return block.triples(daysOfDate);
    case Operation::Year:
        return block.ofDays([](Civil date, double) -> double { return static_cast<int>(date.year()); });
    case Operation::Month:
        return block.ofDays([](Civil date, double) -> double { return static_cast<unsigned>(date.month()); });
    case Operation::Day:
        return block.ofDays([](Civil date, double) -> double { return static_cast<unsigned>(date.day()); });
    case Operation::Weekday:
        return block.ofDays(weekdayOf, 1);
    case Operation::Hour:
        return block.each([](double days) {
            return std::floor(std::round((days - std::floor(days)) * secondsPerDay) / secondsPerHour);
        });
    default:
        return block.pairs([](double end, double start) { return std::floor(end) - std::floor(start); });
    }
}

void applyMathematics(Operation operation, const NumberBlock& block) {
    using enum Operation;
    switch (operation) {
    case Abs:
        return block.each([](double value) { return std::abs(value); });
    case Sqrt:
        return block.each([](double value) { return std::sqrt(value); });
    case Ln:
        return block.each([](double value) { return std::log(value); });
    case Log10:
        return block.each([](double value) { return std::log10(value); });
    case Exp:
        return block.each([](double value) { return std::exp(value); });
    case Power:
        // std::pow makes 1 of a gap to the power 0.
        return block.pairs(
            [](double base, double power) { return std::pow(base, power) + 0 * base * power; });
    case Round:
        return block.pairs(roundedTo, 0);
    case Floor:
        return block.pairs(
            [](double value, double unit) { return std::floor(withoutBinaryNoise(value / unit)) * unit; }, 1);
    case Ceiling:
        return block.pairs(
            [](double value, double unit) { return std::ceil(withoutBinaryNoise(value / unit)) * unit; }, 1);
    case Mod:
        return block.pairs([](double value, double divisor) {
            const double rest = std::fmod(value, divisor);
            return rest != 0 && (rest < 0) != (divisor < 0) ? rest + divisor : rest;
        });
    case Min:
        return block.fold(missingNumber, [](double soFar, double value) { return std::fmin(soFar, value); });
    case Max:
        return block.fold(missingNumber, [](double soFar, double value) { return std::fmax(soFar, value); });
    case Sum:
        return block.fold(0,
                          [](double soFar, double value) { return soFar + (std::isnan(value) ? 0 : value); });
    case Average:
        return block.average();
    default:
        return applyToDates(operation, block);
    }
}

} // namespace

void applyToNumbers(Operation operation, std::span<const double* const> arguments,
                    std::span<double> results) {
    using enum Operation;
    if (const std::optional<block_simd::Work> work = vectorWorkFor(operation))
        return block_simd::apply(*work, arguments, results);
    const NumberBlock block(arguments, results);
    switch (operation) {
    case Negate:
        return block.each(std::negate());
    case Value:
        return block.each(std::identity());
    case Not:
        return block.each([](double value) { return (value == 0 ? 1.0 : 0.0) + 0 * value; });
    case In:
        return block.isAmongTheRest();
    case IsBlank:
        return block.each([](double value) { return std::isnan(value) ? 1.0 : 0.0; });
    case Coalesce:
        return block.fold(missingNumber,
                          [](double soFar, double value) { return std::isnan(soFar) ? value : soFar; });
    default:
        return applyMathematics(operation, block);
    }
}

} // namespace claimlens
