#include "engine/core/text.h"
#include "engine/lessons/matrix_experiment.h"

namespace claimlens {

LessonFindings MatrixExperiment::findings(double missedClaim) const {
    LessonFindings found{{"Models", {"Model", "Cost per claim"}}};
    constexpr std::array shown{Metric::Accuracy, Metric::Sensitivity, Metric::Specificity, Metric::Precision,
                               Metric::F1};
    for (const Metric metric : shown)
        found.table.header << labelOf(metric);
    double least = costPerClaim(0, missedClaim);
    for (std::size_t model = 1; model < models.size(); ++model)
        least = std::min(least, costPerClaim(model, missedClaim));

    QStringList cheapest;
    for (std::size_t model = 0; model < models.size(); ++model) {
        const auto& [name, counts, series] = models[model];
        const double cost = costPerClaim(model, missedClaim);
        const QString working =
            QString(
                "Cost per claim = (FP × false alarm + FN × missed claim) / claims\n= (%1 × %2 + %3 × %4) / "
                "%5 = %6")
                .arg(formatCount(counts.fp), formatNumber(falseAlarm), formatCount(counts.fn),
                     formatNumber(missedClaim), formatCount(ConfusionMatrix(counts).total()),
                     formatFixed(cost, 2));
        FigureRow row{{{name}, {formatFixed(cost, 2), working}}, series, cost == least};
        for (const Metric metric : shown)
            row.cells.push_back(rateFigure(metric, counts));
        if (row.isBest)
            cheapest << name;
        found.table.rows.push_back(std::move(row));
    }
    found.sentence = QString("With a false alarm at %1 and a missed claim at %2, %3 %4: %5 per claim.")
                         .arg(formatNumber(falseAlarm), formatNumber(missedClaim), listed(cheapest),
                              cheapest.size() > 1 ? "tie" : "wins", formatFixed(least, 2));
    return found;
}

} // namespace claimlens
