#include "engine/core/text.h"
#include "engine/lessons/roc_experiment.h"

#include <algorithm>

namespace claimlens {
namespace {

QString pairsWorking(const RocExperiment& experiment) {
    const auto pairs = static_cast<double>(experiment.scoresOf(0).size() * experiment.scoresOf(1).size());
    return QString("%1 / %2 = %3")
        .arg(formatNumber(experiment.area() * pairs), formatNumber(pairs), formatFixed(experiment.area(), 3));
}

} // namespace

LessonFindings RocExperiment::findings(double threshold) const {
    const BinaryCounts counts = countsAt(threshold);
    const Figure caught = rateFigure(Metric::Sensitivity, counts);
    const Figure alarms = rateFigure(Metric::FalsePositiveRate, counts);
    const QString missed =
        formatPercent(static_cast<double>(counts.fn) / static_cast<double>(counts.tp + counts.fn));
    const FigureRow row{
        {{formatFixed(threshold, 2), "A claim is flagged if it scores this or more."},
         caught,
         alarms,
         {missed, QString("Type II error rate = 1 − power = 100% − %1 = %2").arg(caught.text, missed)},
         {formatFixed(area(), 3),
          "AUC = pairs in which the positive claim scores higher, with a tie as half / all pairs = " +
              pairsWorking(*this)}}};
    return {{"One point of the curve",
             {"Threshold", "Sensitivity (power)", "False alarms (type I)", "Misses (type II)", "AUC"},
             {row}},
            QString("This threshold flags %1 of the positive claims and %2 of the negative ones.")
                .arg(caught.text, alarms.text)};
}

Answer RocExperiment::answer() {
    const RocExperiment asked = ofQuestion();
    const std::vector<Pair> all = asked.pairs();
    const auto clearWins = static_cast<double>(std::ranges::count(all, Pair::Result::Won, &Pair::result));
    return {asked.area(), 0.007, clearWins / static_cast<double>(all.size()),
            "Pairs won / all pairs = " + pairsWorking(asked), true};
}

} // namespace claimlens
