#include "engine/models/scorecard/shortening.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace claimlens {
namespace {

/// Keeps the mean of cells with no rows defined.
constexpr double leastCellWeight = 1e-6;

struct BandMerge {
    std::size_t side = 0;
    std::size_t kept = 0;
    std::size_t absorbed = 0;
    /// The weighted sum of squared changes, for each line that is saved.
    double cost = std::numeric_limits<double>::infinity();
};

/// A term, with the cheapest merge that is open to it.
class ShrinkingTerm {
public:
    ShrinkingTerm(const TermGrid& grid, const TermValues& values, const std::vector<double>& weights)
        : isOrdered_{grid.first.isOrdered, grid.second.isOrdered}, counts_{grid.first.placeCount,
                                                                           grid.second.placeCount},
          outputs_(values.size()) {
        for (std::size_t side = 0; side < 2; ++side) {
            term_.bandOfPlace[side].resize(counts_[side]);
            std::iota(term_.bandOfPlace[side].begin(), term_.bandOfPlace[side].end(), Bin{0});
        }
        for (std::size_t cell = 0; cell < weights.size(); ++cell) {
            term_.weights.push_back(weights[cell] + leastCellWeight);
            for (const std::vector<float>& ofOutput : values)
                term_.values.push_back(ofOutput[cell]);
        }
        findNext();
    }

    const BandedTerm& term() const { return term_; }
    std::size_t printedLines() const { return term_.lineCount() > 1 ? term_.lineCount() : 0; }
    double nextCost() const { return next_.cost; }

    void mergeNext() {
        const auto [side, kept, absorbed, cost] = next_;
        for (std::size_t across = 0; across < counts_[1 - side]; ++across)
            absorbLine(lineAt(side, kept, across), lineAt(side, absorbed, across));
        for (std::size_t across = counts_[1 - side]; across-- > 0;) {
            const auto line = static_cast<std::ptrdiff_t>(lineAt(side, absorbed, across));
            const auto outputs = static_cast<std::ptrdiff_t>(outputs_);
            term_.weights.erase(term_.weights.begin() + line);
            term_.values.erase(term_.values.begin() + line * outputs,
                               term_.values.begin() + (line + 1) * outputs);
        }
        for (Bin& band : term_.bandOfPlace[side])
            band = static_cast<Bin>(band == absorbed ? kept : band - (band > absorbed ? 1U : 0U));
        --counts_[side];
        findNext();
    }

private:
    std::size_t lineAt(std::size_t side, std::size_t band, std::size_t across) const {
        return side == 0 ? band * counts_[1] + across : across * counts_[1] + band;
    }

    void absorbLine(std::size_t kept, std::size_t absorbed) {
        term_.weights[kept] += term_.weights[absorbed];
        const double share = term_.weights[absorbed] / term_.weights[kept];
        for (std::size_t output = 0; output < outputs_; ++output) {
            double& value = term_.values[kept * outputs_ + output];
            value = std::lerp(value, term_.values[absorbed * outputs_ + output], share);
        }
    }

    double costOfJoining(std::size_t one, std::size_t other) const {
        double squares = 0;
        for (std::size_t output = 0; output < outputs_; ++output) {
            const double gap =
                term_.values[one * outputs_ + output] - term_.values[other * outputs_ + output];
            squares += gap * gap;
        }
        return squares * term_.weights[one] * term_.weights[other] /
               (term_.weights[one] + term_.weights[other]);
    }

    void consider(BandMerge merge) {
        const std::size_t width = counts_[1 - merge.side];
        merge.cost = 0;
        for (std::size_t across = 0; across < width; ++across)
            merge.cost += costOfJoining(lineAt(merge.side, merge.kept, across),
                                        lineAt(merge.side, merge.absorbed, across));
        merge.cost /= static_cast<double>(term_.lineCount() == 2 ? 2 : width);
        if (merge.cost < next_.cost)
            next_ = merge;
    }

    void findNext() {
        next_ = {};
        for (std::size_t side = 0; side < 2; ++side)
            for (std::size_t absorbed = 1; absorbed < counts_[side]; ++absorbed)
                for (std::size_t kept = isOrdered_[side] ? absorbed - 1 : 0; kept < absorbed; ++kept)
                    consider({side, kept, absorbed});
    }

    std::array<bool, 2> isOrdered_;
    std::array<std::size_t, 2> counts_;
    std::size_t outputs_;
    BandedTerm term_;
    BandMerge next_;
};

} // namespace

std::size_t BandedTerm::bandCount(std::size_t side) const {
    return std::ranges::max(bandOfPlace[side]) + 1U;
}

std::vector<double> BandedTerm::means() const {
    std::vector<double> means(values.size() / lineCount());
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    for (std::size_t place = 0; place < values.size(); ++place)
        means[place % means.size()] += values[place] * weights[place / means.size()] / total;
    return means;
}

double BandedTerm::spread() const {
    const std::vector<double> centres = means();
    double squares = 0;
    for (std::size_t place = 0; place < values.size(); ++place) {
        const double gap = values[place] - centres[place % centres.size()];
        squares += gap * gap * weights[place / centres.size()];
    }
    return squares;
}

TermValues BandedTerm::valuesByCell() const {
    TermValues byCell(values.size() / lineCount());
    const std::size_t width = bandCount(1);
    for (std::size_t output = 0; output < byCell.size(); ++output)
        for (const Bin first : bandOfPlace[0])
            for (const Bin second : bandOfPlace[1])
                byCell[output].push_back(
                    static_cast<float>(values[(first * width + second) * byCell.size() + output]));
    return byCell;
}

std::vector<BandedTerm> shortenTerms(AdditiveBooster& booster, std::size_t mostLines, const JobControl& job) {
    // Costs are about twice the log-likelihood lost. A line that is worth far less than noise is not kept.
    constexpr double nearlyFree = 0.15;
    const std::vector<std::vector<double>> weights = booster.cellWeights();
    std::vector<ShrinkingTerm> terms;
    std::size_t lines = 0;
    for (std::size_t term = 0; term < weights.size(); ++term)
        lines +=
            terms.emplace_back(booster.grids()[term], booster.values()[term], weights[term]).printedLines();
    while (lines > 0) {
        job.throwIfCancelled();
        ShrinkingTerm& cheapest = *std::ranges::min_element(terms, {}, &ShrinkingTerm::nextCost);
        if (lines <= mostLines && cheapest.nextCost() > nearlyFree)
            break;
        lines -= cheapest.printedLines();
        cheapest.mergeNext();
        lines += cheapest.printedLines();
    }
    std::vector<BandedTerm> banded;
    banded.reserve(terms.size());
    for (const ShrinkingTerm& term : terms)
        banded.push_back(term.term());
    return banded;
}

} // namespace claimlens
