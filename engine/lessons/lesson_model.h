#pragma once

#include "engine/evaluate/confusion.h"
#include "engine/models/learner.h"

namespace claimlens {

/// Synthetic claims of two classes.
struct LessonClaims {
    Table predictors;
    Labels labels;

    /// The first `positiveShare` of them are positive. Each predictor is standard normal, and is moved by its
    /// shift in a positive claim.
    static LessonClaims drawn(std::size_t count, double positiveShare, std::span<const double> shifts,
                              std::uint64_t seed);

    LessonClaims select(std::span<const RowIndex> rows) const {
        return {predictors.select(rows), gather(labels, rows)};
    }
};

/// One of the product's learners, prepared and fitted as in a study, but with nothing tuned or calibrated.
class LessonModel {
public:
    LessonModel(const LessonClaims& claims, const QString& learner, const Settings& settings,
                const TrainingOptions& options = {}, const JobControl& job = {});

    Features prepared(const Table& predictors) const { return training_.preparation().apply(predictors); }
    /// As the model gives them, with no correction for resampling.
    Scores scores(const Table& predictors) const { return model_->predict(prepared(predictors), {}); }
    double aucOn(const LessonClaims& claims) const;
    const std::vector<double>& priorFactors() const { return training_.whole().priorFactors; }

    /// The learner gives models of this form.
    template <class Form>
    const Form& form() const {
        return *std::get<const Form*>(model_->form());
    }

private:
    TrainingSet training_;
    std::shared_ptr<const Model> model_;
};

/// Flags each claim that is at least as likely positive as not.
Labels likelierClasses(const Scores& scores);
BinaryCounts countsOfLikelier(const Scores& scores, const Labels& labels);

} // namespace claimlens
