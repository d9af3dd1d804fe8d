#include "engine/prepare/words/prose.h"

#include "engine/prepare/words/word_lists.h"

#include <QRegularExpression>
#include <QSet>

#include <algorithm>

namespace claimlens {
namespace {

/// Up to a few hundred of the column's different texts, or none if it serves well as a category.
QStringList sampleOfVariedTexts(const Column& column, std::span<const RowIndex> rows) {
    constexpr std::size_t fewestTexts = 20;
    constexpr RowIndex rareBelow = 5;
    constexpr double leastRareShare = 0.2;
    constexpr std::size_t mostSampled = 300;
    Rows counts(column.levels().size());
    Rows firsts;
    std::size_t present = 0;
    for (const RowIndex row : rows) {
        if (column.isMissing(row))
            continue;
        ++present;
        if (counts[column.codes()[row]]++ == 0)
            firsts.push_back(row);
    }
    double rare = 0;
    for (const RowIndex count : counts)
        rare += count < rareBelow ? count : 0;
    QStringList texts;
    if (firsts.size() >= fewestTexts && rare >= leastRareShare * static_cast<double>(present))
        for (const RowIndex place : sampleRows(firsts.size(), mostSampled, 1))
            texts << column.text(firsts[place]);
    return texts;
}

/// Small words that join others in the commonest languages, but for those that names and addresses have too,
/// such as "de" and "van".
bool isJoiningWord(const QString& word) {
    static const QStringList listedWords =
        QString("the an to at in on by for from with into and was were is has had not while when after it my "
                "und mit auf ist wurde nicht ein eine durch beim nach une est dans avec pour par au été pas "
                "el con por que una fue een het met niet door op il che per non com não uma foi")
            .split(' ');
    static const QSet<QString> words(listedWords.begin(), listedWords.end());
    return words.contains(word);
}

struct WritingStyle {
    double wordsEach = 0;
    // Shares of the texts.
    double spaced = 0;
    double joined = 0;
    double numbered = 0;
    // Shares of the words.
    double capitalisedWords = 0;
    double smallWords = 0;
};

WritingStyle writingStyleOf(const QStringList& texts) {
    // These scripts put no spaces between words.
    static const QRegularExpression parted(R"(\s|[\p{Han}\p{Hiragana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}])");
    const double each = 1 / static_cast<double>(texts.size());
    WritingStyle style;
    double words = 0;
    for (const QString& text : texts) {
        if (!text.contains(parted))
            continue;
        style.spaced += each;
        bool isJoined = false;
        for (const WordSpan& span : findWords(text)) {
            if (span.word.isEmpty())
                continue;
            ++words;
            isJoined = isJoined || isJoiningWord(span.word);
            const QStringView written = QStringView(text).sliced(span.start, span.length);
            style.capitalisedWords += written.front().isUpper() && written.back().isLower() ? 1 : 0;
            style.smallWords += written.front().isLower() ? 1 : 0;
        }
        style.joined += isJoined ? each : 0;
        style.numbered += std::ranges::any_of(text, [](QChar sign) { return sign.isDigit(); }) ? each : 0;
    }
    style.wordsEach = words * each;
    style.capitalisedWords /= std::max(words, 1.0);
    style.smallWords /= std::max(words, 1.0);
    return style;
}

bool nameHas(const QString& name, const QRegularExpression& words) {
    static const QRegularExpression betweenWords(R"([^\p{L}]+|(?<=\p{Ll})(?=\p{Lu}))");
    return QString(name).replace(betweenWords, " ").toLower().contains(words);
}

} // namespace

bool isProse(const Column& column, std::span<const RowIndex> rows) {
    static const QRegularExpression writing(
        R"(description|narrative|\b(desc|notes?|comments?|remarks?|text|summary|message|memo)\b)");
    static const QRegularExpression naming(R"(name\b|address|\b(addr|street|city|town|employer|company)\b)");
    constexpr double most = 0.7;
    constexpr double half = 0.5;
    constexpr double many = 0.25;
    constexpr double wordsInLabel = 2;
    constexpr double wordsInPhrase = 3;
    constexpr double wordsBeyondName = 6;
    constexpr double wordsBeyondAddress = 12;
    if (!column.isCategory())
        return false;
    const QStringList texts = sampleOfVariedTexts(column, rows);
    if (texts.isEmpty())
        return false;
    const WritingStyle style = writingStyleOf(texts);
    if (style.spaced < half || style.wordsEach < wordsInLabel)
        return false;
    if (nameHas(column.name(), writing))
        return true;
    if (nameHas(column.name(), naming))
        return false;
    if (style.wordsEach >= wordsBeyondAddress)
        return true;
    const bool isLikeAddresses = style.numbered >= most && style.joined < many;
    if (isLikeAddresses || style.capitalisedWords >= most || style.wordsEach < wordsInPhrase)
        return false;
    const bool isInSmallLetters = style.smallWords >= most && style.wordsEach >= wordsInPhrase + 1;
    return style.joined >= many || style.wordsEach >= wordsBeyondName || isInSmallLetters;
}

} // namespace claimlens
