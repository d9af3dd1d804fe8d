#include "app/cli/business_json.h"

#include "engine/study/team_curve.h"

#include <QJsonArray>

namespace claimlens {
namespace {

QJsonValue ratioJson(const std::optional<Estimated>& ratio, const Disparity& disparity) {
    if (!ratio)
        return {};
    return QJsonObject{{"ratio", ratio->value},
                       {"interval", QJsonArray{ratio->interval.low, ratio->interval.high}},
                       {"beyond_chance", disparity.isBeyondChance(ratio)}};
}

QJsonObject disparityJson(const Breakdown& breakdown) {
    const Disparity disparity = Disparity::of(breakdown.groups);
    QJsonObject groups;
    for (std::size_t index = 0; index < disparity.groups.size(); ++index) {
        const GroupRatios& ratios = disparity.ratios[index];
        QJsonObject group{{"calibration", ratioJson(ratios.calibration, disparity)}};
        for (std::size_t rate = 0; rate < comparedRates.size() && index != disparity.reference; ++rate)
            group[definitionOf(comparedRates[rate]).key] = ratioJson(ratios.rates[rate], disparity);
        groups[disparity.groups[index].name] = group;
    }
    QJsonArray standIns;
    for (const StandIn& each : breakdown.standIns.others)
        standIns << QJsonObject{{"name", each.predictor}, {"strength", each.strength}};
    return {{"column", breakdown.column},
            {"reference", disparity.groups[disparity.reference].name},
            {"groups", groups},
            {"is_predictor", breakdown.standIns.isPredictor},
            {"stand_ins", standIns}};
}

QJsonObject yearJson(const Analysis& analysis, std::size_t model) {
    const Comparison& comparison = analysis.comparison;
    const auto yearly = [&](double total) { return comparison.yearly(total).value_or(0); };
    const std::optional<Interval>& interval = analysis.savings[model].overReference;
    QJsonObject json{{"saving", yearly(comparison.savingOf(model))},
                     {"saving_interval",
                      interval ? QJsonArray{yearly(interval->low), yearly(interval->high)} : QJsonValue()}};
    if (comparison.isBinary()) {
        const TeamCurve team(comparison, model);
        json["reviews"] = yearly(static_cast<double>(comparison.standings()[model].assessment.flagged()));
        json["reviewers"] = team.reviewers();
        json["one_more_reviewer"] = team.worthOfOneMore();
    }
    return json;
}

} // namespace

void addBusinessJson(QJsonObject& json, const Analysis& analysis) {
    const Comparison& comparison = analysis.comparison;
    if (!comparison.wording().countsErrors)
        json["currency"] = comparison.wording().currency;
    if (const std::optional<std::size_t> capacity = comparison.capacity())
        json["capacity"] = static_cast<qint64>(*capacity);
    if (const std::optional<Volume>& volume = comparison.volume()) {
        json["volume"] = QJsonObject{{"per_week", volume->per(CalendarUnit::Week)},
                                     {"per_year", volume->per(CalendarUnit::Year)},
                                     {"date_column", volume->span ? volume->dateColumn : QJsonValue()}};
        QJsonObject models = json["models"].toObject();
        for (std::size_t index = 0; index < comparison.standings().size(); ++index) {
            const Standing& standing = comparison.standings()[index];
            QJsonObject model = models[standing.model->name].toObject();
            model["per_year"] = standing.rule ? yearJson(analysis, index) : QJsonValue();
            models[standing.model->name] = model;
        }
        json["models"] = models;
    }
    if (!comparison.isBinary() || analysis.breakdowns.empty())
        return;
    QJsonArray disparities;
    for (const Breakdown& breakdown : analysis.breakdowns)
        disparities << disparityJson(breakdown);
    json["group_ratios"] = disparities;
}

} // namespace claimlens
