#pragma once

#include "engine/prepare/words/word_lists.h"

// A term is a word ("leaking"), a pair of neighbours ("leaking roof"), or a stem ("leak-"). A stem is a
// word's first letters. It joins the word's endings and many of its misspellings, in any language.

namespace claimlens {

using TermId = std::uint32_t;

/// Empty for a word that is too short to have one.
QString stemOf(const QString& word);

/// The terms in the texts of some rows.
class Corpus {
public:
    explicit Corpus(const WordLists& lists);

    std::size_t termCount() const { return terms_.size(); }
    QString nameOf(TermId term) const;
    /// One word, or two. None for a stem.
    std::vector<WordId> wordsOf(TermId term) const;

    std::size_t textCount() const { return starts_.size() - 1; }
    const Rows& textOf() const { return textOf_; }
    /// Each once, in the order of the text.
    std::span<const TermId> termsIn(std::size_t text) const {
        return std::span(entries_).subspan(starts_[text], starts_[text + 1] - starts_[text]);
    }

    /// For each term, how many of these rows have it, or 0 where they are so few that it could point to one
    /// claim. Whatever is fitted or shown starts from these counts.
    Rows countCommonTerms(std::span<const RowIndex> rows) const;

private:
    struct TermParts {
        WordId first = pauseId;
        WordId second = pauseId;
        bool isStem = false;
    };

    QStringList words_;
    std::vector<TermParts> terms_;
    Rows textOf_;
    std::vector<TermId> entries_;
    std::vector<std::size_t> starts_{0};
};

inline constexpr RowIndex fewestClaimsForTerm = 5;

} // namespace claimlens
