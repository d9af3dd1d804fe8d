#include "engine/lessons/roc_experiment.h"

#include "engine/core/text.h"
#include "engine/evaluate/delong.h"

#include <cmath>

namespace claimlens {
namespace {

double areaOf(const Ranking& ranking) {
    return estimateAuc(ranking).value_or(AucEstimate()).auc;
}

QString pairsWorking(const Ranking& ranking) {
    const auto pairs = static_cast<double>(ranking.positiveCount() * ranking.negativeCount());
    return QString("%1 / %2 = %3")
        .arg(formatNumber(areaOf(ranking) * pairs), formatNumber(pairs), formatFixed(areaOf(ranking), 3));
}

} // namespace

RocExperiment::RocExperiment(double separation) {
    std::vector<double> scores;
    Labels labels;
    // Even quantiles in place of random draws, so that the humps are smooth.
    for (std::size_t claim = 0; claim < claimsOfEachClass; ++claim) {
        const double quantile = (static_cast<double>(claim) + 0.5) / claimsOfEachClass;
        const double scatter = 0.45 * std::log(quantile / (1 - quantile));
        for (const ClassIndex actual : Labels{0, 1}) {
            scores.push_back(1 / (1 + std::exp(-scatter - (actual - 0.5) * separation)));
            labels.push_back(actual);
        }
    }
    ranking_ = Ranking(scores, labels);
}

double RocExperiment::claimsBetween(ClassIndex actual, double low, double high) const {
    return static_cast<double>(actual == 1 ? countsAt(low).tp - countsAt(high).tp
                                           : countsAt(low).fp - countsAt(high).fp);
}

LessonFindings RocExperiment::findings(double threshold) const {
    const BinaryCounts counts = countsAt(threshold);
    const Figure caught = rateFigure(Metric::Sensitivity, counts);
    const Figure alarms = rateFigure(Metric::FalsePositiveRate, counts);
    const Figure area{formatFixed(areaOf(ranking_), 3),
                      "AUC = pairs in which the positive claim scores higher / all pairs = " +
                          pairsWorking(ranking_)};
    const FigureRow row{{{formatFixed(threshold, 2), "A claim is flagged if it scores this or more."},
                         caught,
                         alarms,
                         rateFigure(Metric::Precision, counts),
                         area}};
    return {{"One point of the curve",
             {"Threshold", "Sensitivity", "False-positive rate", "Precision", "AUC"},
             {row}},
            QString("This threshold flags %1 of the positive claims and %2 of the negative ones.")
                .arg(caught.text, alarms.text)};
}

Answer RocExperiment::answer() {
    const std::vector scores{0.8, 0.8, 0.4, 0.1, 0.8, 0.4, 0.1, 0.1};
    const Labels labels{1, 1, 1, 1, 0, 0, 0, 0};
    std::vector<double> tiesLost = scores;
    for (std::size_t claim = 0; claim < scores.size(); ++claim)
        tiesLost[claim] -= 0.01 * labels[claim];
    const Ranking ranking(scores, labels);
    return {areaOf(ranking), 0.007, areaOf(Ranking(tiesLost, labels)),
            "Pairs won / all pairs = " + pairsWorking(ranking), true};
}

} // namespace claimlens
