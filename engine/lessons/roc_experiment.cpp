#include "engine/lessons/roc_experiment.h"

#include "engine/evaluate/delong.h"

#include <algorithm>
#include <cmath>

namespace claimlens {

RocExperiment::RocExperiment(std::vector<double> negatives, std::vector<double> positives)
    : scores_{std::move(negatives), std::move(positives)} {
    std::vector<double> all;
    Labels labels;
    for (const ClassIndex actual : Labels{0, 1}) {
        std::ranges::sort(scores_[actual], std::greater());
        all.insert(all.end(), scores_[actual].begin(), scores_[actual].end());
        labels.resize(all.size(), actual);
    }
    ranking_ = Ranking(all, labels);
}

RocExperiment RocExperiment::ofMany(double separation) {
    constexpr int claimsOfEachClass = 2000;
    std::array<std::vector<double>, 2> scores;
    // Even quantiles in place of random draws, so that the humps are smooth.
    for (int claim = 0; claim < claimsOfEachClass; ++claim) {
        const double quantile = (claim + 0.5) / claimsOfEachClass;
        const double scatter = 0.45 * std::log(quantile / (1 - quantile));
        for (const ClassIndex actual : Labels{0, 1})
            scores[actual].push_back(1 / (1 + std::exp(-scatter - (actual - 0.5) * separation)));
    }
    return {scores[0], scores[1]};
}

RocExperiment RocExperiment::ofTen() {
    return {{0.7, 0.5, 0.4, 0.2, 0.1}, {0.9, 0.8, 0.6, 0.56, 0.3}};
}

RocExperiment RocExperiment::ofQuestion() {
    return {{0.8, 0.4, 0.1, 0.1}, {0.8, 0.8, 0.4, 0.1}};
}

double RocExperiment::claimsBetween(ClassIndex actual, double low, double high) const {
    return static_cast<double>(actual == 1 ? countsAt(low).tp - countsAt(high).tp
                                           : countsAt(low).fp - countsAt(high).fp);
}

std::optional<double> RocExperiment::nextScoreBelow(double threshold) const {
    std::optional<double> next;
    for (const std::vector<double>& scores : scores_)
        if (const auto below = std::ranges::upper_bound(scores, threshold, std::greater());
            below != scores.end())
            next = std::max(next.value_or(*below), *below);
    return next;
}

double RocExperiment::area() const {
    return estimateAuc(ranking_).value_or(AucEstimate()).auc;
}

std::vector<RocExperiment::Pair> RocExperiment::pairs() const {
    std::vector<Pair> all;
    for (std::size_t positive = 0; positive < scores_[1].size(); ++positive) {
        for (std::size_t negative = 0; negative < scores_[0].size(); ++negative) {
            const double lead = scores_[1][positive] - scores_[0][negative];
            all.push_back({positive, negative,
                           lead > 0    ? Pair::Result::Won
                           : lead == 0 ? Pair::Result::Tied
                                       : Pair::Result::Lost});
        }
    }
    return all;
}

} // namespace claimlens
