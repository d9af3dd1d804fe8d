#pragma once

#include "engine/core/job_control.h"
#include "engine/table/column.h"

#include <algorithm>
#include <functional>

namespace claimlens {

/// A word of a text, or a pause: punctuation or a number, which no pair of words reaches across.
struct WordSpan {
    qsizetype start = 0;
    qsizetype length = 0;
    /// With case and Unicode form folded away. Empty for a pause.
    QString word{};
};

std::vector<WordSpan> findWords(const QString& text);

using WordId = std::uint32_t;
inline constexpr WordId pauseId = 0;

/// The texts of some rows as lists of words. A text that repeats is broken up once.
struct WordLists {
    /// By WordId.
    QStringList words;
    std::vector<std::vector<WordId>> texts;
    /// For each of the rows, its place in `texts`. A gap is a text of no words.
    Rows textOf;

    static WordLists of(const Column& column, std::span<const RowIndex> rows, const JobControl& job = {});

    /// As if these phrases, of folded words and single spaces, had never been written.
    void erase(const QStringList& phrases);
};

/// Takes every occurrence of a phrase, which is not empty, out of a text.
template <class Text, class Phrase, class WordOf = std::identity>
void erasePhrase(Text& text, const Phrase& phrase, WordOf wordOf = {}) {
    for (auto from = text.begin(); from != text.end();) {
        from = std::search(
            from, text.end(), phrase.begin(), phrase.end(),
            [&](const auto& item, const auto& word) { return std::invoke(wordOf, item) == word; });
        if (from != text.end())
            from = text.erase(from, from + std::ssize(phrase));
    }
}

} // namespace claimlens
