#include "engine/core/text.h"
#include "engine/lessons/averaging_experiment.h"

#include <cmath>

namespace claimlens {

LessonFindings AveragingExperiment::findings(std::size_t step) const {
    const auto share = [](const QString& what, std::size_t count, std::size_t all) {
        const QString text = formatPercent(static_cast<double>(count) / static_cast<double>(all));
        return Figure{text,
                      QString("%1 = %2 / %3 = %4").arg(what, formatCount(count), formatCount(all), text)};
    };
    const auto rowOf = [&](const Step& each) {
        return FigureRow{
            {{counted(each.trees, "tree")},
             share("Mistakes / decisions, over all the forests", each.mistakes, 2 * each.comparisons),
             share("Claims that a pair decides differently / claims, over all the pairs", each.disagreements,
                   each.comparisons)}};
    };
    LessonFindings found{{"Averaging trees", {"Forest of", "Error", "Disagreement"}, {rowOf(steps.front())}}};
    if (step > 0)
        found.table.rows.push_back(rowOf(steps[step]));
    found.sentence =
        QString("With %1, models of two samples disagree on %2 of new claims. That is variance. The "
                "rates are averages over %3 such pairs.")
            .arg(counted(steps[step].trees, "tree"), formatPercent(steps[step].disagreement()),
                 formatCount(pairCount));
    return found;
}

Answer AveragingExperiment::answer() {
    constexpr double right = 0.7;
    const double allThree = std::pow(right, 3);
    const double exactlyTwo = 3 * right * right * (1 - right);
    return {allThree + exactlyTwo, 0.005, allThree,
            QString("All three, or just two = %1³ + 3 × %1² × %2 = %3")
                .arg(formatNumber(right), formatNumber(1 - right), formatFixed(allThree + exactlyTwo, 3)),
            true};
}

} // namespace claimlens
