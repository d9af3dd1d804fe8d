#include "engine/models/scorecard/additive_booster.h"

#include "engine/core/parallel.h"
#include "engine/core/random.h"

#include <algorithm>
#include <utility>

namespace claimlens {
namespace {

/// Steps that are taken together do not see each other, so their rates must not add up to much over 1.
constexpr std::size_t stepsInRound = 5;
constexpr float stepRate = 0.15F;
/// A step is passed over if it stands out less than this share of what the best one does.
constexpr double leastShareOfBestStep = 0.2;

/// More would not fit on a scorecard.
constexpr std::size_t mostCurves = 100;
constexpr std::size_t mostPairedFeatures = 32;
/// So that a pair's cell fits in a byte.
constexpr std::size_t mostPlacesInPair = 16;

/// The share of `rows` to draw, so as to have about `enough`.
double shareToDraw(const CellRows& rows, double enough) {
    return std::min(1.0, enough / static_cast<double>(rows.fittedCount()));
}

TermSide wholeSideOf(const CellRows& rows, std::uint32_t feature) {
    TermSide side{feature, rows.isOrdered[feature], std::vector<Bin>(rows.map.cellCount(feature)),
                  rows.map.cellCount(feature)};
    std::iota(side.placeOfCell.begin(), side.placeOfCell.end(), Bin{0});
    return side;
}

/// Ordered cells are taken in runs of about as many rows. Levels come commonest first, so the last are
/// pooled.
TermSide coarseSideOf(const CellRows& rows, TermSide side) {
    if (side.placeCount <= mostPlacesInPair)
        return side;
    std::vector<double> cells;
    for (const RowIndex row : sampleRows(rows.fittedCount(), mostPlacesInPair * maxBins, 1))
        cells.push_back(rows.columns[side.feature][row]);
    const std::vector<double> cuts = findCuts(cells, mostPlacesInPair);
    for (Bin& place : side.placeOfCell)
        place = side.isOrdered ? binOf(cuts, place) : std::min<Bin>(place, mostPlacesInPair - 1);
    side.placeCount = side.placeOfCell.back() + 1U;
    return side;
}

double prominenceOf(const TermGrid& grid, const TermStep& step) {
    return step.values.empty() ? 0 : step.gain / grid.gainByChance();
}

Rows fromLargest(const std::vector<double>& figures) {
    Rows order = allRows(figures.size());
    std::ranges::stable_sort(order, {}, [&](RowIndex index) { return -figures[index]; });
    return order;
}

} // namespace

AdditiveBooster::AdditiveBooster(const CellRows& rows, const std::vector<int>& trends, std::uint64_t seed)
    : rows_(rows), seed_(seed), margins_(rows) {
    for (const std::uint32_t feature : rows.byName)
        addTerm({.first = wholeSideOf(rows, feature), .trend = trends[feature]});

    std::vector<double> promise(grids_.size());
    margins_.findResiduals();
    for (std::size_t output = 0; output < margins_.outputCount(); ++output) {
        const std::vector<TermStep> steps = findSteps(output, 1);
        for (std::size_t term = 0; term < steps.size(); ++term)
            promise[term] += steps[term].gain - grids_[term].gainByChance();
    }
    const std::vector<TermGrid> all = std::exchange(grids_, {});
    values_.clear();
    pairCells_.clear();
    for (const RowIndex term : fromLargest(promise))
        if (grids_.size() < mostCurves)
            addTerm(all[term]);
}

void AdditiveBooster::addTerm(TermGrid grid) {
    CellColumn& cells = pairCells_.emplace_back(grid.isPair() ? rows_.rowCount : 0);
    const CellColumn& first = rows_.columns[grid.first.feature];
    const CellColumn& second = rows_.columns[grid.second.feature];
    for (std::size_t row = 0; row < cells.size(); ++row)
        cells[row] = static_cast<Bin>(grid.first.placeOfCell[first[row]] * grid.second.placeCount +
                                      grid.second.placeOfCell[second[row]]);
    values_.emplace_back(margins_.outputCount(), std::vector<float>(grid.cellCount()));
    grids_.push_back(std::move(grid));
}

const Bin* AdditiveBooster::cellsOf(std::size_t term) const {
    return (grids_[term].isPair() ? pairCells_[term] : rows_.columns[grids_[term].first.feature]).data();
}

void AdditiveBooster::drawRows(std::size_t output, double share) {
    margins_.drawGradients(output, share, Random::derive(seed_, draws_++), gradients_);
    drawn_ = rowsWhere(rows_.fittedCount(),
                       [flags = gradients_.isDrawn.data()](RowIndex row) { return flags[row] != 0; });
}

std::vector<std::vector<GradientSum>> AdditiveBooster::sumGradients(std::size_t output, double share) {
    drawRows(output, share);
    std::vector<std::vector<GradientSum>> sums(grids_.size());
    std::vector<HistogramColumn> columns;
    for (std::size_t term = 0; term < grids_.size(); ++term) {
        sums[term].resize(grids_[term].cellCount());
        columns.push_back({cellsOf(term), sums[term].data()});
    }
    // With less to do, waking another thread costs more than it saves.
    constexpr std::size_t additionsInTask = 400'000;
    constexpr std::size_t sideBySide = 4;
    const std::size_t termsInTask = sideBySide * (1 + additionsInTask / sideBySide / (drawn_.size() + 1));
    parallelBlocks(columns.size(), termsInTask, [&](std::size_t begin, std::size_t end) {
        addToHistograms(std::span(columns).subspan(begin, end - begin), drawn_, gradients_.ofRow.data());
    });
    return sums;
}

std::vector<TermStep> AdditiveBooster::findSteps(std::size_t output, double share) {
    const std::vector<std::vector<GradientSum>> sums = sumGradients(output, share);
    std::vector<TermStep> steps;
    steps.reserve(sums.size());
    for (std::size_t term = 0; term < sums.size(); ++term)
        steps.push_back(bestStepOf(grids_[term], sums[term], gradients_.unit));
    return steps;
}

void AdditiveBooster::addToTerm(std::size_t term, std::size_t output, std::span<const float> change) {
    margins_.add(output, cellsOf(term), change);
    std::vector<float>& values = values_[term][output];
    std::ranges::transform(values, change, values.begin(), std::plus());
}

void AdditiveBooster::boostOutput(std::size_t output) {
    // Drawing rows afresh moves the cuts about, which smooths the curves as bagging would.
    constexpr double largestShare = 0.7;
    constexpr double enoughRows = 20'000;
    constexpr double smallestShare = 0.1;
    std::vector<TermStep> steps =
        findSteps(output, std::clamp(shareToDraw(rows_, enoughRows), smallestShare, largestShare));
    std::vector<double> prominence(steps.size());
    std::ranges::transform(grids_, steps, prominence.begin(), prominenceOf);
    Rows order = fromLargest(prominence);
    order.resize(std::min(order.size(), stepsInRound));
    for (const RowIndex term : order) {
        if (prominence[term] <= leastShareOfBestStep * prominence[order.front()])
            break;
        for (float& value : steps[term].values)
            value *= stepRate;
        addToTerm(term, output, steps[term].values);
    }
}

void AdditiveBooster::boost(std::uint32_t rounds, const JobControl& job) {
    for (std::uint32_t round = 0; round < rounds; ++round) {
        job.advanceTo(static_cast<double>(round) / rounds);
        margins_.findResiduals();
        for (std::size_t output = 0; output < margins_.outputCount(); ++output)
            boostOutput(output);
    }
}

void AdditiveBooster::addPairs(std::size_t most, const JobControl& job) {
    std::vector<TermSide> sides;
    std::vector<TermGrid> pairs;
    std::vector<std::pair<std::size_t, std::size_t>> sidesOfPair;
    for (const TermGrid& curve : grids_) {
        // A pair could undo a required trend.
        if (curve.trend != 0 || sides.size() == mostPairedFeatures)
            continue;
        TermSide side = coarseSideOf(rows_, curve.first);
        if (side.placeCount < 2)
            continue;
        for (std::size_t earlier = 0; earlier < sides.size(); ++earlier) {
            pairs.push_back({sides[earlier], side});
            sidesOfPair.emplace_back(earlier, sides.size());
        }
        sides.push_back(std::move(side));
    }

    constexpr double enoughRows = 50'000;
    std::vector<double> promise(pairs.size());
    margins_.findResiduals();
    for (std::size_t output = 0; output < margins_.outputCount(); ++output) {
        drawRows(output, shareToDraw(rows_, enoughRows));
        const std::vector<GradientSum> gradients = gather(gradients_.ofRow, drawn_);
        std::vector<CellColumn> places(sides.size());
        for (std::size_t side = 0; side < sides.size(); ++side) {
            places[side] = gather(rows_.columns[sides[side].feature], drawn_);
            for (Bin& cell : places[side])
                cell = sides[side].placeOfCell[cell];
        }
        parallelFor(pairs.size(), [&](std::size_t pair) {
            job.throwIfCancelled();
            const CellColumn& first = places[sidesOfPair[pair].first];
            const CellColumn& second = places[sidesOfPair[pair].second];
            const std::size_t width = pairs[pair].second.placeCount;
            std::vector<GradientSum> sums(pairs[pair].cellCount());
            for (std::size_t row = 0; row < gradients.size(); ++row)
                sums[first[row] * width + second[row]] += gradients[row];
            promise[pair] += prominenceOf(pairs[pair], bestStepOf(pairs[pair], sums, gradients_.unit));
        });
    }
    Rows order = fromLargest(promise);
    order.resize(std::min(order.size(), most));
    for (const RowIndex pair : order)
        addTerm(std::move(pairs[pair]));
}

void AdditiveBooster::setValues(const std::vector<TermValues>& values) {
    for (std::size_t term = 0; term < values.size(); ++term) {
        for (std::size_t output = 0; output < margins_.outputCount(); ++output) {
            std::vector<float> change = values[term][output];
            std::ranges::transform(change, values_[term][output], change.begin(), std::minus());
            margins_.add(output, cellsOf(term), change);
        }
    }
    values_ = values;
}

std::vector<std::vector<double>> AdditiveBooster::cellWeights() {
    std::vector<std::vector<double>> weights;
    for (const TermGrid& grid : grids_)
        weights.emplace_back(grid.cellCount());
    margins_.findResiduals();
    for (std::size_t output = 0; output < margins_.outputCount(); ++output) {
        const std::vector<std::vector<GradientSum>> sums = sumGradients(output, 1);
        for (std::size_t term = 0; term < sums.size(); ++term)
            for (std::size_t cell = 0; cell < sums[term].size(); ++cell)
                weights[term][cell] += sums[term][cell].hessian() / gradients_.unit;
    }
    return weights;
}

} // namespace claimlens
