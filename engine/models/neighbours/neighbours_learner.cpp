#include "engine/models/neighbours/neighbours_learner.h"

#include "engine/core/parallel.h"
#include "engine/core/random.h"
#include "engine/core/text.h"
#include "engine/evaluate/auc.h"
#include "engine/models/cross_validation.h"
#include "engine/models/neighbours/neighbour_votes.h"

#include <thread>

namespace claimlens {

const SettingSpec neighbourCountSetting{
    .key = "knn.k",
    .label = "Neighbours (k)",
    .help = "How many of the most similar training claims give a claim its score; auto takes the number with "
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

constexpr std::array<std::size_t, 16> triedKs{1,  3,  5,   7,   10,  15,  20,  30,
                                              45, 65, 100, 150, 220, 330, 500, 750};
constexpr std::size_t fewestTuningRows = 10'000;
constexpr std::size_t mostTuningRows = 40'000;

std::size_t rowLimitOf(const Settings& settings) {
    return static_cast<std::size_t>(settings.integer(neighbourRowLimitSetting));
}

/// The rows of a sample that are searched, and their votes.
struct Electorate {
    Rows rows;
    std::shared_ptr<const NeighbourVotes> votes;

    Electorate(const Sample& sample, const Settings& settings, std::uint64_t seed, const JobControl& job)
        : rows(sampleRows(sample.rowCount(), rowLimitOf(settings), Random::derive(seed, 0x4B4E4E))),
          votes(std::make_shared<NeighbourVotes>(
              ReferenceRows::of(sample, rows, job), sample.features.schema,
              VotingRule{settings.choice<NeighbourWeights>(neighbourWeightsSetting), sample.classWeights},
              job)) {}
};

/// Enough rows to hold about a thousand outside the commonest class.
std::size_t tuningRowLimit(const TrainingSet& training) {
    const std::size_t others =
        training.rowCount() - std::ranges::max(countClasses(training.labels(), training.classCount()));
    return std::clamp(1000 * training.rowCount() / (others + 1), fewestTuningRows, mostTuningRows);
}

Rows tuningRows(const TrainingSet& training, const Electorate& whole) {
    return gather(whole.rows, sampleRows(whole.rows.size(), tuningRowLimit(training),
                                         Random::derive(training.seed(), 0x4C4F4F)));
}

std::vector<std::size_t> ksToTry(std::size_t rows) {
    return {triedKs.begin(), std::ranges::upper_bound(triedKs, std::max<std::size_t>(1, rows / 2))};
}

std::vector<HeldOutScores> heldOutVotes(const FitRequest& request, const Electorate& whole,
                                        std::span<const std::size_t> ks) {
    const TrainingSet& training = request.training;
    if (!training.allowsLeaveOneOut()) {
        const auto scoreFold = [&](const Fold& fold, std::size_t, const JobControl& job) {
            return Electorate(fold.training, request.settings, training.seed(), job)
                .votes->score({fold.heldOut, allRows(fold.heldOut.rowCount)}, ks, job);
        };
        return crossValidate(training, scoreFold, {ks.size(), tuningRowLimit(training)}, request.job);
    }
    const Rows rows = tuningRows(training, whole);
    std::vector<HeldOutScores> heldOut;
    for (Scores& scores :
         whole.votes->score({training.whole().features, rows, &training.labels()}, ks, request.job))
        heldOut.push_back({rows, std::move(scores)});
    return heldOut;
}

/// Empty where the held-out rows are of one class.
std::optional<TuningCurve> aucByK(const TrainingSet& training, std::span<const std::size_t> ks,
                                  const std::vector<HeldOutScores>& heldOut) {
    const Labels labels = gather(training.labels(), heldOut.front().rows);
    if (std::ranges::adjacent_find(labels, std::not_equal_to()) == labels.end())
        return std::nullopt;
    TuningCurve curve{"Neighbours (k)",
                      training.allowsLeaveOneOut() ? "Leave-one-out AUC" : "Cross-validated AUC",
                      std::vector<double>(ks.begin(), ks.end()), std::vector<double>(ks.size())};
    parallelFor(ks.size(), [&](std::size_t index) {
        curve.results[index] = meanAuc(heldOut[index].scores, labels).value_or(0.5);
    });
    curve.chosen =
        static_cast<std::uint32_t>(std::ranges::max_element(curve.results) - curve.results.begin());
    return curve;
}

std::optional<std::size_t> fixedK(const TrainingSet& training, const Settings& settings) {
    const std::optional<std::size_t> k = settings.fixedInteger(neighbourCountSetting);
    const auto require = [&](std::size_t rows, const QString& reason) {
        if (k > rows)
            throw DataError(
                QString("The number of neighbours (knn.k) is %1, but %2. Choose a smaller k, or auto.")
                    .arg(formatCount(k.value_or(0)), reason.arg(counted(rows, "row"))));
    };
    require(training.rowCount(), "the training set has only %1");
    require(training.whole().rowCount(), "undersampling leaves the training set only %1");
    require(rowLimitOf(settings), "the search is limited to %1 (knn.max_rows)");
    return k;
}

QString searchSampleSentence(std::size_t searched, std::size_t rows) {
    return QString("Neighbours are sought in a random sample of %1 of the %2 training rows; raise %3 (%4) to "
                   "use more.")
        .arg(formatCount(searched), formatCount(rows), quoted(neighbourRowLimitSetting.label),
             neighbourRowLimitSetting.key);
}

Fit fitNeighbours(const FitRequest& request) {
    const TrainingSet& training = request.training;
    const std::optional<std::size_t> setK = fixedK(training, request.settings);
    const Electorate whole(training.whole(), request.settings, training.seed(), request.job);
    const std::vector<std::size_t> ks = setK ? std::vector{*setK} : ksToTry(whole.rows.size());

    Fit fit;
    if (whole.rows.size() < training.whole().rowCount())
        fit.notes << searchSampleSentence(whole.rows.size(), training.whole().rowCount());
    std::size_t chosen = ks.size() / 2;
    if (!setK || request.wantsHeldOutScores) {
        std::vector<HeldOutScores> heldOut = heldOutVotes(request, whole, ks);
        if (!setK)
            fit.tuning = aucByK(training, ks, heldOut);
        if (fit.tuning)
            chosen = fit.tuning->chosen;
        fit.heldOut = std::move(heldOut[chosen]);
    }
    if (!setK && !fit.tuning)
        fit.notes
            << "There were too few held-out rows of each outcome to tune k, so a middling value was taken.";
    else if (!setK && fit.heldOut.rows.size() < training.rowCount())
        fit.notes << QString("k was tuned on held-out scores of %1 of the %2 training rows.")
                         .arg(formatCount(fit.heldOut.rows.size()), formatCount(training.rowCount()));

    fit.model = std::make_shared<NeighboursModel>(whole.votes, ks[chosen]);
    fit.summary = QString("k = %1 among %2").arg(formatCount(ks[chosen]), counted(whole.rows.size(), "row"));
    if (whole.votes->rule().weights == NeighbourWeights::InverseDistance)
        fit.summary += ", weighted by distance";
    return fit;
}

QString roughDuration(double seconds) {
    if (seconds < 90)
        return counted(static_cast<std::size_t>(std::ceil(seconds / 5)) * 5, "second");
    return seconds < 5400 ? counted(static_cast<std::size_t>(std::round(seconds / 60)), "minute")
                          : counted(static_cast<std::size_t>(std::round(seconds / 3600)), "hour");
}

QString forewarnOfNeighbours(const Settings& settings, std::size_t trainingRows, std::size_t scoredRows,
                             const Schema& schema) {
    const std::size_t searched = std::min(trainingRows, rowLimitOf(settings));
    // Nanoseconds on one core of an ordinary recent processor.
    double perPair = 0.1;
    for (const Feature& feature : schema)
        perPair += feature.isCategory() ? 0.015 : 0.03;
    const double perQuery = perPair * static_cast<double>(searched) +
                            40.0 * settings.fixedInteger(neighbourCountSetting).value_or(triedKs.back() / 2);
    const double seconds = 1e-9 * perQuery *
                           static_cast<double>(scoredRows + std::min(searched, fewestTuningRows)) /
                           std::max(1U, std::thread::hardware_concurrency());

    const QString wait =
        QString("The search for neighbours will take roughly %1.").arg(roughDuration(seconds));
    if (searched < trainingRows)
        return searchSampleSentence(searched, trainingRows) + ' ' + wait;
    return seconds >= 5 ? wait : QString();
}

/// Where several classes are the most probable, a row is as wrong as a choice among them by lot would be.
double errorRate(Scores scores, const Labels& labels, const Sample& whole,
                 std::span<const double> rowWeights) {
    double wrong = 0;
    double total = 0;
    for (std::size_t index = 0; index < labels.size(); ++index) {
        const std::span<double> row = scores.row(index);
        correctPrior(row, whole.priorFactors);
        const double highest = std::ranges::max(row);
        const double right = row[labels[index]] == highest ? 1.0 / std::ranges::count(row, highest) : 0;
        wrong += rowWeights[labels[index]] * (1 - right);
        total += rowWeights[labels[index]];
    }
    return wrong / total;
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

NeighbourErrors neighbourErrorsByK(const TrainingSet& training, const Settings& settings,
                                   const JobControl& job) {
    const Sample& sample = training.whole();
    const Electorate whole(sample, settings, training.seed(), job);
    NeighbourErrors errors{ksToTry(whole.rows.size()), {}, {}};
    if (const auto k = fixedK(training, settings); k && !std::ranges::binary_search(errors.ks, *k))
        errors.ks.insert(std::ranges::lower_bound(errors.ks, *k), *k);

    // Resampled rows are weighted back to the training rows' class shares.
    std::vector<double> rowWeights(sample.classCount());
    std::ranges::transform(sample.priorFactors, sample.classWeights, rowWeights.begin(), std::multiplies());
    const Rows rows = tuningRows(training, whole);
    for (Scores& scores : whole.votes->score({sample.features, rows}, errors.ks, job.part(0, 0.5)))
        errors.training.push_back(
            errorRate(std::move(scores), gather(sample.labels, rows), sample, rowWeights));

    std::ranges::fill(rowWeights, 1);
    for (HeldOutScores& heldOut :
         heldOutVotes({training, settings, true, job.part(0.5, 1)}, whole, errors.ks))
        if (!heldOut.rows.empty())
            errors.heldOut.push_back(errorRate(std::move(heldOut.scores),
                                               gather(training.labels(), heldOut.rows), sample, rowWeights));
    return errors;
}

} // namespace claimlens
