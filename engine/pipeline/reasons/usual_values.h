#pragma once

#include "engine/pipeline/fitted_pipeline.h"
#include "engine/pipeline/reasons/reason.h"

namespace claimlens {

/// What one predictor was like in the training rows, read from its baseline. The pipeline outlives it.
class UsualValues {
public:
    UsualValues(const FittedPipeline& pipeline, std::size_t predictor);

    /// `column` is this predictor's.
    Reason beside(const Column& column, RowIndex row) const;
    /// Made-up values, spread as the training rows' were, in an order that depends on the predictor's name.
    Column standIns(std::size_t count) const;

private:
    struct CommonLevel {
        QString key;
        /// Empty for a level that the models pool.
        QString spelling;
        double share = 0;
    };

    /// The least decile with more than this share of the numbers at or below it.
    double numberAt(double share) const;
    QString levelAt(double share) const;
    LevelBesideUsual besideLevels(const QString& level) const;

    const PredictorSource& source_;
    const PreparedPredictor& fitted_;
    const PredictorBaseline& baseline_;
    double rowCount_;
    /// The commonest first.
    std::vector<CommonLevel> levels_;
};

} // namespace claimlens
