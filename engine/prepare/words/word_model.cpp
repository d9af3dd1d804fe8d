#include "engine/prepare/words/word_model.h"

#include "engine/prepare/words/word_fit.h"

#include <algorithm>

namespace claimlens {

double TermWeights::lengthOf(std::span<const std::uint32_t> terms) const {
    double squares = 0;
    for (const std::uint32_t term : terms)
        squares += rarities[term] * rarities[term];
    return std::sqrt(squares);
}

double TermWeights::scoreOf(std::span<const std::uint32_t> terms, std::size_t score) const {
    double sum = 0;
    for (const std::uint32_t term : terms)
        sum += rarities[term] * weights[score][term];
    return biases[score] + (terms.empty() ? 0 : sum / lengthOf(terms));
}

std::optional<std::uint32_t> WordModel::find(const QString& term) const {
    const auto found = std::lower_bound(terms.begin(), terms.end(), term);
    if (found == terms.end() || *found != term)
        return std::nullopt;
    return static_cast<std::uint32_t>(found - terms.begin());
}

WordScores WordModel::scoresOf(const Column& column, std::span<const RowIndex> rows,
                               const JobControl& job) const {
    WordLists lists = WordLists::of(column, rows, job);
    lists.erase(ignored);
    const Corpus corpus(lists);
    TermPlaces places(corpus.termCount());
    for (TermId term = 0; term < places.size(); ++term)
        places[term] = find(corpus.nameOf(term)).value_or(unusedTerm);
    return scoreTexts(corpus, places, fit, allRows(rows.size()));
}

bool WordModel::isSound() const {
    const auto areFinite = [](const std::vector<double>& values) {
        return std::ranges::all_of(values, [](double value) { return std::isfinite(value); });
    };
    const auto fitsTerms = [&](const std::vector<double>& values) {
        return std::ssize(values) == terms.size() && areFinite(values);
    };
    return std::is_sorted(terms.begin(), terms.end()) && std::ssize(rowCounts) == terms.size() &&
           fitsTerms(fit.rarities) &&
           std::ranges::all_of(fit.rarities, [](double each) { return each >= 1; }) && scoreCount() > 0 &&
           areFinite(fit.biases) && fit.weights.size() == scoreCount() &&
           std::ranges::all_of(fit.weights, fitsTerms);
}

} // namespace claimlens
