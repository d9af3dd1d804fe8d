#include "engine/core/text.h"
#include "engine/lessons/averaging_experiment.h"

#include <cmath>

namespace claimlens {

LessonFindings AveragingExperiment::findings(std::size_t step) const {
    const auto rowOf = [](const Step& each) {
        const QString share = formatPercent(each.disagreement());
        return FigureRow{
            {{counted(each.trees, "tree")},
             rateFigure(Metric::ErrorRate, each.validation[0]),
             rateFigure(Metric::ErrorRate, each.validation[1]),
             {share, QString("Validation claims that the two decide differently / all = %1 / %2 = %3")
                         .arg(formatCount(each.disagreements),
                              formatCount(ConfusionMatrix(each.validation[0]).total()), share)}}};
    };
    LessonFindings found{
        {"Validation error", {"Error", "Sample A", "Sample B", "Disagree"}, {rowOf(steps.front())}}};
    if (step > 0)
        found.table.rows.push_back(rowOf(steps[step]));
    found.sentence = QString("With %1, the two samples lead to different decisions on %2 of new claims. That "
                             "is variance, and averaging takes some of it away.")
                         .arg(counted(steps[step].trees, "tree"), formatPercent(steps[step].disagreement()));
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
