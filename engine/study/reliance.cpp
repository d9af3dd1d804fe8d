#include "engine/study/reliance.h"

#include "engine/core/random.h"
#include "engine/evaluate/auc.h"
#include "engine/prepare/leak_check.h"
#include "engine/study/judged_rows.h"
#include "engine/study/training.h"

#include <algorithm>
#include <queue>

namespace claimlens {
namespace {

/// With fewer rows than this outside the largest class, an AUC says nothing.
bool canJudgeAuc(const Labels& labels, std::size_t classCount) {
    constexpr std::size_t fewestRows = 5;
    return labels.size() - std::ranges::max(countClasses(labels, classCount)) >= fewestRows;
}

std::optional<double> aucOfUnrelated(const StudyPlan& plan, const ScoredClaims& assessed) {
    const Rows unrelated = plan.dependence.unrelated(assessed.rows(), plan.split.training);
    Scores scores = Scores::zeros(0, assessed.classCount());
    for (std::size_t place = 0; place < assessed.size(); ++place)
        if (std::ranges::binary_search(unrelated, assessed.rows()[place]))
            std::ranges::copy(assessed.scores().row(place), std::back_inserter(scores.values));
    const Labels labels = gather(plan.outcome.labels, unrelated);
    return canJudgeAuc(labels, assessed.classCount()) ? meanAuc(scores, labels) : std::nullopt;
}

/// Scores a sample of the validation rows with some predictors made useless.
class PredictorProbe {
public:
    PredictorProbe(const StudyPlan& plan, const Scorer& scorer, std::size_t mostRows, const JobControl& job)
        : plan_(plan), scorer_(scorer), job_(job) {
        rows_ = sampleOfEachClass(plan.outcome, plan.split.validation, mostRows / plan.outcome.classCount());
        features_ = featuresOf(plan, rows_, job);
        labels_ = gather(plan.outcome.labels, rows_);
        shuffled_ = allRows(rows_.size());
        Random(1).shuffle(shuffled_);
    }

    double intactAuc() const { return aucOf(features_); }
    /// The same, from the model's scores of all the validation rows.
    double intactAuc(const ScoredClaims& assessed) const {
        Scores scores = Scores::zeros(0, assessed.classCount());
        for (const RowIndex row : rows_) {
            const auto place = std::ranges::lower_bound(assessed.rows(), row) - assessed.rows().begin();
            std::ranges::copy(assessed.scores().row(place), std::back_inserter(scores.values));
        }
        return meanAuc(scores, labels_).value_or(0.5);
    }
    double aucWithShuffled(std::span<const RowIndex> predictors) const { return aucOf(shuffle(predictors)); }

    /// A new level is scored as any unseen one is, and a new number as whichever it happens to lie beside.
    double aucWithNewValues(std::span<const RowIndex> predictors) const {
        Features features = shuffle(predictors);
        for (const RowIndex index : predictors)
            if (const PreparedPredictor& fitted = plan_.preparation.predictors()[index]; fitted.isCategory)
                std::ranges::fill(features.columns[fitted.feature].levels, fitted.unseenLevel);
        return aucOf(features);
    }

private:
    double aucOf(const Features& features) const {
        return meanAuc(scorer_.probabilities(features, job_), labels_).value_or(0.5);
    }

    /// `predictors` ascend.
    Features shuffle(std::span<const RowIndex> predictors) const {
        Features features = features_;
        for (std::size_t index = 0; index < features.schema.size(); ++index) {
            if (!std::ranges::binary_search(predictors, features.schema[index].predictor))
                continue;
            FeatureColumn& column = features.columns[index];
            if (features.schema[index].isCategory())
                column.levels = gather(column.levels, shuffled_);
            else
                column.numbers = gather(column.numbers, shuffled_);
        }
        return features;
    }

    const StudyPlan& plan_;
    const Scorer& scorer_;
    JobControl job_;
    Rows rows_;
    Features features_;
    Labels labels_;
    Rows shuffled_;
};

Rows manyValuedPredictors(const StudyPlan& plan) {
    constexpr std::size_t fewestValues = 25;
    constexpr double leastAloneAuc = 0.53;
    return rowsWhere(plan.predictors.size(), [&](RowIndex index) {
        const PreparedPredictor& fitted = plan.preparation.predictors()[index];
        if (fitted.feature < 0)
            return false;
        if (!fitted.isCategory)
            return plan.dependence.numberedThings.contains(fitted.name);
        return fitted.levelOf.size() >= fewestValues &&
               plan.uses[plan.table.indexOf(fitted.name)].aloneAuc >= leastAloneAuc;
    });
}

/// Some predictors, and the share of the AUC's lead over chance that is lost without them.
struct Support {
    double loss = 0;
    Rows predictors;

    bool operator<(const Support& other) const { return loss < other.loss; }
};

/// Single predictors that the model needs, the most needed first. Halving the sets that matter finds them
/// among thousands in a few dozen tries.
std::vector<Support> neededPredictors(const PredictorProbe& probe, std::size_t predictorCount) {
    constexpr double leastLoss = 0.1;
    constexpr std::size_t mostNamed = 4;
    constexpr std::size_t mostTries = 80;
    const double intact = probe.intactAuc();
    std::priority_queue<Support> open;
    open.push({1, allRows(predictorCount)});
    std::vector<Support> needed;
    for (std::size_t tries = 0; !open.empty() && needed.size() < mostNamed && tries < mostTries;) {
        const Support support = open.top();
        open.pop();
        if (support.predictors.size() == 1) {
            needed.push_back(support);
            continue;
        }
        const std::span all(support.predictors);
        for (const auto half : {all.first(all.size() / 2), all.subspan(all.size() / 2)}) {
            ++tries;
            if (const double loss = (intact - probe.aucWithShuffled(half)) / (intact - 0.5);
                loss >= leastLoss)
                open.push({loss, {half.begin(), half.end()}});
        }
    }
    return needed;
}

/// Where many predictors stand in for each other, no one of them is needed.
QStringList strongestAlone(const StudyPlan& plan) {
    constexpr std::size_t mostNamed = 3;
    Rows columns =
        rowsWhere(plan.uses.size(), [&](RowIndex index) { return isPredicting(plan.uses[index].role); });
    std::ranges::stable_sort(columns, std::greater(),
                             [&](RowIndex index) { return plan.uses[index].aloneAuc; });
    columns.resize(std::min(columns.size(), mostNamed));
    QStringList names;
    for (const RowIndex index : columns)
        names << plan.table.column(index).name();
    return names;
}

/// With several strong predictors, a few validation rows are often ranked without a fault.
bool perfectionIsNoSurprise(const StudyPlan& plan) {
    constexpr std::size_t fewRows = 100;
    // Cross-validation judges every row of a table that is no larger for it.
    constexpr std::size_t rowsForEachHeldBack = 5;
    const std::size_t limit =
        judgedOn(plan) == JudgedOn::OtherFolds ? rowsForEachHeldBack * fewRows : fewRows;
    return plan.split.validation.size() < limit && std::ranges::count_if(plan.uses, [](const ColumnUse& use) {
                                                       return use.isSuspect() && !use.givesOutcomeAway;
                                                   }) >= 2;
}

/// The better the AUC, the less else it takes to doubt it.
QStringList predictorsBehindTooGood(const StudyPlan& plan, const Scorer& scorer, const ScoredClaims& assessed,
                                    const JobControl& job) {
    constexpr double doubtedThroughOne = 0.98;
    constexpr double doubtedThroughTwo = 0.95;
    constexpr double heavyLoss = 0.4;
    constexpr std::size_t mostRows = 400;
    const double auc = assessed.overallAuc().value_or(0);
    if (auc < doubtedThroughTwo || !canJudgeAuc(assessed.labels(), assessed.classCount()) ||
        perfectionIsNoSurprise(plan))
        return {};
    const std::vector<Support> needed =
        neededPredictors(PredictorProbe(plan, scorer, mostRows, job), plan.predictors.size());
    // Two predictors that are each worth most of the lead work only together, as a ratio's parts do.
    const auto heavy =
        std::ranges::count_if(needed, [](const Support& each) { return each.loss >= heavyLoss; });
    if (auc < alwaysDoubtedAuc && heavy < (auc >= doubtedThroughOne ? 1 : 2))
        return {};
    QStringList names;
    for (const Support& each : needed)
        names << plan.predictors[each.predictors.front()].name();
    return names.isEmpty() ? strongestAlone(plan) : names;
}

} // namespace

Reliance measureReliance(const StudyPlan& plan, const Scorer& scorer, const ScoredClaims& assessed,
                         const JobControl& job) {
    constexpr std::size_t mostRowsForNewValues = 10'000;
    Reliance reliance;
    if (plan.relatedInValidation > 0)
        reliance.unrelatedAuc = aucOfUnrelated(plan, assessed);
    if (const Rows predictors = manyValuedPredictors(plan);
        !predictors.empty() && judgedOn(plan) == JudgedOn::HeldBackRows &&
        canJudgeAuc(assessed.labels(), assessed.classCount())) {
        const PredictorProbe probe(plan, scorer, mostRowsForNewValues, job);
        for (const RowIndex index : predictors)
            reliance.manyValued << plan.predictors[index].name();
        reliance.knownValuesAuc = probe.intactAuc(assessed);
        reliance.newValuesAuc = probe.aucWithNewValues(predictors);
    }
    reliance.tooGoodThrough = predictorsBehindTooGood(plan, scorer, assessed, job);
    return reliance;
}

} // namespace claimlens
