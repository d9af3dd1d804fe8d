#include "engine/export/sql/sql_export.h"

#include "engine/core/errors.h"
#include "engine/export/sql/calibration_sql.h"
#include "engine/export/sql/decision_sql.h"
#include "engine/export/sql/model_sql.h"

namespace claimlens {
namespace {

QString predictorInSql(SqlQuery& query, const PredictorSource& source, const SqlColumns& columns) {
    if (source.isText)
        throw DataError(NotExportable{NotExportable::Kind::FreeText, source.column});
    const QString& value = sqlColumnOf(columns, source.column).value;
    switch (source.kind) {
    case PredictorSource::Kind::Month:
        return query.define(source.name(), query.dialect().partOfDays(SqlDialect::DatePart::Month, value));
    case PredictorSource::Kind::Weekday:
        return query.define(source.name(), query.dialect().daysSince(Qt::Monday, value) + " + 1");
    case PredictorSource::Kind::DaysBetween:
        return query.define(source.name(), sqlColumnOf(columns, source.secondColumn).value + " - " + value);
    case PredictorSource::Kind::AsItIs:
        break;
    }
    return value;
}

} // namespace

QString sqlOf(const FittedPipeline& pipeline, const SqlRequest& request) {
    // PostgreSQL allows a query 1,664 columns, and a predictor can take two.
    constexpr std::size_t mostPredictors = 600;
    if (pipeline.predictors.size() > mostPredictors)
        throw DataError(NotExportable{NotExportable::Kind::TooManyPredictors, pipeline.title,
                                      pipeline.predictors.size(), mostPredictors});
    SqlQuery query(SqlDialect(request.engine), request.table);
    const ShapedInSql shaped = stepsInSql(
        query, pipeline.steps, readColumns(query, pipeline.inputFor(Rationing::Off)), request.joinedTables);
    const SqlColumns& columns = shaped.columns;

    QStringList probabilities;
    if (pipeline.scoreColumn.isEmpty()) {
        query.beginStage("prepared");
        QStringList predictors;
        for (const PredictorSource& source : pipeline.predictors)
            predictors << predictorInSql(query, source, columns);
        probabilities = probabilitiesInSql(query, pipeline.scorer,
                                           prepareFeatures(query, pipeline.preparation, predictors),
                                           pipeline.decisionNames.size(), pipeline.title);
    } else {
        const QString score = sqlColumnOf(columns, pipeline.scoreColumn).value;
        probabilities = calibrateInSql(query, pipeline.scorer.calibration, {QString(), score});
    }
    const SqlJudgement judgement = decideInSql(query, pipeline, probabilities, shaped);
    return query.finished(judgement.probability, judgement.decision);
}

} // namespace claimlens
