#include "engine/core/text.h"
#include "engine/lessons/split_experiment.h"

#include <algorithm>

namespace claimlens {
namespace {

Figure giniFigure(const SplitExperiment::Side& side) {
    const QString gini = formatFixed(side.gini(), 3);
    return {gini, QString("Gini = 2 × p × (1 − p), where p = %1 / %2 are positive = %3")
                      .arg(formatCount(side.positives), formatCount(side.claims), gini)};
}

QString cutWorking(const SplitExperiment::Cut& cut) {
    return QString("(%1 × %2 + %3 × %4) / %5 = %6")
        .arg(formatCount(cut.earlier.claims), formatFixed(cut.earlier.gini(), 3),
             formatCount(cut.later.claims), formatFixed(cut.later.gini(), 3), formatCount(cut.whole().claims),
             formatFixed(cut.gini(), 3));
}

} // namespace

LessonFindings SplitExperiment::findings(const Cut& cut, const Pruned& tree) const {
    const Cut best = std::ranges::min(everyCut(), {}, &Cut::gini);
    const FigureRow row{
        {giniFigure(cut.whole()),
         giniFigure(cut.earlier),
         giniFigure(cut.later),
         {formatFixed(cut.gini(), 3), "Each side's Gini, weighted by its claims = " + cutWorking(cut)},
         rateFigure(Metric::ErrorRate, tree.training),
         rateFigure(Metric::ErrorRate, tree.validation)}};
    return {{"The cut and the tree",
             {"Gini, uncut", "Left side", "Right side", "Gini after the cut", "Training error",
              "Validation error"},
             {row}},
            QString("Cutting at day %1 lowers Gini by %2. %3")
                .arg(formatNumber(cut.day), formatFixed(cut.whole().gini() - cut.gini(), 3),
                     cut.day == best.day ? "No cut does better, so the tree makes this one first."
                                         : "Another cut does better.")};
}

Answer SplitExperiment::answer() {
    const Cut asked{.earlier = {6, 1}, .later = {4, 3}};
    return {asked.gini(), 0.004, (asked.earlier.gini() + asked.later.gini()) / 2, cutWorking(asked), true};
}

} // namespace claimlens
