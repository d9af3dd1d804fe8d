#include "engine/models/neighbours/neighbours_learner.h"

#include "engine/core/parallel.h"
#include "engine/evaluate/auc.h"
#include "engine/models/neighbours/neighbour_trials.h"
#include "engine/models/neighbours/neighbours_facts.h"
#include "engine/models/shared_facts.h"

#include <thread>

namespace claimlens {

const SettingSpec neighbourCountSetting{
    .key = "knn.k",
    .label = "Neighbours (k)",
    .help = "How many of the most similar training rows give a row its score; auto takes the number with "
            "the best held-out AUC.",
    .kind = SettingSpec::Kind::AutoInteger,
    .defaultValue = "auto",
    .minimum = 1,
    .maximum = 1e9,
};

const SettingSpec neighbourWeightsSetting{
    .key = "knn.weights",
    .label = "Neighbours' votes",
    .help = "Whether all neighbours count alike, or each counts as one over its distance.",
    .kind = SettingSpec::Kind::Choice,
    .defaultValue = "equal",
    .choices = {{"equal", "All count alike"}, {"distance", "Nearer ones count more"}},
};

const SettingSpec neighbourRowLimitSetting{
    .key = "knn.max_rows",
    .label = "Most rows to search",
    .help = "With more training rows than this, neighbours are sought in a random sample of this size, since "
            "the time to score grows with it.",
    .kind = SettingSpec::Kind::Integer,
    .defaultValue = "100000",
    .minimum = 100,
    .maximum = 1e9,
};

namespace {

// Nanoseconds on one core of an ordinary recent processor.
constexpr double timePerNeighbour = 6;

double timeToScan(const Schema& schema, std::size_t rows) {
    constexpr double perPairAlone = 0.1;
    constexpr double perCategory = 0.015;
    constexpr double perNumber = 0.03;
    double perPair = perPairAlone;
    for (const Feature& feature : schema)
        perPair += feature.isCategory() ? perCategory : perNumber;
    return perPair * static_cast<double>(rows);
}

/// `ks`, and then the further values that are worth finding in the same search in case they are needed: those
/// up to `least`, and any that add little to the time of the scan.
std::vector<std::size_t> withFurtherKs(std::vector<std::size_t> ks, std::size_t least,
                                       const TrainingSet& training, const Electorate& whole) {
    const double cheap =
        timeToScan(training.whole().features.schema, whole.rows.size()) / timePerNeighbour / 2;
    for (const std::size_t k : furtherKs)
        if (k > ks.back() && k <= whole.rows.size() / 2 && (k <= least || static_cast<double>(k) <= cheap))
            ks.push_back(k);
    return ks;
}

/// Adds the values of `ks` that the curve lacks.
void extendCurve(TuningCurve& curve, std::span<const std::size_t> ks, std::span<const HeldOutScores> heldOut,
                 const Labels& labels) {
    const std::size_t known = curve.results.size();
    curve.candidates.assign(ks.begin(), ks.end());
    curve.results.resize(ks.size());
    parallelFor(ks.size() - known, [&](std::size_t added) {
        curve.results[known + added] = meanAuc(heldOut[known + added].scores, labels).value_or(0.5);
    });
    curve.chosen =
        static_cast<std::uint32_t>(std::ranges::max_element(curve.results) - curve.results.begin());
}

/// Whether the largest k so far is the best, by more than a flat curve would wander.
bool isStillRising(const TuningCurve& curve) {
    constexpr double leastRise = 0.0005;
    const std::size_t last = curve.results.size() - 1;
    return curve.chosen == last && last > 0 && curve.results[last] - curve.results[last - 1] > leastRise;
}

/// Adds to `ks` and `heldOut` any further values that were tried. `heldOut` may have some of them already.
/// Empty where the held-out rows are of one class.
std::optional<TuningCurve> tuneNeighbourCount(const FitRequest& request, const Electorate& whole,
                                              std::vector<std::size_t>& ks,
                                              std::vector<HeldOutScores>& heldOut) {
    const TrainingSet& training = request.training;
    const Labels labels = gather(training.labels(), heldOut.front().rows);
    if (std::ranges::adjacent_find(labels, std::not_equal_to()) == labels.end())
        return std::nullopt;
    const auto measure =
        training.allowsLeaveOneOut() ? TuningMeasure::Kind::LeaveOneOutAuc : TuningMeasure::Kind::FoldAuc;
    TuningCurve curve{noteOf(TunedNeighbourCount{}), noteOf(TuningMeasure{measure})};
    extendCurve(curve, ks, heldOut, labels);
    const FitRequest quiet{training, request.settings, true, request.job.withoutProgress()};
    for (const std::size_t k : furtherKs) {
        if (!isStillRising(curve) || k > whole.rows.size() / 2)
            break;
        ks.push_back(k);
        if (heldOut.size() < ks.size())
            std::ranges::move(heldOutVotes(quiet, whole, withFurtherKs({k}, 2 * k, training, whole)),
                              std::back_inserter(heldOut));
        extendCurve(curve, ks, heldOut, labels);
    }
    return curve;
}

std::optional<std::size_t> fixedK(const TrainingSet& training, const Settings& settings) {
    const std::optional<std::size_t> k = settings.fixedInteger(neighbourCountSetting);
    if (!k)
        return k;
    const auto require = [wanted = *k](std::size_t rows, TooManyNeighbours::Limit limit) {
        if (wanted > rows)
            throw DataError(TooManyNeighbours{wanted, rows, limit});
    };
    require(training.rowCount(), TooManyNeighbours::Limit::TrainingRows);
    require(training.whole().rowCount(), TooManyNeighbours::Limit::UndersampledRows);
    require(searchedRowLimit(settings), TooManyNeighbours::Limit::SearchedRows);
    return k;
}

Fit fitNeighbours(const FitRequest& request) {
    const TrainingSet& training = request.training;
    const std::optional<std::size_t> setK = fixedK(training, request.settings);
    const Electorate whole(training.whole(), request.settings, training.seed(), request.job);
    std::vector<std::size_t> ks = setK ? std::vector{*setK} : ksToTry(whole.rows.size());

    Fit fit;
    if (whole.rows.size() < training.whole().rowCount())
        fit.notes.push_back(noteOf(NeighboursSampled{whole.rows.size(), training.whole().rowCount()}));
    std::size_t chosen = ks.size() / 2;
    if (!setK || request.wantsHeldOutScores) {
        std::vector<HeldOutScores> heldOut =
            heldOutVotes(request, whole, setK ? ks : withFurtherKs(ks, 0, training, whole));
        if (!setK)
            fit.tuning = tuneNeighbourCount(request, whole, ks, heldOut);
        if (fit.tuning)
            chosen = fit.tuning->chosen;
        fit.heldOut = std::move(heldOut[chosen]);
    }
    if (!setK && !fit.tuning)
        fit.notes.push_back(noteOf(NeighbourCountUntuned{}));
    else if (!setK && fit.heldOut.rows.size() < training.rowCount())
        fit.notes.push_back(
            noteOf(NeighbourCountTunedOnSample{fit.heldOut.rows.size(), training.rowCount()}));

    fit.model = std::make_shared<NeighboursModel>(whole.votes, ks[chosen]);
    const bool isWeighted = whole.votes->rule().weights == NeighbourWeights::InverseDistance;
    fit.summary = noteOf(NeighboursSummary{ks[chosen], whole.rows.size(), isWeighted});
    request.job.advanceTo(1);
    return fit;
}

Findings forewarnOfNeighbours(const Settings& settings, std::size_t trainingRows, std::size_t scoredRows,
                              const Schema& schema) {
    constexpr double secondsWorthMention = 5;

    const std::size_t searched = std::min(trainingRows, searchedRowLimit(settings));
    const int k = settings.fixedInteger(neighbourCountSetting).value_or(triedKs.back() / 2);
    const double perQuery = timeToScan(schema, searched) + timePerNeighbour * k;
    const auto queries = static_cast<double>(scoredRows + std::min(searched, fewestTuningRows));
    const SlowNeighbourSearch wait{1e-9 * perQuery * queries /
                                   std::max(1U, std::thread::hardware_concurrency())};
    if (searched < trainingRows)
        return {NeighboursSampled{searched, trainingRows}, wait};
    return wait.seconds >= secondsWorthMention ? Findings{wait} : Findings();
}

} // namespace

Learner neighboursLearner() {
    return {.name = "knn",
            .title = "Neighbours",
            .settings = {&neighbourCountSetting, &neighbourWeightsSetting, &neighbourRowLimitSetting},
            .fit = fitNeighbours,
            .load = NeighboursModel::load,
            .forewarn = forewarnOfNeighbours};
}

} // namespace claimlens
