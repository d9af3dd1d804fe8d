#include "engine/core/text.h"
#include "engine/lessons/flexibility_experiment.h"

#include <algorithm>

namespace claimlens {

QString FlexibilityExperiment::flexibilityLabel() const {
    constexpr std::array labels{"Most leaves", "1 / smallest leaf", "1 / k", "Degree of the polynomial"};
    return labels.at(static_cast<std::size_t>(kind));
}

QString FlexibilityExperiment::describe(int value) const {
    constexpr std::array patterns{"up to %1 leaves", "leaf size %1", "k = %1", "degree %1"};
    return QString(patterns.at(static_cast<std::size_t>(kind))).arg(value);
}

LessonFindings FlexibilityExperiment::findings(const Errors& errors, const std::array<int, 2>& values) const {
    const auto validationErrorOf = [](const auto& entry) { return errorRateOf(entry.second.validation); };
    const auto best = std::ranges::min_element(errors, {}, validationErrorOf);
    LessonFindings found{{"Errors", {"Error rate", "Training", "Validation"}}};
    for (const int value : values) {
        const Judged& judged = errors.at(value);
        const double excess = errorRateOf(judged.validation) - validationErrorOf(*best);
        const QString reading = excess < 0.01                                       ? "about right"
                                : flexibilityOf(value) < flexibilityOf(best->first) ? "too stiff"
                                                                                    : "too flexible";
        found.sentence += QString("With %1 it is %2.\n").arg(describe(value), reading);
        found.table.rows.push_back({{{describe(value)},
                                     rateFigure(Metric::ErrorRate, judged.training),
                                     rateFigure(Metric::ErrorRate, judged.validation)}});
    }
    found.table.rows.push_back({{{"Bayes boundary"},
                                 rateFigure(Metric::ErrorRate, plane::bayesCounts(training)),
                                 rateFigure(Metric::ErrorRate, plane::bayesCounts(plane::validation()))}});
    found.sentence +=
        QString("Trained on %1, the best on validation is %2.")
            .arg(counted(training.size(), "claim"), describe(best->first).replace(' ', QChar::Nbsp));
    return found;
}

Answer FlexibilityExperiment::answer() {
    const FlexibilityExperiment experiment;
    const Judged one = experiment.judge(experiment.fit(1));
    return {errorRateOf(one.training), 0.004, errorRateOf(one.validation),
            workingOf(Metric::ErrorRate, one.training).section('\n', 0, 0).section(" = ", 2), true};
}

} // namespace claimlens
