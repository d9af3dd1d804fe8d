#include "engine/core/text.h"
#include "engine/lessons/leakage_experiment.h"

namespace claimlens {
namespace {

QString overstatement(double reported, double honest) {
    return QString("%1 − %2 = %3")
        .arg(formatFixed(reported, 3), formatFixed(honest, 3), formatFixed(reported - honest, 3));
}

} // namespace

LessonFindings LeakageExperiment::findings(std::size_t copies, std::size_t candidates) const {
    const auto rowOf = [](const QString& name, double reported, const QString& wrongWay, double honest,
                          const QString& rightWay) {
        return FigureRow{
            {{name},
             {formatFixed(reported, 3), wrongWay},
             {formatFixed(honest, 3), rightWay},
             {formatFixed(reported - honest, 3), "Reported − honest = " + overstatement(reported, honest)}}};
    };
    const Copying& copying = copyings[copies - 1];
    const Candidate choice = meanWinnerOf(pool, candidates);
    return {{"Reported and honest figures",
             {"Mistake", "Reported AUC", "Honest AUC", "Overstated by"},
             {rowOf("Oversampling before the split", copying.beforeSplit,
                    "Positive claims are copied, and then the rows are split.", copying.afterSplit,
                    "The claims are split, and then only training claims are copied."),
              rowOf("Choosing on validation", choice.onValidation,
                    "The highest validation AUC of " + counted(candidates, "model") +
                        ", on average over such searches.",
                    choice.onFreshClaims, "The same model, on claims that had no part in choosing it.")}},
            QString("%1 of the %2 positive validation claims have a copy in training. "
                    "The best of %3 of pure noise has a validation AUC of %4, on average.")
                .arg(formatCount(copying.twinned), formatCount(copying.positives),
                     counted(candidates, "model"), formatFixed(choice.onValidation, 3))};
}

Answer LeakageExperiment::answer() {
    const Candidate winner = meanWinnerOf(noiseModels(), candidateCounts.back());
    return {winner.onValidation - winner.onFreshClaims, 0.006, winner.onValidation,
            overstatement(winner.onValidation, winner.onFreshClaims), true};
}

} // namespace claimlens
