#include "engine/prepare/words/word_lists.h"

#include "engine/core/parallel.h"

#include <QHash>
#include <unicode/brkiter.h>
#include <unicode/normalizer2.h>

#include <memory>
#include <stdexcept>

namespace claimlens {
namespace {

void requireIcuSuccess(UErrorCode status) {
    if (U_FAILURE(status))
        throw std::runtime_error(u_errorName(status));
}

/// It shares the text's characters.
icu::UnicodeString icuViewOf(QStringView text) {
    return {static_cast<UBool>(false), text.utf16(), static_cast<std::int32_t>(text.size())};
}

/// Empty for whatever is no word. What has a digit in it is an amount, a date or somebody's number.
QString foldedWord(QStringView piece) {
    const QList<uint> characters = piece.toUcs4();
    if (std::ranges::any_of(characters, [](char32_t each) { return QChar::isDigit(each); }) ||
        std::ranges::none_of(characters, [](char32_t each) { return QChar::isLetter(each); }))
        return {};
    UErrorCode status = U_ZERO_ERROR;
    const icu::Normalizer2* folding = icu::Normalizer2::getNFKCCasefoldInstance(status);
    requireIcuSuccess(status);
    const icu::UnicodeString folded = folding->normalize(icuViewOf(piece), status);
    requireIcuSuccess(status);
    return QStringView(folded.getBuffer(), folded.length()).toString().replace(u'’', u'\'').remove(u' ');
}

class WordBreaker {
public:
    WordBreaker() {
        UErrorCode status = U_ZERO_ERROR;
        breaks_.reset(icu::BreakIterator::createWordInstance(icu::Locale::getRoot(), status));
        requireIcuSuccess(status);
    }

    /// Calls `use` with each piece of the text but its spaces.
    void forEachPiece(QStringView text, const auto& use) {
        const icu::UnicodeString view = icuViewOf(text);
        breaks_->setText(view);
        std::int32_t start = 0;
        for (std::int32_t end = breaks_->next(); end != icu::BreakIterator::DONE; end = breaks_->next()) {
            if (!text[start].isSpace())
                use(text.sliced(start, end - start));
            start = end;
        }
    }

private:
    std::unique_ptr<icu::BreakIterator> breaks_;
};

/// Fills `texts` with places in the list that it returns, where a word stands once for each of its spellings.
QStringList breakUp(std::span<const QStringView> written, std::span<std::vector<WordId>> texts) {
    WordBreaker breaker;
    QStringList words;
    QHash<QStringView, WordId> placeOf;
    std::vector<WordId> places;
    for (std::size_t index = 0; index < written.size(); ++index) {
        places.clear();
        breaker.forEachPiece(written[index], [&](QStringView piece) {
            auto known = placeOf.constFind(piece);
            if (known == placeOf.constEnd()) {
                known = placeOf.insert(piece, static_cast<WordId>(words.size()));
                words << foldedWord(piece);
            }
            places.push_back(*known);
        });
        texts[index] = places;
    }
    return words;
}

} // namespace

std::vector<WordSpan> findWords(const QString& text) {
    std::vector<WordSpan> spans;
    WordBreaker().forEachPiece(text, [&](QStringView piece) {
        spans.push_back({piece.data() - text.data(), piece.size(), foldedWord(piece)});
    });
    return spans;
}

WordLists WordLists::of(const Column& column, std::span<const RowIndex> rows, const JobControl& job) {
    constexpr std::size_t textsAtATime = 4096;
    WordLists lists{{QString()}, {}, {}};
    std::vector<QStringView> written;
    QHash<LevelCode, RowIndex> textOfCode;
    for (const RowIndex row : rows) {
        const LevelCode code = column.codes()[row];
        if (!textOfCode.contains(code)) {
            textOfCode.insert(code, static_cast<RowIndex>(written.size()));
            written.push_back(code == missingCode ? QStringView(u"") : QStringView(column.levels()[code]));
        }
        lists.textOf.push_back(textOfCode.value(code));
    }

    lists.texts.resize(written.size());
    std::vector<QStringList> wordsOfBlock(written.size() / textsAtATime + 1);
    parallelBlocks(written.size(), textsAtATime, [&](std::size_t begin, std::size_t end) {
        job.throwIfCancelled();
        wordsOfBlock[begin / textsAtATime] = breakUp(std::span(written).subspan(begin, end - begin),
                                                     std::span(lists.texts).subspan(begin, end - begin));
    });

    QHash<QString, WordId> idOf{{QString(), pauseId}};
    for (std::size_t block = 0; block < wordsOfBlock.size(); ++block) {
        std::vector<WordId> ids;
        for (const QString& word : std::as_const(wordsOfBlock[block])) {
            if (!idOf.contains(word)) {
                idOf.insert(word, static_cast<WordId>(lists.words.size()));
                lists.words << word;
            }
            ids.push_back(idOf.value(word));
        }
        const std::size_t end = std::min(written.size(), (block + 1) * textsAtATime);
        for (std::size_t text = block * textsAtATime; text < end; ++text)
            for (WordId& word : lists.texts[text])
                word = ids[word];
    }
    return lists;
}

void WordLists::erase(const QStringList& phrases) {
    for (const QString& phrase : phrases) {
        // A word that no text has gets an id that no text has.
        std::vector<WordId> ids;
        for (const QString& word : phrase.split(' '))
            ids.push_back(static_cast<WordId>(words.indexOf(word)));
        for (std::vector<WordId>& text : texts)
            erasePhrase(text, ids);
    }
}

} // namespace claimlens
