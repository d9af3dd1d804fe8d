#include "engine/core/text.h"
#include "engine/explore/oddities/searches.h"
#include "engine/prepare/yes_no.h"

#include <QRegularExpression>

#include <algorithm>

// Reading has already merged the spellings that differ only in case or spacing. What is left is for the user
// to decide.

namespace claimlens {
namespace {

struct LevelSpelling {
    LevelCode level = 0;
    std::size_t count = 0;
    QString key{};
    /// Without accents, stops, or the marks that join words. Signs stay: A+ is not A-, nor 1.5 15.
    QStringList words{};
    QString letters{};
    std::optional<bool> answer{};
};

LevelSpelling levelSpellingOf(const QString& text, LevelCode level, std::size_t count) {
    static const QRegularExpression dropped(R"(\p{M}|['’]|[.,](?!\d))");
    static const QRegularExpression joining(R"(\s+(?!\d)|(?<!\d)\s+|_|(?<=\p{L})[-/](?=\p{L}))");
    const QString key = levelKey(text);
    const QStringList words =
        key.normalized(QString::NormalizationForm_D).remove(dropped).split(joining, Qt::SkipEmptyParts);
    return {level, count, key, words, words.join(QString()), yesOrNo(text)};
}

/// One letter added, dropped, changed, or swapped with the next. Not the first, which is seldom mistyped and
/// often what tells words apart.
bool differByOneSlip(QStringView one, QStringView other) {
    constexpr qsizetype shortestWord = 5;
    if (one.size() < other.size())
        std::swap(one, other);
    const qsizetype same = std::ranges::mismatch(one, other).in1 - one.begin();
    if (one.size() < shortestWord || same == 0 || same == one.size())
        return false;
    one = one.sliced(same);
    other = other.sliced(same);
    if (one.size() != other.size())
        return one.sliced(1) == other;
    const bool areSwapped =
        one.size() > 1 && one[0] == other[1] && one[1] == other[0] && one.sliced(2) == other.sliced(2);
    return areSwapped || one.sliced(1) == other.sliced(1);
}

bool isSpellingOf(const LevelSpelling& rare, const LevelSpelling& usual) {
    constexpr std::size_t timesRarerThanUsual = 5;
    // Codes that reading kept apart on purpose.
    if (rare.key == usual.key)
        return false;
    if (!rare.letters.isEmpty() && rare.letters == usual.letters)
        return true;
    if (rare.count * timesRarerThanUsual > usual.count || rare.words.size() != usual.words.size())
        return false;
    const auto [one, other] = std::ranges::mismatch(rare.words, usual.words);
    const auto isWord = [](const QString& text) {
        return std::ranges::all_of(text, [](QChar each) { return each.isLetter(); });
    };
    return one != rare.words.end() && std::equal(one + 1, rare.words.end(), other + 1) &&
           differByOneSlip(*one, *other) && isWord(*one) && isWord(*other);
}

} // namespace

std::optional<Oddity> findOtherSpellings(const Column& column) {
    constexpr std::size_t mostLevels = 2000;
    std::vector<std::size_t> counts(column.levels().size());
    for (const LevelCode level : column.codes())
        if (level != missingCode)
            ++counts[level];
    if (counts.size() - std::ranges::count(counts, 0) > mostLevels)
        return std::nullopt;
    std::vector<LevelSpelling> levels;
    for (LevelCode level = 0; level < column.levels().size(); ++level)
        if (counts[level] > 0)
            levels.push_back(levelSpellingOf(column.levels()[level], level, counts[level]));
    std::ranges::sort(levels, [](const LevelSpelling& one, const LevelSpelling& other) {
        return std::tie(other.count, one.key) < std::tie(one.count, other.key);
    });
    const bool areAnswers =
        std::ranges::all_of(levels, [](const LevelSpelling& each) { return each.answer.has_value(); });

    Oddity found{Oddity::Kind::Spellings};
    std::vector<bool> isOdd(counts.size());
    for (auto rare = levels.begin(); rare != levels.end(); ++rare) {
        const auto usual = std::find_if(levels.begin(), rare, [&](const LevelSpelling& each) {
            return !isOdd[each.level] &&
                   (areAnswers ? each.answer == rare->answer : isSpellingOf(*rare, each));
        });
        isOdd[rare->level] = usual != rare;
        if (usual != rare)
            found.spellings[column.levels()[rare->level]] = column.levels()[usual->level];
    }
    if (found.spellings.empty())
        return std::nullopt;
    found.rows = rowsWhere(
        column.size(), [&](RowIndex row) { return !column.isMissing(row) && isOdd[column.codes()[row]]; });
    return found;
}

} // namespace claimlens
