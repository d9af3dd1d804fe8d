#include "engine/present/plan_summary.h"

#include "engine/core/text.h"
#include "engine/present/quoted_list.h"
#include "engine/study/judged_rows.h"

namespace claimlens {

QString describeParts(const StudyPlan& plan) {
    const Split& split = plan.split;
    const Settings& values = plan.settings.values;
    if (judgedOn(plan) == JudgedOn::TrainingRows)
        return QString("Models are fitted to all %1 and judged on the same, so every figure is a training "
                       "figure.")
            .arg(counted(split.training.size(), "row"));
    if (judgedOn(plan) == JudgedOn::OtherFolds)
        return QString(
                   "Each of the %1 is scored by models that were prepared, tuned and calibrated without its "
                   "fold%2. The final models are fitted to them all.")
            .arg(counted(split.training.size(), "row"),
                 groupsByColumn(values)
                     ? ", which holds all the rows with its " + quoted(values.text(splitColumnSetting))
                     : QString());
    QString text = QString("%1 train, %2 validate and %3 are sealed for the test.")
                       .arg(counted(split.training.size(), "row"), formatCount(split.validation.size()),
                            split.test.empty() ? "none" : formatCount(split.test.size()));
    const std::size_t unplaced = plan.outcome.labels.size() - plan.outcome.missingCount -
                                 split.training.size() - split.validation.size() - split.test.size();
    if (unplaced > 0)
        text += " Left out for having no date or time: " + counted(unplaced, "row") + '.';
    return text;
}

QString describeDependence(const StudyPlan& plan) {
    const Dependence& found = plan.dependence;
    const bool isAutomatic =
        plan.settings.values.choice<SplitMethod>(splitMethodSetting) == SplitMethod::Auto ||
        (judgedOn(plan) == JudgedOn::OtherFolds && !groupsByColumn(plan.settings.values));
    const bool crosses = plan.relatedInValidation + plan.relatedInTest > 0;
    if (found.groups.empty() || !(isAutomatic || crosses))
        return {};
    QStringList sentences;
    if (!found.copies.empty())
        sentences << counted(found.copies.size(), "row is a copy of another", "rows are copies of others") +
                         '.';
    const QString alike = "Rows with the same %1 seem to belong to one person or policy.";
    for (const QString& name : found.people + found.personalAmounts)
        sentences << alike.arg(quoted(name));
    if (!found.profile.isEmpty())
        sentences << alike.arg(quotedList(found.profile));
    if (!crosses)
        sentences << QString("%1 stay together in the split, so that no model is judged on what it has seen.")
                         .arg(found.keys().isEmpty() ? "Copies" : "Such rows");
    else
        sentences << QString("Under this split, %1 and %2 are related to training rows.")
                         .arg(formatCount(plan.relatedInValidation) + " validation",
                              formatCount(plan.relatedInTest) + " test rows");
    return sentences.join(' ');
}

QString describeSplit(const StudyPlan& plan) {
    return (describeParts(plan) + ' ' + describeDependence(plan)).trimmed();
}

QString describePredictors(const StudyPlan& plan) {
    QStringList sentences{counted(plan.predictors.size(), "predictor") + '.'};
    if (const QStringList texts = plan.columnsWith(Role::Text); !texts.isEmpty())
        sentences << "Read as free text: " + listed(texts) + '.';
    const std::array<std::pair<Role, QString>, 6> groups{{{Role::Afterwards, "Known only afterwards"},
                                                          {Role::Identifier, "Identifier"},
                                                          {Role::Date, "Date"},
                                                          {Role::Constant, "Only one value in training"},
                                                          {Role::Score, "Score from elsewhere"},
                                                          {Role::Excluded, "By your choice"}}};
    QStringList leftOut;
    for (const auto& [role, reason] : groups) {
        QStringList names = plan.columnsWith(role);
        for (const DerivedUse& derived : plan.derivedUses)
            if (derived.use.role == role)
                names << derived.name;
        if (!names.isEmpty())
            leftOut << QString("%1 (%2)").arg(listed(names), reason.toLower());
    }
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
    QStringList sentences{
        "How to fill gaps and pool rare categories is learnt from the training rows alone."};
    QStringList found;
    if (gaps > 0)
        found << counted(gaps, "gap");
    if (pooled > 0)
        found << counted(pooled, "rare category", "rare categories");
    if (!found.isEmpty())
        sentences << "They have " + listed(found) + '.';
    if (!dropped.isEmpty())
        sentences << "Left with only one value, and so dropped: " + listed(dropped) + '.';
    if (unseen > 0)
        sentences << "Validation has " + counted(unseen, "cell") + " with a category that training lacks.";
    if (const std::size_t rows = plan.training->whole().rowCount(); rows != plan.training->rowCount())
        sentences << "Models are fitted to " + counted(rows, "resampled row") + '.';
    return sentences.join(' ');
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
