#pragma once

#include "engine/prepare/words/corpus.h"
#include "engine/prepare/words/word_model.h"

namespace claimlens {

/// For each term of a corpus, its place among some TermWeights.
using TermPlaces = std::vector<std::uint32_t>;
inline constexpr std::uint32_t unusedTerm = std::numeric_limits<std::uint32_t>::max();

/// Terms and weights that were chosen and fitted from some rows of a corpus, and from no others.
struct WordFit {
    TermPlaces places;
    /// By place.
    Rows rowCounts;
    TermWeights weights;

    /// `labels` are those of all the corpus's rows.
    static WordFit of(const Corpus& corpus, const Labels& labels, std::size_t classCount, const Rows& rows,
                      const JobControl& job = {});

    /// With its terms by name, so that it needs no corpus.
    WordModel named(const Corpus& corpus, const QStringList& ignored) const;
};

WordScores scoreTexts(const Corpus& corpus, const TermPlaces& places, const TermWeights& weights,
                      std::span<const RowIndex> rows);

} // namespace claimlens
