#include "app/cli/analysis.h"

#include "app/cli/business_json.h"
#include "app/cli/form_json.h"
#include "engine/models/calibration/reliability.h"
#include "engine/present/coefficient_tables.h"
#include "engine/present/later_check_words.h"
#include "engine/present/step_words.h"
#include "engine/present/verdict.h"
#include "engine/study/doubts.h"
#include "engine/study/judged_rows.h"
#include "engine/study/threshold_reach.h"

#include <QJsonArray>

namespace claimlens {
namespace {

QJsonValue jsonOf(std::optional<double> value) {
    return value && std::isfinite(*value) ? QJsonValue(*value) : QJsonValue();
}

QJsonValue jsonOf(const std::optional<Interval>& interval) {
    return interval ? QJsonArray{interval->low, interval->high} : QJsonValue();
}

qint64 whole(std::uint64_t count) {
    return static_cast<qint64>(count);
}

/// All null without counts.
QJsonObject ratesJson(const std::optional<BinaryCounts>& known, const DesignEffects& effects) {
    const BinaryCounts counts = known.value_or(BinaryCounts());
    QJsonObject json;
    for (const auto& [key, count] :
         {std::pair("tp", counts.tp), {"fn", counts.fn}, {"fp", counts.fp}, {"tn", counts.tn}})
        json[key] = known ? QJsonValue(whole(count)) : QJsonValue();
    for (const MetricDefinition& definition : metrics()) {
        json[definition.key] = jsonOf(valueOf(definition.metric, counts));
        json[definition.key + "_interval"] = jsonOf(intervalOf(definition.metric, counts, effects));
    }
    return json;
}

QJsonObject assessmentJson(const Assessment& assessment, const Wording& wording,
                           const DesignEffects& effects) {
    const ConfusionMatrix& confusion = assessment.confusion;
    const bool decided = confusion.total() > 0;
    QJsonObject json = ratesJson(
        decided && confusion.classCount() == 2 ? std::optional(confusion.counts()) : std::nullopt, effects);
    json["cost"] = decided ? QJsonValue(assessment.cost) : QJsonValue();
    json["cost_per_claim"] = jsonOf(assessment.costPerClaim());
    json["accuracy"] = jsonOf(confusion.accuracy());
    QJsonArray matrix;
    for (std::size_t actual = 0; actual < confusion.classCount(); ++actual) {
        QJsonArray row;
        for (std::size_t column = 0; column < confusion.classCount(); ++column)
            row << whole(confusion.at(actual, column));
        matrix.append(row);
    }
    json["confusion"] = decided ? matrix : QJsonValue();
    if (assessment.tie)
        json["capacity_tie"] = inWords(*assessment.tie, wording);
    return json;
}

QJsonObject classesJson(const Comparison& comparison, std::size_t model) {
    const Standing& standing = comparison.standings()[model];
    const QStringList& names = comparison.plan().outcome.classNames;
    QJsonObject json;
    for (qsizetype positive = 0; positive < names.size(); ++positive) {
        QJsonObject rates = ratesJson(standing.assessment.confusion.counts(positive),
                                      comparison.designEffects(model, positive));
        const auto& estimate = standing.model->assessed.auc(positive);
        rates["auc"] = estimate ? QJsonValue(estimate->auc) : QJsonValue();
        rates["auc_interval"] = estimate ? jsonOf(estimate->interval()) : QJsonValue();
        json[names[positive]] = rates;
    }
    return json;
}

void addFit(QJsonObject& json, const ModelResult& model, const Wording& wording) {
    const ScoredClaims& assessed = model.assessed;
    json["summary"] = textOf(model.summary, wording);
    json["notes"] = QJsonArray::fromStringList(textsOf(model.notes, wording));
    json["seconds"] = QJsonObject{{"fit", model.fitSeconds}, {"predict", model.predictSeconds}};
    json["auc"] = jsonOf(assessed.overallAuc());
    json["auc_interval"] = jsonOf(assessed.overallAucInterval());
    json["held_out_auc"] = jsonOf(model.heldOut.overallAuc());
    json["brier"] =
        model.givesProbabilities ? jsonOf(brierScore(assessed.scores(), assessed.labels())) : QJsonValue();
    json["brier_uncalibrated"] = model.uncalibrated.values.empty()
                                     ? json["brier"]
                                     : jsonOf(brierScore(model.uncalibrated, assessed.labels()));
    if (model.nestedAuc) {
        json["nested_auc"] = *model.nestedAuc;
        json["nested_auc_interval"] = jsonOf(model.nestedInterval);
    }
    if (const auto& curve = model.tuning) {
        QJsonArray points;
        for (std::size_t index = 0; index < curve->candidates.size(); ++index)
            points.append(QJsonArray{curve->candidates[index], jsonOf(curve->results[index])});
        json["tuning"] = QJsonObject{{"parameter", textOf(curve->parameter, wording)},
                                     {"measure", textOf(curve->measure, wording)},
                                     {"chosen", curve->candidates[curve->chosen]},
                                     {"curve", points}};
    }
    json["coefficients"] = QJsonValue();
}

void addCoefficients(QJsonObject& json, const CoefficientTable& table, const Outcome& outcome) {
    QJsonObject terms;
    for (const Coefficient& coefficient : table.coefficients) {
        const WaldTest test = coefficient.test.value_or(WaldTest());
        const auto ifTested = [&](const QJsonValue& value) {
            return coefficient.test ? value : QJsonValue();
        };
        terms[termName(coefficient, outcome)] =
            QJsonObject{{"estimate", coefficient.estimate},
                        {"std_error", ifTested(test.standardError)},
                        {"z", ifTested(test.z)},
                        {"p", ifTested(test.p)},
                        {"log10_p", ifTested(jsonOf(test.log10P()))},
                        {"interval", ifTested(QJsonArray{test.low, test.high})},
                        {"odds_ratio", jsonOf(coefficient.oddsRatio())},
                        {"penalised", coefficient.isPenalised}};
    }
    json["coefficients"] = terms;
    json["aliased"] = QJsonArray::fromStringList(table.aliased);
    json["log_likelihood"] = table.logLikelihood;
    json["null_log_likelihood"] = table.nullLogLikelihood;
    json["mcfadden_r2"] = jsonOf(table.pseudoRSquared());
    if (const auto& test = table.likelihoodRatio)
        json["likelihood_ratio"] = QJsonObject{{"statistic", test->statistic},
                                               {"df", whole(test->degreesOfFreedom)},
                                               {"p", test->p},
                                               {"log10_p", jsonOf(test->log10P())}};
    const std::optional<FitCriteria> criteria = table.criteria();
    json["residual_df"] = criteria ? QJsonValue(whole(criteria->residualDegreesOfFreedom)) : QJsonValue();
    json["aic"] = criteria ? jsonOf(criteria->aic) : QJsonValue();
    json["bic"] = criteria ? jsonOf(criteria->bic) : QJsonValue();
}

QJsonObject modelJson(const Analysis& analysis, std::size_t index) {
    const Comparison& comparison = analysis.comparison;
    const Standing& standing = comparison.standings()[index];
    QJsonObject json =
        assessmentJson(standing.assessment, comparison.wording(), comparison.designEffects(index));
    addFit(json, *standing.model, comparison.wording());
    if (const CoefficientTable* table = coefficientsOf(*standing.model))
        addCoefficients(json, *table, comparison.plan().outcome);
    addPointsOrWeights(json, *standing.model, comparison.plan());
    const std::optional<double> threshold = standing.rule ? standing.rule->threshold : std::nullopt;
    json["threshold"] = jsonOf(threshold);
    if (json["threshold"].isNull())
        json["threshold_note"] = standing.rule ? thresholdText(standing, comparison.wording())
                                               : whyUndecided(standing, comparison.wording());
    if (!comparison.isBinary())
        json["classes"] = classesJson(comparison, index);
    QJsonObject baselines;
    for (const BaselineCost& each : analysis.savings[index].baselines)
        baselines[baselineKey(each.baseline)] =
            QJsonObject{{"cost", each.cost},
                        {"cost_per_claim", each.cost / static_cast<double>(comparison.claimCount())},
                        {"saving", each.cost - standing.assessment.cost},
                        {"saving_interval", jsonOf(each.savingInterval)}};
    json["baselines"] = baselines;
    return json;
}

QJsonArray aucTestsJson(const StudyResults& results) {
    QJsonArray tests;
    for (const auto& [first, second, test] : pairedAucTests(results))
        tests << QJsonObject{{"model", first->name},
                             {"against", second->name},
                             {"difference", test ? QJsonValue(test->difference) : QJsonValue()},
                             {"z", test ? QJsonValue(test->z) : QJsonValue()},
                             {"p", test ? QJsonValue(test->pValue) : QJsonValue()}};
    return tests;
}

QJsonArray stepsJson(const StudyPlan& plan) {
    QJsonArray steps;
    for (std::size_t index = 0; index < plan.shaping.effects.size(); ++index) {
        const StepEffect& effect = plan.shaping.effects[index];
        QJsonObject step{{"step", describeStep(plan.settings.steps[index], {})},
                         {"rows", whole(effect.rowsAfter)},
                         {"columns", QJsonArray::fromStringList(effect.made)}};
        if (effect.join) {
            step["matched"] = whole(effect.join->matched);
            step["unmatched"] = whole(effect.join->unmatched);
        }
        steps << step;
    }
    return steps;
}

QJsonObject planJson(const StudyPlan& plan) {
    QJsonArray classes;
    for (qsizetype index = 0; index < plan.outcome.classNames.size(); ++index)
        classes << QJsonObject{{"name", plan.outcome.classNames[index]},
                               {"rows", whole(plan.outcome.classCounts[index])}};
    const auto useJson = [](const ColumnUse& use) {
        return QJsonObject{{"role", roleName(use.role).toLower()}, {"auc_alone", jsonOf(use.aloneAuc)}};
    };
    QJsonObject columns;
    for (const DerivedUse& derived : plan.derivedUses)
        columns[derived.name] = useJson(derived.use);
    for (std::size_t index = 0; index < plan.uses.size(); ++index)
        columns[plan.table.column(index).name()] = useJson(plan.uses[index]);
    QJsonArray predictors;
    for (const PredictorSource& source : plan.predictors)
        predictors << source.name();
    return {{"rows", QJsonObject{{"train", whole(plan.split.training.size())},
                                 {"validation", whole(plan.split.validation.size())},
                                 {"test", whole(plan.split.test.size())}}},
            {"outcome", QJsonObject{{"description", plan.outcome.description},
                                    {"classes", classes},
                                    {"missing", whole(plan.outcome.missingCount)}}},
            {"related_rows", QJsonObject{{"copies", whole(plan.dependence.copies.size())},
                                         {"by", QJsonArray::fromStringList(plan.dependence.keys())},
                                         {"in_validation", whole(plan.relatedInValidation)},
                                         {"in_test", whole(plan.relatedInTest)}}},
            {"steps", stepsJson(plan)},
            {"columns", columns},
            {"predictors", predictors}};
}

QJsonObject performanceJson(const Performance& performance, bool givesProbabilities, const Wording& wording) {
    const ScoredClaims& scored = performance.scored;
    QJsonObject json = assessmentJson(performance.assessment, wording, {});
    json["rows"] = whole(performance.claims);
    json["rows_with_outcome"] = whole(scored.size());
    if (scored.size() == 0)
        return json;
    json["auc"] = jsonOf(scored.overallAuc());
    json["auc_interval"] = jsonOf(scored.overallAucInterval());
    json["brier"] = givesProbabilities ? jsonOf(brierScore(scored.scores(), scored.labels())) : QJsonValue();
    json["saving_per_claim"] = performance.savingPerClaim();
    if (scored.classCount() == 2) {
        json["flagged"] = whole(performance.flagged);
        json["positives"] = whole(performance.positives());
        json["expected_positives"] =
            givesProbabilities ? QJsonValue(performance.expectedPositives()) : QJsonValue();
    }
    return json;
}

} // namespace

QJsonObject laterCheckJson(const LaterCheck& check, const Wording& wording) {
    const auto jsonOn = [&](const Performance& each) {
        return performanceJson(each, check.model->givesProbabilities, wording);
    };
    QJsonObject json = jsonOn(check.found);
    json["threshold"] = jsonOf(check.threshold);
    json["promised"] = jsonOn(check.promised);
    QJsonObject months;
    for (const MonthChecked& month : check.months)
        months[formatDate(month.firstDay).left(7)] = jsonOn(month.performance);
    json["months"] = months;
    QJsonArray drifted;
    for (const PredictorCheck& predictor : check.predictors)
        if (predictor.hasDrifted)
            drifted << predictor.name;
    json["drifted"] = drifted;
    json["already_in_study"] = static_cast<qint64>(check.alreadyStudied);
    json["only_reviewed_known"] = check.knowsOnlyReviewed();
    json["retrain"] =
        check.advice() == Advice::RetrainForRanking || check.advice() == Advice::RetrainForCalibration;
    json["verdict"] = describeAdvice(check, wording);
    json["notes"] = QJsonArray::fromStringList(laterCheckNotes(check, wording));
    return json;
}

QJsonObject analysisJson(const Analysis& analysis) {
    const Comparison& comparison = analysis.comparison;
    QJsonObject json = planJson(comparison.plan());
    QJsonObject models;
    for (std::size_t index = 0; index < comparison.standings().size(); ++index)
        models[comparison.standings()[index].model->name] = modelJson(analysis, index);
    json["models"] = models;
    json["judged_on"] = judgedKind(comparison.plan());
    json["out_of_reach"] =
        QJsonArray::fromStringList(textsOf(thresholdsOutOfReach(comparison), comparison.wording()));
    json["threshold_origin"] = describeOrigin(comparison);
    json["verdict"] = verdictOf(comparison, analysis.savings);
    json["doubts"] =
        QJsonArray::fromStringList(textsOf(doubtsAbout(comparison.results()), comparison.wording()));
    json["auc_tests"] = aucTestsJson(comparison.results());
    json["seconds"] = QJsonObject{{"load", analysis.loadSeconds}};

    const QString chosen = comparison.standings()[analysis.chosenModel].model->name;
    if (!analysis.breakdowns.empty()) {
        const Breakdown& last = analysis.breakdowns.back();
        QJsonObject groups;
        for (const GroupResult& group : last.groups)
            groups[group.name] = assessmentJson(group.assessment, comparison.wording(), group.effects);
        json["breakdown"] = QJsonObject{{"model", chosen}, {"column", last.column}, {"groups", groups}};
    }
    for (const TestLook& look : analysis.ledger.looks()) {
        QJsonObject test = assessmentJson({look.confusion, look.cost}, comparison.wording(), look.effects);
        test["model"] = chosen;
        test["auc"] = jsonOf(look.auc);
        test["auc_interval"] = jsonOf(look.aucInterval);
        json["test"] = test;
    }
    addBusinessJson(json, analysis);
    return json;
}

} // namespace claimlens
