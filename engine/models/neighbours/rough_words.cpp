#include "engine/models/neighbours/rough_words.h"

#include "engine/core/moments_simd.h"
#include "engine/models/neighbours/runs_simd.h"

#include <array>
#include <cmath>
#include <cstring>

namespace claimlens {
namespace {

constexpr std::size_t numbersPerPairedRun = 2 * (wordsPerRun - 1);
/// No number is longer than its run, so each fits 16 bits, and a sum of products fits 32.
constexpr double unitsInRunLength = 32'700;

void writePairedRun(std::span<const double> numbers, float* words, std::size_t stride) {
    // Nearer to 0 than any float, and far from where squares lose their precision.
    constexpr double leastUnit = 1e-100;
    const double length = std::sqrt(momentsOf(numbers, 1, 0).squares);
    const double unit = std::max(length / unitsInRunLength, leastUnit);
    const double perUnit = 1 / unit;
    std::array<std::int16_t, numbersPerPairedRun> multiples{};
    for (std::size_t number = 0; number < numbers.size(); ++number)
        multiples[number] =
            static_cast<std::int16_t>(numbers[number] * perUnit + std::copysign(0.5, numbers[number]));
    words[0] = static_cast<float>(unit);
    for (std::size_t pair = 0; 2 * pair < numbers.size(); ++pair)
        std::memcpy(&words[(1 + pair) * stride], &multiples[2 * pair], sizeof(float));
}

} // namespace

ScanShape shapeOfNumbers(std::size_t numbers, std::size_t largestK) {
    // Around a far neighbour lie so many points that measuring those which pairs leave in doubt would cost
    // more than pairs save.
    constexpr std::size_t largestKForPairs = 100;
    if (numbers <= wordsPerRun || largestK > largestKForPairs || !pairsAreQuicker())
        return {numbers};
    const std::size_t runs = (numbers + numbersPerPairedRun - 1) / numbersPerPairedRun;
    return {.words = runs + (numbers + 1) / 2, .isPaired = true};
}

void writeWords(const ScanShape& shape, std::span<const double> numbers, float* words, std::size_t stride) {
    if (!shape.isPaired) {
        for (std::size_t number = 0; number < numbers.size(); ++number)
            words[number * stride] = static_cast<float>(numbers[number]);
        return;
    }
    for (std::size_t first = 0; first < numbers.size();
         first += numbersPerPairedRun, words += wordsPerRun * stride)
        writePairedRun(numbers.subspan(first, std::min(numbersPerPairedRun, numbers.size() - first)), words,
                       stride);
}

RoughError roughErrorOf(const ScanShape& shape, double squaredLength, double ofLongestPoint) {
    // With u for one rounding, each step of the whole sum moves a squared distance d by at most
    // u (|q| + |x|)^2, and each step within the runs by u 2 |q| |x|. Since |x| <= |q| + sqrt(d), those are at
    // most u (8 |q|^2 + 2 d) and u (3 |q|^2 + d). A rough distance is d - |q|^2.
    constexpr double floatRounding = 0x1.0p-24;
    constexpr double lengthsInWhole = 10;
    constexpr double lengthsInRuns = 4;
    constexpr std::size_t stepsOutsideTheSum = 10;
    constexpr std::size_t stepsToMakeProduct = 5;
    // Two distances are compared. A third share of the whole covers ties and the rounding of limits.
    constexpr double sharesOfWhole = 3;
    constexpr double sharesOfRuns = 2;
    constexpr double underflowMargin = 1e-30;
    const bool hasRuns = shape.runs() > 0;
    const std::size_t wholeSteps =
        (hasRuns ? 0 : shape.words) + shape.comparisons() / comparisonsPerRound + stepsOutsideTheSum;
    const std::size_t runSteps = hasRuns ? wordsPerRun + shape.runs() + stepsToMakeProduct : 0;
    const double whole = sharesOfWhole * static_cast<double>(wholeSteps) * floatRounding;
    // Each number of a paired run is off by half a unit at most, and so the run by this share of its length.
    const double ofPairs = shape.isPaired ? std::sqrt(numbersPerPairedRun) / 2 / unitsInRunLength : 0;
    const double runs =
        sharesOfRuns * (static_cast<double>(runSteps) * floatRounding + ofPairs * (2 + ofPairs));
    const RoughError ofWhole{lengthsInWhole * whole * squaredLength + underflowMargin, 2 * whole};
    // Where no point is far out, the longest gives the closer bound.
    if (const double products = 2 * std::sqrt(squaredLength * ofLongestPoint);
        products < lengthsInRuns * squaredLength)
        return {ofWhole.absolute + runs * products, ofWhole.relative};
    return {ofWhole.absolute + runs * lengthsInRuns * squaredLength, ofWhole.relative + runs};
}

} // namespace claimlens
