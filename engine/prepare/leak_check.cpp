#include "engine/prepare/leak_check.h"

#include "engine/core/parallel.h"
#include "engine/core/text.h"
#include "engine/evaluate/auc.h"
#include "engine/table/distinct.h"

#include <algorithm>

namespace claimlens {
namespace {

/// AUC does not depend on prevalence, so a sample of each class will do, and a rare class is kept whole.
Rows balancedSample(const Outcome& outcome, const Rows& studied) {
    const std::size_t rowsEach = std::max<std::size_t>(500, 8000 / outcome.classCount());
    std::vector<Rows> members(outcome.classCount());
    for (const RowIndex row : studied)
        members[outcome.labels[row]].push_back(row);
    Rows sample;
    for (const Rows& rows : members)
        for (const RowIndex place : sampleRows(rows.size(), rowsEach, 1))
            sample.push_back(rows[place]);
    return sample;
}

/// A bin for each row, with 0 for missing. Numbers share bins of about equal size, and a common value, such
/// as zero, has one to itself.
Rows binValues(const Column& column, const DistinctValues& distinct) {
    constexpr std::size_t numberBins = 32;
    const std::size_t binSize =
        column.isCategory() ? 1 : std::max<std::size_t>(5, column.size() / numberBins);
    Rows binOfCode{0};
    std::size_t filled = binSize;
    for (const std::size_t count : distinct.counts) {
        const bool startsBin = filled >= binSize || count >= binSize;
        binOfCode.push_back(binOfCode.back() + (startsBin ? 1 : 0));
        filled = (startsBin ? 0 : filled) + count;
    }
    Rows bins;
    for (const LevelCode code : distinct.codes)
        bins.push_back(binOfCode[code - missingCode]);
    return bins;
}

/// Each row's score is the share of the class in its bin among the other folds.
std::vector<double> outOfFoldRates(const Rows& bins, const Labels& labels, ClassIndex positive,
                                   const Folds& folds) {
    std::vector<double> scores(labels.size());
    const double prevalence =
        static_cast<double>(std::ranges::count(labels, positive)) / static_cast<double>(labels.size());
    for (std::size_t fold = 0; fold < folds.count(); ++fold) {
        std::vector<double> hits(std::ranges::max(bins) + 1, prevalence);
        std::vector<double> sizes(hits.size(), 1);
        for (const RowIndex row : folds.fitted(fold)) {
            hits[bins[row]] += labels[row] == positive ? 1 : 0;
            ++sizes[bins[row]];
        }
        for (const RowIndex row : folds.heldOut(fold))
            scores[row] = hits[bins[row]] / sizes[bins[row]];
    }
    return scores;
}

std::size_t countValuesOnBothSides(const Column& column, const Split& split) {
    const DistinctValues distinct = distinctValues(column);
    std::vector<bool> inTraining(distinct.size() + 1);
    for (const RowIndex row : split.training)
        inTraining[distinct.codes[row] - missingCode] = !column.isMissing(row);
    std::size_t shared = 0;
    for (const Rows* part : {&split.validation, &split.test}) {
        for (const RowIndex row : *part) {
            shared += inTraining[distinct.codes[row] - missingCode] ? 1 : 0;
            inTraining[distinct.codes[row] - missingCode] = false;
        }
    }
    return shared;
}

} // namespace

std::optional<double> aloneAuc(const Column& column, const Labels& labels, std::size_t classCount) {
    const DistinctValues distinct = distinctValues(column);
    const Rows bins = binValues(column, distinct);
    const Folds folds = Folds::stratified(labels, 5, 1);
    const std::vector<double> ranks(distinct.codes.begin(), distinct.codes.end());
    return meanAuc(classCount, [&](ClassIndex positive) -> std::optional<double> {
        const auto binned = areaUnderRoc(outOfFoldRates(bins, labels, positive, folds), labels, positive);
        if (!binned)
            return std::nullopt;
        // Bins blur a clean cut. The order of the values needs no fitting beyond its direction.
        const double ordered =
            column.isCategory() ? 0.5 : areaUnderRoc(ranks, labels, positive).value_or(0.5);
        return std::max({*binned, ordered, 1 - ordered});
    });
}

ColumnUses checkForLeaks(ColumnUses uses, const Table& table, const Outcome& outcome, const Split& split,
                         const JobControl& job) {
    // With fewer rows than this outside the largest class, a perfect AUC can be chance.
    constexpr std::size_t fewestForEvidence = 10;
    const Rows sample = balancedSample(outcome, split.studied());
    const Labels labels = gather(outcome.labels, sample);
    const bool hasEvidence =
        labels.size() - std::ranges::max(countClasses(labels, outcome.classCount())) >= fewestForEvidence;
    parallelFor(uses.size(), [&](std::size_t index) {
        job.throwIfCancelled();
        ColumnUse& use = uses[index];
        if (use.role == Role::Identifier && !split.training.empty())
            use.valuesOnBothSides = countValuesOnBothSides(table.column(index), split);
        // A column that is left out can still price claims, so it matters whether it is known in time.
        if (use.role != Role::Predictor && use.role != Role::Excluded && use.role != Role::Date)
            return;
        use.aloneAuc = aloneAuc(table.column(index).select(sample), labels, outcome.classCount());
        use.givesOutcomeAway = hasEvidence && use.aloneAuc >= giveawayAuc;
        if (use.givesOutcomeAway && !use.wasChosen)
            use.role = Role::Afterwards;
    });
    return uses;
}

QString describeLeak(const QString& name, const ColumnUse& use) {
    if (use.valuesOnBothSides > 0)
        return QString("%1 has %2 both in training and outside it. If it names a person or a policy, split "
                       "by it as a group.")
            .arg(quoted(name), counted(use.valuesOnBothSides, "value"));
    const QString evidence = QString("%1 alone has a cross-validated AUC of %2")
                                 .arg(quoted(name), formatFixed(use.aloneAuc.value_or(0), 3));
    if (use.givesOutcomeAway && use.role == Role::Afterwards)
        return evidence + ", so it is marked as known only afterwards.";
    return use.isSuspect() ? evidence + ". It stays in: check that it is known when the decision is made."
                           : QString();
}

} // namespace claimlens
