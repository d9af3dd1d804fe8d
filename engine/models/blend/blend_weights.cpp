#include "engine/models/blend/blend_weights.h"

#include "engine/models/forms/blend.h"

#include <algorithm>
#include <cmath>

namespace claimlens {
namespace {

/// Weights move by this many percent, and none is less. Finer ones would be noise.
constexpr std::uint32_t weightStep = 5;
/// The rise in log-likelihood that pays for one more weight, as in Akaike's criterion.
constexpr double worthOfMember = 1;
/// More rows than this add little to so few weights.
constexpr std::size_t mostWeighingRows = 30'000;

Rows rowsInBoth(const Rows& one, const Rows& other) {
    Rows both;
    std::ranges::set_intersection(one, other, std::back_inserter(both));
    return both;
}

/// What each candidate thought of the true class of each of some rows.
class BlendLikelihood {
public:
    BlendLikelihood(std::span<const HeldOutScores> candidates, const std::vector<BlendShare>& wanted,
                    const Rows& common, const Labels& labels)
        : ofTruth_(candidates.size()) {
        // One row that a model is sure of, and wrong about, must not settle the choice.
        constexpr double leastProbability = 1e-7;
        const Rows rows = gather(common, sampleRows(common.size(), mostWeighingRows, 1));
        for (const BlendShare& share : wanted) {
            const HeldOutScores& own = candidates[share.candidate];
            const Scores scores = scoresOfRows(own.rows, own.scores, rows);
            for (std::size_t place = 0; place < rows.size(); ++place)
                ofTruth_[share.candidate].push_back(
                    std::max(leastProbability, scores.row(place)[labels[rows[place]]]));
        }
    }

    double logOf(const std::vector<BlendShare>& shares) const {
        // One logarithm serves the product of several rows, which cannot underflow.
        constexpr std::size_t rowsInProduct = 32;
        const std::size_t rows = ofTruth_[shares.front().candidate].size();
        double sum = 0;
        for (std::size_t first = 0; first < rows; first += rowsInProduct) {
            double product = 1;
            for (std::size_t row = first; row < std::min(rows, first + rowsInProduct); ++row) {
                double mean = 0;
                for (const BlendShare& share : shares)
                    mean += share.percent * ofTruth_[share.candidate][row];
                product *= mean * (1.0 / wholeBlend);
            }
            sum += std::log(product);
        }
        return sum;
    }

    /// Moves weight from member to member while that helps. A weak prior leans towards equal weights.
    std::vector<BlendShare> settle(std::vector<BlendShare> shares) const {
        double best = logWithPrior(shares);
        for (bool moved = true; moved;) {
            moved = false;
            for (std::size_t move = 0; move < shares.size() * shares.size(); ++move) {
                std::vector<BlendShare> tried = shares;
                BlendShare& giver = tried[move / shares.size()];
                BlendShare& taker = tried[move % shares.size()];
                if (&giver == &taker || giver.percent == weightStep)
                    continue;
                giver.percent -= weightStep;
                taker.percent += weightStep;
                if (const double found = logWithPrior(tried); found > best) {
                    best = found;
                    shares = tried;
                    moved = true;
                }
            }
        }
        return shares;
    }

private:
    double logWithPrior(const std::vector<BlendShare>& shares) const {
        double sum = logOf(shares);
        for (const BlendShare& share : shares)
            sum += std::log(share.percent);
        return sum;
    }

    std::vector<std::vector<double>> ofTruth_;
};

std::size_t bestAlone(std::span<const HeldOutScores> candidates, const Labels& labels) {
    std::size_t best = 0;
    for (std::size_t rival = 1; rival < candidates.size(); ++rival) {
        const BlendShare holder{best, wholeBlend};
        const BlendShare challenger{rival, wholeBlend};
        const BlendLikelihood likelihood(candidates, {holder, challenger},
                                         rowsInBoth(candidates[best].rows, candidates[rival].rows), labels);
        if (candidates[best].rows.empty() || likelihood.logOf({challenger}) > likelihood.logOf({holder}))
            best = rival;
    }
    return best;
}

/// With the least weight, which the heaviest member gives up.
std::vector<BlendShare> withNewcomer(std::vector<BlendShare> shares, std::size_t candidate) {
    std::ranges::max_element(shares, {}, &BlendShare::percent)->percent -= weightStep;
    shares.push_back({candidate, weightStep});
    return shares;
}

/// The blend's threshold may be searched for on the rows that are left.
bool leavesEnoughRows(std::size_t left, std::size_t before) {
    constexpr std::size_t plenty = 10'000;
    return left >= std::min(plenty, before / 2);
}

} // namespace

Scores scoresOfRows(const Rows& scoredRows, const Scores& scores, const Rows& wanted) {
    Scores found{scores.classCount};
    auto place = scoredRows.begin();
    for (const RowIndex row : wanted) {
        place = std::find(place, scoredRows.end(), row);
        std::ranges::copy(scores.row(place - scoredRows.begin()), std::back_inserter(found.values));
    }
    return found;
}

BlendWeights weighCandidates(std::span<const HeldOutScores> candidates, const Labels& labels,
                             std::size_t mostMembers, const JobControl& job) {
    std::vector<BlendShare> shares{{bestAlone(candidates, labels), wholeBlend}};
    Rows rows = candidates[shares.front().candidate].rows;
    while (shares.size() < mostMembers) {
        std::vector<BlendShare> best;
        double bestRise = worthOfMember;
        for (std::size_t candidate = 0; candidate < candidates.size(); ++candidate) {
            job.throwIfCancelled();
            const Rows common = rowsInBoth(rows, candidates[candidate].rows);
            if (std::ranges::count(shares, candidate, &BlendShare::candidate) > 0 ||
                !leavesEnoughRows(common.size(), rows.size()))
                continue;
            const std::vector<BlendShare> joined = withNewcomer(shares, candidate);
            const BlendLikelihood likelihood(candidates, joined, common, labels);
            std::vector<BlendShare> settled = likelihood.settle(joined);
            if (const double rise = likelihood.logOf(settled) - likelihood.logOf(shares); rise > bestRise) {
                bestRise = rise;
                best = std::move(settled);
            }
        }
        if (best.empty())
            break;
        shares = std::move(best);
        rows = rowsInBoth(rows, candidates[shares.back().candidate].rows);
    }
    std::ranges::stable_sort(shares, std::greater(), &BlendShare::percent);
    BlendWeights weights{shares, {rows}};
    for (const BlendShare& share : shares) {
        const HeldOutScores& own = candidates[share.candidate];
        addToBlend(weights.heldOut.scores, share.percent, scoresOfRows(own.rows, own.scores, rows));
    }
    return weights;
}

} // namespace claimlens
