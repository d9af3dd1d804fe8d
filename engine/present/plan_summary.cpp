#include "engine/present/plan_summary.h"

#include "engine/core/text.h"
#include "engine/prepare/leak_check.h"

namespace claimlens {

QString describePredictors(const StudyPlan& plan) {
    QStringList sentences{counted(plan.predictors.size(), "predictor") + '.'};
    const std::array<std::pair<Role, QString>, 6> groups{{{Role::Afterwards, "Known only afterwards"},
                                                          {Role::Identifier, "Identifier or free text"},
                                                          {Role::Date, "Date"},
                                                          {Role::Constant, "Constant in training"},
                                                          {Role::Score, "Score from elsewhere"},
                                                          {Role::Excluded, "By your choice"}}};
    QStringList leftOut;
    for (const auto& [role, reason] : groups)
        if (const QStringList names = plan.columnsWith(role); !names.isEmpty())
            leftOut << QString("%1 (%2)").arg(listed(names), reason.toLower());
    if (!leftOut.isEmpty())
        sentences << "Left out: " + leftOut.join("; ") + '.';
    return sentences.join(' ');
}

QString describePreparation(const StudyPlan& plan) {
    if (!plan.training)
        return "No model is trained, so nothing is prepared.";
    const Table predictors = predictorTable(plan.table, plan.predictors);
    std::size_t gaps = 0;
    std::size_t pooled = 0;
    std::size_t unseen = 0;
    QStringList dropped;
    for (std::size_t index = 0; index < predictors.columnCount(); ++index) {
        const PreparedPredictor& fitted = plan.preparation.predictors()[index];
        gaps += fitted.missingInTraining;
        pooled += fitted.pooledLevels;
        unseen += plan.preparation.unseenRows(predictors, index, plan.split.validation).size();
        if (fitted.feature < 0 && fitted.indicatorFeature < 0)
            dropped << fitted.name;
    }
    QStringList sentences{QString("Fitted on training rows alone: %1 filled, %2 pooled.")
                              .arg(counted(gaps, "gap"), counted(pooled, "rare level"))};
    if (!dropped.isEmpty())
        sentences << "Dropped as constant once prepared: " + listed(dropped) + '.';
    if (unseen > 0)
        sentences << "Validation has " + counted(unseen, "cell") + " with a level unseen in training.";
    if (const std::size_t rows = plan.training->whole().rowCount(); rows != plan.training->rowCount())
        sentences << "Models are fitted to " + counted(rows, "resampled row") + '.';
    return sentences.join(' ');
}

QStringList describeLeaks(const StudyPlan& plan) {
    QStringList sentences;
    for (std::size_t index = 0; index < plan.uses.size(); ++index)
        sentences << describeLeak(plan.table.column(index).name(), plan.uses[index]);
    sentences.removeAll(QString());
    return sentences;
}

QStringList forewarnings(const StudyPlan& plan) {
    QStringList sentences;
    for (const Learner* learner : plan.settings.chosenLearners())
        if (learner->forewarn)
            sentences << textsOf(learner->forewarn(plan.settings.values, plan.training->whole().rowCount(),
                                                   plan.split.validation.size(), plan.preparation.schema()),
                                 {});
    return sentences;
}

} // namespace claimlens
