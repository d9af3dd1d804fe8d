#include "engine/prepare/words/word_fit.h"

#include "engine/core/parallel.h"
#include "engine/core/random.h"

#include <algorithm>

namespace claimlens {
namespace {

void appendUsedTerms(std::vector<std::uint32_t>& used, std::span<const TermId> terms,
                     const TermPlaces& places) {
    for (const TermId term : terms)
        if (places[term] != unusedTerm)
            used.push_back(places[term]);
}

/// The count that a term needs, so that a model stays small.
RowIndex leastCountKept(Rows counts) {
    constexpr std::ptrdiff_t mostTerms = 100'000;
    std::erase(counts, 0);
    if (std::ssize(counts) <= mostTerms)
        return 1;
    std::ranges::nth_element(counts, counts.begin() + mostTerms, std::greater());
    return counts[mostTerms] + 1;
}

/// TF-IDF vectors of length 1, in a random order, since a file's own may be by outcome.
struct TfIdfRows {
    std::vector<std::uint32_t> terms{};
    std::vector<float> values{};
    std::vector<std::size_t> starts{0};
    Labels labels{};
};

TfIdfRows tfIdfRowsOf(const Corpus& corpus, const WordFit& fit, const Labels& labels, Rows rows) {
    Random(1).shuffle(rows);
    TfIdfRows matrix{.labels = gather(labels, rows)};
    for (const RowIndex row : rows) {
        appendUsedTerms(matrix.terms, corpus.termsIn(corpus.textOf()[row]), fit.places);
        const auto own = std::span(matrix.terms).subspan(matrix.starts.back());
        const double length = fit.weights.lengthOf(own);
        for (const std::uint32_t term : own)
            matrix.values.push_back(static_cast<float>(fit.weights.rarities[term] / length));
        matrix.starts.push_back(matrix.terms.size());
    }
    return matrix;
}

/// The p for which logit(p) = -(margin + stiffness * (p - before)), by Newton's method on the logit.
double settledPull(double margin, double stiffness, double before) {
    constexpr int newtonSteps = 2;
    const auto logistic = [](double logit) { return 1 / (1 + std::exp(-logit)); };
    double logit = -margin;
    double pull = logistic(logit);
    for (int step = 0; step < newtonSteps; ++step) {
        logit -= (logit + margin + stiffness * (pull - before)) / (1 + stiffness * pull * (1 - pull));
        pull = logistic(logit);
    }
    return pull;
}

/// Minimises lossWeight * (the log loss) + (|weights|^2 + bias^2) / 2 by coordinate ascent on the dual, which
/// takes about ten passes where the gradient takes a hundred. Each row pulls the weights towards its own
/// class, and at the optimum its pull is the probability that it is given of the other.
void fitOneClass(const TfIdfRows& matrix, ClassIndex label, std::vector<double>& weights, double& bias,
                 const JobControl& job) {
    constexpr double lossWeight = 2;
    constexpr int mostPasses = 30;
    constexpr double settledMeanChange = 1e-3;
    constexpr std::size_t rowsInRun = 16;
    const std::size_t rowCount = matrix.labels.size();
    const auto members = static_cast<double>(std::ranges::count(matrix.labels, label));
    const double others = static_cast<double>(rowCount) - members;
    if (members == 0 || others == 0)
        return;
    const double priorLogOdds = std::log(members / others);
    std::vector<double> pulls(rowCount);
    const auto settle = [&](std::size_t row) {
        const std::size_t begin = matrix.starts[row];
        const std::size_t end = matrix.starts[row + 1];
        double logOdds = priorLogOdds + bias;
        for (std::size_t entry = begin; entry < end; ++entry)
            logOdds += weights[matrix.terms[entry]] * matrix.values[entry];
        const double side = matrix.labels[row] == label ? 1 : -1;
        // The bias adds 1 to the squared length of a row.
        const double stiffness = lossWeight * (begin == end ? 1 : 2);
        const double change = settledPull(side * logOdds, stiffness, pulls[row]) - pulls[row];
        pulls[row] += change;
        const double step = lossWeight * side * change;
        bias += step;
        for (std::size_t entry = begin; entry < end; ++entry)
            weights[matrix.terms[entry]] += step * matrix.values[entry];
        return std::abs(change);
    };

    // Every pass needs a new order. Runs of rows keep it kind to the cache.
    Rows runs = allRows((rowCount + rowsInRun - 1) / rowsInRun);
    Random random(label);
    for (int pass = 0; pass < mostPasses; ++pass) {
        job.throwIfCancelled();
        random.shuffle(runs);
        double moved = 0;
        for (const std::size_t run : runs)
            for (std::size_t row = run * rowsInRun; row < std::min(rowCount, (run + 1) * rowsInRun); ++row)
                moved += settle(row);
        if (moved < settledMeanChange * std::min(members, others))
            break;
    }
}

} // namespace

WordFit WordFit::of(const Corpus& corpus, const Labels& labels, std::size_t classCount, const Rows& rows,
                    const JobControl& job) {
    const Rows counts = corpus.countCommonTerms(rows);
    const RowIndex leastCount = leastCountKept(counts);
    WordFit fit{TermPlaces(counts.size(), unusedTerm), {}, {}};
    for (TermId term = 0; term < counts.size(); ++term) {
        if (counts[term] < leastCount)
            continue;
        fit.places[term] = static_cast<std::uint32_t>(fit.rowCounts.size());
        fit.rowCounts.push_back(counts[term]);
        fit.weights.rarities.push_back(1 +
                                       std::log(static_cast<double>(rows.size() + 1) / (counts[term] + 1)));
    }
    const std::size_t scoreCount = wordScoreCount(classCount);
    fit.weights.weights.assign(scoreCount, std::vector<double>(fit.rowCounts.size()));
    fit.weights.biases.assign(scoreCount, 0);
    if (fit.rowCounts.empty())
        return fit;
    const TfIdfRows matrix = tfIdfRowsOf(corpus, fit, labels, rows);
    parallelFor(scoreCount, [&](std::size_t score) {
        const auto label = static_cast<ClassIndex>(scoreCount == 1 ? 1 : score);
        fitOneClass(matrix, label, fit.weights.weights[score], fit.weights.biases[score], job);
    });
    return fit;
}

WordModel WordFit::named(const Corpus& corpus, const QStringList& ignored) const {
    QStringList names;
    for (TermId term = 0; term < places.size(); ++term)
        if (places[term] != unusedTerm)
            names << corpus.nameOf(term);
    Rows order = allRows(names.size());
    std::ranges::sort(order, [&](RowIndex one, RowIndex other) { return names.at(one) < names.at(other); });
    WordModel model{
        {}, gather(rowCounts, order), {gather(weights.rarities, order), {}, weights.biases}, ignored};
    for (const RowIndex place : order)
        model.terms << names.at(place);
    for (const std::vector<double>& ofScore : weights.weights)
        model.fit.weights.push_back(gather(ofScore, order));
    return model;
}

WordScores scoreTexts(const Corpus& corpus, const TermPlaces& places, const TermWeights& weights,
                      std::span<const RowIndex> rows) {
    WordScores scores(weights.biases.size(), std::vector<double>(rows.size()));
    std::vector<std::uint32_t> used;
    for (std::size_t place = 0; place < rows.size(); ++place) {
        used.clear();
        appendUsedTerms(used, corpus.termsIn(corpus.textOf()[rows[place]]), places);
        for (std::size_t score = 0; score < scores.size(); ++score)
            scores[score][place] = weights.scoreOf(used, score);
    }
    return scores;
}

} // namespace claimlens
