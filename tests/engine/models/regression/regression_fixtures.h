#pragma once

#include "engine/models/regression/regression_learner.h"
#include "engine/models/regression/regression_model.h"
#include "tests/support/training_sets.h"

#include <algorithm>

namespace claimlens::testing {

inline std::shared_ptr<const RegressionModel> regressionOf(const TrainingSet& training, double ridge = 0) {
    const Settings settings = Settings().set(ridgeSetting, QString::number(ridge));
    return std::dynamic_pointer_cast<const RegressionModel>(
        regressionLearner().fit({training, settings, false}).model);
}

/// Has no name if there is no such term.
inline Coefficient coefficientOf(const RegressionModel& model, const QString& term, ClassIndex outcome = 1) {
    for (const Coefficient& coefficient : model.table().coefficients)
        if (coefficient.term == term && coefficient.outcome == outcome)
            return coefficient;
    return {};
}

inline WaldTest testOf(const RegressionModel& model, const QString& term, ClassIndex outcome = 1) {
    return coefficientOf(model, term, outcome).test.value_or(WaldTest{});
}

inline QStringList untestedTerms(const RegressionModel& model) {
    QStringList terms;
    for (const Coefficient& coefficient : model.table().coefficients)
        if (!coefficient.test)
            terms << coefficient.term;
    return terms;
}

struct LevelCounts {
    QString level;
    std::vector<int> byClass;
};

/// One category, named kind, with these rows.
inline TrainingSet countedLevels(const std::vector<LevelCounts>& levels,
                                 const TrainingOptions& options = {}) {
    QStringList texts;
    Labels labels;
    for (const auto& [level, byClass] : levels) {
        for (std::size_t label = 0; label < byClass.size(); ++label) {
            texts += QStringList(byClass[label], level);
            labels.insert(labels.end(), byClass[label], static_cast<ClassIndex>(label));
        }
    }
    return trainingSetOf({Column::ofTexts("kind", texts)}, labels, options);
}

} // namespace claimlens::testing
