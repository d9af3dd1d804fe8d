#include "engine/prepare/leak_check.h"

#include "engine/core/parallel.h"
#include "engine/evaluate/auc.h"
#include "engine/evaluate/pair_tally.h"

#include <algorithm>

namespace claimlens {
namespace {

/// AUC does not depend on prevalence, so a sample of each class will do, and a rare class is kept whole.
Rows balancedSample(const Outcome& outcome, const Rows& studied) {
    constexpr std::size_t usualRows = 8000;
    constexpr std::size_t fewestEach = 500;
    return sampleOfEachClass(outcome, studied, std::max(fewestEach, usualRows / outcome.classCount()));
}

LeakSample leakSampleOf(Rows rows, Labels labels, std::size_t classCount, const Rows& groups) {
    constexpr std::size_t foldCount = 5;
    const Folds folds = groups.empty() ? Folds::stratified(labels, foldCount, 1)
                                       : Folds::byGroup(gather(groups, rows), foldCount, 1);
    std::vector<std::size_t> classSizes = countClasses(labels, classCount);
    LeakSample sample{std::move(rows), std::move(labels), std::move(classSizes)};
    for (std::size_t fold = 0; fold < folds.count(); ++fold) {
        sample.fitted.push_back(folds.fitted(fold));
        sample.heldOut.push_back(folds.heldOut(fold));
    }
    return sample;
}

/// Rows that have one score.
struct TiedRows {
    std::uint32_t members = 0;
    std::uint32_t rows = 0;
    double score = 0;
};

/// `ascending` is in order of score, and has several entries for a score if it likes.
std::optional<double> aucOfTiedRows(std::span<const TiedRows> ascending) {
    PairTally tally;
    TiedRows tied;
    for (std::size_t place = 0; place < ascending.size(); ++place) {
        tied.members += ascending[place].members;
        tied.rows += ascending[place].rows;
        if (place + 1 == ascending.size() || ascending[place + 1].score != ascending[place].score) {
            tally.add(tied.members, tied.rows - tied.members);
            tied = {};
        }
    }
    return tally.area();
}

/// Each row's score is the share of the class in its bin among the other folds.
std::optional<double> aucOfOutOfFoldRates(const Rows& bins, const LeakSample& sample, ClassIndex label) {
    const double prevalence =
        static_cast<double>(sample.classSizes[label]) / static_cast<double>(bins.size());
    const std::size_t binCount = std::ranges::max(bins) + 1;
    std::vector<TiedRows> inAllFolds(binCount);
    std::vector<TiedRows> byFold(sample.heldOut.size() * binCount);
    for (std::size_t fold = 0; fold < sample.heldOut.size(); ++fold) {
        for (const RowIndex row : sample.heldOut[fold]) {
            for (TiedRows* tied : {&inAllFolds[bins[row]], &byFold[fold * binCount + bins[row]]}) {
                tied->members += sample.labels[row] == label ? 1 : 0;
                ++tied->rows;
            }
        }
    }
    for (std::size_t place = 0; place < byFold.size(); ++place) {
        const TiedRows& all = inAllFolds[place % binCount];
        TiedRows& own = byFold[place];
        own.score = (all.members - own.members + prevalence) / (all.rows - own.rows + 1);
    }
    std::erase_if(byFold, [](const TiedRows& tied) { return tied.rows == 0; });
    std::ranges::sort(byFold, {}, &TiedRows::score);
    return aucOfTiedRows(byFold);
}

std::optional<double> aucOfOrder(const Rows& ranks, const Labels& labels, ClassIndex label) {
    std::vector<TiedRows> byRank(std::ranges::max(ranks) + 1);
    for (std::size_t row = 0; row < ranks.size(); ++row) {
        TiedRows& tied = byRank[ranks[row]];
        tied.members += labels[row] == label ? 1 : 0;
        ++tied.rows;
    }
    PairTally tally;
    for (const TiedRows& tied : byRank)
        tally.add(tied.members, tied.rows - tied.members);
    return tally.area();
}

std::optional<double> aucOfClass(const BinnedColumn& binned, const LeakSample& sample, ClassIndex label) {
    const auto byRange = aucOfOutOfFoldRates(binned.ranges, sample, label);
    if (!byRange || binned.column.isCategory())
        return byRange ? std::optional(std::max(*byRange, 0.5)) : std::nullopt;
    // Ranges blur a clean cut. The order of the values needs no fitting beyond its direction.
    const double ordered = aucOfOrder(binned.values, sample.labels, label).value_or(0.5);
    return std::max({*byRange, ordered, 1 - ordered});
}

/// A number that varies within every class, as a length does. What is filled in afterwards is mostly one
/// value, such as zero or a gap, for some class.
bool isMeasurement(const BinnedColumn& binned, const LeakSample& sample) {
    constexpr double mostInOneValue = 0.85;
    if (binned.column.type() != ColumnType::Number)
        return false;
    const std::size_t valueCount = std::ranges::max(binned.values) + 1;
    Rows counts(valueCount * sample.classSizes.size());
    for (std::size_t place = 0; place < binned.values.size(); ++place) {
        const ClassIndex label = sample.labels[place];
        const RowIndex count = ++counts[label * valueCount + binned.values[place]];
        if (count > 1 && count > mostInOneValue * static_cast<double>(sample.classSizes[label]))
            return false;
    }
    return true;
}

struct ColumnTrial {
    std::optional<double> meanAuc{};
    double bestAuc = 0;
    bool givesOutcomeAway = false;
    std::optional<LeakSign> sign{};
    bool isMeasurement = false;
};

ColumnTrial tryAlone(const Column& column, const LeakSample& sample) {
    // With fewer rows than this on one side, a perfect AUC can be chance.
    constexpr std::size_t fewestForEvidence = 10;
    const std::vector<std::size_t>& sizes = sample.classSizes;
    const std::size_t rowCount = sample.rows.size();
    const BinnedColumn binned(column.select(sample.rows));
    ColumnTrial trial;
    trial.meanAuc = meanAuc(sizes.size(), [&](ClassIndex label) {
        const std::optional<double> auc = aucOfClass(binned, sample, label);
        if (auc > trial.bestAuc && std::min(sizes[label], rowCount - sizes[label]) >= fewestForEvidence) {
            trial.bestAuc = auc.value_or(0);
            if (trial.bestAuc >= giveawayAuc)
                trial.sign = LeakSign{LeakSign::Kind::RanksClass, label, trial.bestAuc};
        }
        return auc;
    });
    // The mean AUC then says all that there is to say.
    const bool ranksAll =
        trial.meanAuc >= giveawayAuc && rowCount - std::ranges::max(sizes) >= fewestForEvidence;
    if (ranksAll)
        trial.sign.reset();
    for (std::size_t label = 0; label < sizes.size() && !ranksAll && !trial.sign; ++label) {
        // Many honest things clear a claim, so what only the usual negatives have is no sign.
        const bool isUsualNegative = sizes.size() == 2 && label == 0 && sizes[0] >= sizes[1];
        if (!isUsualNegative && sizes[label] > 0)
            trial.sign = findExclusiveValues(binned, sample, static_cast<ClassIndex>(label));
    }
    trial.givesOutcomeAway = ranksAll || trial.sign;
    trial.isMeasurement = isMeasurement(binned, sample);
    return trial;
}

/// Notes may be written only for one class, whatever they say.
Column presenceOf(const Column& column) {
    std::vector<LevelCode> codes(column.size());
    for (std::size_t row = 0; row < codes.size(); ++row)
        codes[row] = column.isMissing(row) ? missingCode : 0;
    return Column::ofCodes(column.name(), std::move(codes), {"filled in"});
}

/// A leak stands out from the other columns. Where most of them are strong measurements, the classes simply
/// differ, as species do.
bool classesDifferThroughout(std::span<const ColumnTrial> trials, const ColumnUses& uses,
                             std::size_t rowCount) {
    constexpr double strongAuc = 0.85;
    constexpr std::size_t smallTable = 300;
    std::size_t predictors = 0;
    std::size_t strong = 0;
    for (std::size_t index = 0; index < uses.size(); ++index) {
        if (uses[index].role != Role::Predictor)
            continue;
        ++predictors;
        strong += trials[index].isMeasurement && trials[index].bestAuc >= strongAuc ? 1 : 0;
    }
    return strong >= (rowCount <= smallTable ? 2 : 3) && 2 * strong >= predictors;
}

} // namespace

Rows sampleOfEachClass(const Outcome& outcome, const Rows& rows, std::size_t mostEach) {
    std::vector<Rows> members(outcome.classCount());
    for (const RowIndex row : rows)
        members[outcome.labels[row]].push_back(row);
    Rows sample;
    for (const Rows& ofClass : members)
        for (const RowIndex place : sampleRows(ofClass.size(), mostEach, 1))
            sample.push_back(ofClass[place]);
    return sample;
}

std::optional<double> aloneAuc(const Column& column, const Labels& labels, std::size_t classCount) {
    return tryAlone(column, leakSampleOf(allRows(labels.size()), labels, classCount, {})).meanAuc;
}

ColumnUses checkForLeaks(ColumnUses uses, const Table& table, const Outcome& outcome, const Rows& rows,
                         const Rows& groups, const JobControl& job) {
    const Rows sampled = balancedSample(outcome, rows);
    const LeakSample sample =
        leakSampleOf(sampled, gather(outcome.labels, sampled), outcome.classCount(), groups);
    std::vector<ColumnTrial> trials(uses.size());
    parallelFor(uses.size(), [&](std::size_t index) {
        job.throwIfCancelled();
        // A column that is left out can still price claims, so it matters whether it is known in time.
        const Role role = uses[index].role;
        if (role == Role::Predictor || role == Role::Excluded || role == Role::Date)
            trials[index] = tryAlone(table.column(index), sample);
        else if (role == Role::Text)
            trials[index] = tryAlone(presenceOf(table.column(index)), sample);
    });
    const bool trustsMeasurements = classesDifferThroughout(trials, uses, rows.size());
    for (std::size_t index = 0; index < uses.size(); ++index) {
        const ColumnTrial& trial = trials[index];
        ColumnUse& use = uses[index];
        use.aloneAuc = trial.meanAuc;
        use.givesOutcomeAway = trial.givesOutcomeAway && !(trustsMeasurements && trial.isMeasurement);
        if (!use.givesOutcomeAway)
            continue;
        use.sign = trial.sign;
        if (!use.wasChosen)
            use.role = Role::Afterwards;
    }
    return uses;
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

} // namespace claimlens
