#include "engine/lessons/lesson_model.h"

#include "engine/core/random.h"
#include "engine/evaluate/auc.h"
#include "engine/evaluate/ranking.h"
#include "engine/models/learners.h"

namespace claimlens {

LessonClaims LessonClaims::drawn(std::size_t count, double positiveShare, std::span<const double> shifts,
                                 std::uint64_t seed) {
    Labels labels(count);
    std::fill_n(labels.begin(), std::lround(positiveShare * static_cast<double>(count)), 1);
    Random random(seed);
    std::vector<Column> columns;
    for (const double shift : shifts) {
        std::vector<double> values(count);
        for (std::size_t row = 0; row < count; ++row)
            values[row] = random.normal() + shift * labels[row];
        columns.push_back(Column::ofNumbers(QString("x%1").arg(columns.size() + 1), std::move(values)));
    }
    return {Table(std::move(columns)), std::move(labels)};
}

LessonModel::LessonModel(const LessonClaims& claims, const QString& learner, const Settings& settings,
                         const TrainingOptions& options, const JobControl& job)
    : training_(claims.predictors, claims.labels, 2, Folds::stratified(claims.labels, 2, options.seed),
                options, job),
      model_(learnerNamed(learner).fit({training_, settings, false, job.withoutProgress()}).model) {}

double LessonModel::aucOn(const LessonClaims& claims) const {
    return areaUnderRoc(scores(claims.predictors).ofClass(1), claims.labels).value_or(missingNumber);
}

Labels likelierClasses(const Scores& scores) {
    Labels decided(scores.rowCount());
    for (std::size_t row = 0; row < decided.size(); ++row)
        decided[row] = isFlagged(scores.row(row)[1], 0.5) ? 1 : 0;
    return decided;
}

BinaryCounts countsOfLikelier(const Scores& scores, const Labels& labels) {
    const Labels decided = likelierClasses(scores);
    ConfusionMatrix confusion;
    for (std::size_t row = 0; row < labels.size(); ++row)
        confusion.add(labels[row], decided[row]);
    return confusion.counts();
}

} // namespace claimlens
