#include "engine/prepare/words/corpus.h"

#include <QHash>

namespace claimlens {

QString stemOf(const QString& word) {
    constexpr qsizetype stemLength = 4;
    if (word.size() < stemLength || word[stemLength - 1].isHighSurrogate())
        return {};
    return word.left(stemLength) + '-';
}

Corpus::Corpus(const WordLists& lists) : words_(lists.words), textOf_(lists.textOf) {
    // A word's id is also that of its term.
    const auto wordCount = static_cast<WordId>(words_.size());
    for (WordId word = 0; word < wordCount; ++word)
        terms_.push_back({word});
    const auto termFor = [&](auto& known, const auto& key, const TermParts& parts) {
        TermId& term = known[key];
        if (term == pauseId) {
            term = static_cast<TermId>(terms_.size());
            terms_.push_back(parts);
        }
        return term;
    };
    QHash<QString, TermId> stems;
    std::vector<TermId> stemOfWord;
    for (WordId word = 0; word < wordCount; ++word) {
        const QString stem = stemOf(words_.at(word));
        stemOfWord.push_back(stem.isEmpty() ? pauseId : termFor(stems, stem, {word, pauseId, true}));
    }

    QHash<std::uint64_t, TermId> pairs;
    // For each term, how many texts had been begun when it was last met.
    std::vector<std::size_t> lastMet(terms_.size());
    const auto add = [&](TermId term) {
        if (term == lastMet.size())
            lastMet.push_back(0);
        if (term != pauseId && std::exchange(lastMet[term], starts_.size()) != starts_.size())
            entries_.push_back(term);
    };
    for (const std::vector<WordId>& text : lists.texts) {
        WordId previous = pauseId;
        for (const WordId word : text) {
            add(word);
            add(stemOfWord[word]);
            if (previous != pauseId && word != pauseId)
                add(termFor(pairs, std::uint64_t{previous} * wordCount + word, {previous, word}));
            previous = word;
        }
        starts_.push_back(entries_.size());
    }
}

QString Corpus::nameOf(TermId term) const {
    const auto& [first, second, isStem] = terms_[term];
    if (isStem)
        return stemOf(words_[first]);
    return second == pauseId ? words_[first] : words_[first] + ' ' + words_[second];
}

std::vector<WordId> Corpus::wordsOf(TermId term) const {
    const auto& [first, second, isStem] = terms_[term];
    if (isStem)
        return {};
    return second == pauseId ? std::vector{first} : std::vector{first, second};
}

Rows Corpus::countCommonTerms(std::span<const RowIndex> rows) const {
    // One text in a few rows may be one claim, copied. In this many it is a stock phrase.
    constexpr RowIndex fewestForOneText = 20;
    Rows copies(textCount());
    for (const RowIndex row : rows)
        ++copies[textOf_[row]];
    Rows counts(termCount());
    std::vector<bool> isInSeveral(termCount());
    for (std::size_t text = 0; text < textCount(); ++text) {
        if (copies[text] == 0)
            continue;
        for (const TermId term : termsIn(text)) {
            isInSeveral[term] = counts[term] > 0;
            counts[term] += copies[text];
        }
    }
    for (TermId term = 0; term < counts.size(); ++term)
        if (counts[term] < (isInSeveral[term] ? fewestClaimsForTerm : fewestForOneText))
            counts[term] = 0;
    return counts;
}

} // namespace claimlens
