#include "app/cli/form_json.h"

#include "engine/explain/fitted_models.h"
#include "engine/models/forms/blend.h"
#include "engine/present/points_tables.h"

#include <QJsonArray>

namespace claimlens {
namespace {

template <class Wholes>
QJsonArray jsonOfWholes(const Wholes& values) {
    QJsonArray json;
    for (const auto value : values)
        json.append(static_cast<qint64>(value));
    return json;
}

QJsonObject bandJson(const FeatureBands& bands, std::size_t band, const Schema& schema) {
    const Feature& feature = schema[bands.feature];
    if (!feature.isCategory())
        return {{"over", band > 0 ? bands.cuts[band - 1] : QJsonValue()},
                {"up_to", band < bands.cuts.size() ? bands.cuts[band] : QJsonValue()}};
    QJsonArray levels;
    for (qsizetype level = 0; level < feature.levels.size(); ++level)
        if (bands.ofLevel[level] == band)
            levels.append(feature.levels[level]);
    return {{"levels", levels}};
}

QJsonObject pointsTermJson(const PointsTable& table, const PointsTerm& term, const Schema& schema) {
    QJsonArray predictors;
    for (const FeatureBands& side : term.sides)
        predictors.append(schema[side.feature].name);
    const std::size_t width = term.sides.back().count();
    QJsonArray lines;
    for (std::size_t line = 0; line < term.lineCount(); ++line) {
        QJsonArray bands;
        if (term.isPair())
            bands.append(bandJson(term.sides.front(), line / width, schema));
        bands.append(bandJson(term.sides.back(), line % width, schema));
        lines.append(QJsonObject{{"bands", bands},
                                 {"points", jsonOfWholes(table.pointsOf(term, line))},
                                 {"rows", jsonOfWholes(table.classRowsOf(term, line))}});
    }
    return {{"predictors", predictors}, {"lines", lines}};
}

} // namespace

void addPointsOrWeights(QJsonObject& json, const ModelResult& model, const StudyPlan& plan) {
    if (const PointsTable* table = pointsOf(model)) {
        QJsonArray terms;
        for (const PointsTerm& term : table->terms)
            terms.append(pointsTermJson(*table, term, plan.preparation.schema()));
        json["points"] = QJsonObject{
            {"start", jsonOfWholes(table->start)}, {"to_double_odds", pointsToDouble}, {"terms", terms}};
    }
    if (const auto* blend = formOf<Blend>(model)) {
        QJsonObject weights;
        for (const BlendMember& member : blend->members())
            weights[member.learner->name] = member.weight();
        json["weights"] = weights;
    }
}

} // namespace claimlens
