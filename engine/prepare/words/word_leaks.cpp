#include "engine/prepare/words/word_leaks.h"

#include "engine/evaluate/auc.h"
#include "engine/prepare/leak_check.h"
#include "engine/prepare/words/folded_text.h"

#include <algorithm>

namespace claimlens {
namespace {

using WordRun = std::vector<WordId>;

/// Words that mark fewer of a class's rows than this are rare signs, which can be honest.
constexpr double leastMarkedShare = 0.1;

/// Whether a term is in `members` rows of a class and next to no others, beyond what chance gives among
/// thousands of terms.
bool marksClass(double members, double strangers, double classSize, double others) {
    constexpr double leastPurity = 0.75;
    constexpr double leastRatio = 40;
    constexpr double leastLogLikelihoodRatio = 12;
    const double rows = members + strangers;
    if (members < leastPurity * rows || members / classSize < leastRatio * strangers / others)
        return false;
    const auto evidence = [&](double count, double size) {
        return count > 0 ? count * std::log(count / rows * (classSize + others) / size) : 0;
    };
    return evidence(members, classSize) + evidence(strangers, others) >= leastLogLikelihoodRatio;
}

struct MarkedClass {
    ClassIndex label = 0;
    /// Of its rows, those with any of the terms.
    double share = 0;
    /// The commonest first.
    std::vector<TermId> terms{};
};

MarkedClass termsMarking(const Corpus& corpus, const Rows& commonCounts, const Labels& labels,
                         ClassIndex label, double leastShareEach) {
    const Rows members = rowsWhere(labels.size(), [&](RowIndex row) { return labels[row] == label; });
    const auto classSize = static_cast<double>(members.size());
    const double others = static_cast<double>(labels.size()) - classSize;
    if (classSize == 0 || others == 0)
        return {};
    Rows counts(corpus.termCount());
    for (const RowIndex row : members)
        for (const TermId term : corpus.termsIn(corpus.textOf()[row]))
            ++counts[term];
    MarkedClass marked{label};
    std::vector<bool> marks(counts.size());
    for (TermId term = 0; term < counts.size(); ++term) {
        marks[term] = commonCounts[term] > 0 && counts[term] >= leastShareEach * classSize &&
                      marksClass(counts[term], commonCounts[term] - counts[term], classSize, others) &&
                      !corpus.wordsOf(term).empty();
        if (marks[term])
            marked.terms.push_back(term);
    }
    std::ranges::stable_sort(marked.terms, std::greater(), [&](TermId term) { return counts[term]; });
    const auto shown = std::ranges::count_if(members, [&](RowIndex row) {
        return std::ranges::any_of(corpus.termsIn(corpus.textOf()[row]),
                                   [&](TermId term) { return marks[term]; });
    });
    marked.share = static_cast<double>(shown) / classSize;
    return marked;
}

/// The classes that have words of their own in many of their rows, the most marked first.
std::vector<MarkedClass> markedClassesIn(const Corpus& corpus, const Labels& labels, const Outcome& outcome) {
    // Many honest words clear a claim, so one that only the usual negatives have must be in many of them.
    constexpr double leastShareOfNegatives = 0.4;
    const Rows commonCounts = corpus.countCommonTerms(allRows(labels.size()));
    const std::vector<std::size_t> sizes = countClasses(labels, outcome.classCount());
    std::vector<MarkedClass> classes;
    for (std::size_t label = 0; label < sizes.size(); ++label) {
        const bool isUsualNegative = outcome.isBinary() && label == 0 && sizes[0] >= sizes[1];
        MarkedClass marked = termsMarking(corpus, commonCounts, labels, static_cast<ClassIndex>(label),
                                          isUsualNegative ? leastShareOfNegatives : 0);
        if (marked.share >= leastMarkedShare)
            classes.push_back(std::move(marked));
    }
    std::ranges::stable_sort(classes, std::greater(), &MarkedClass::share);
    return classes;
}

/// The words that stand before and after a phrase, once for each row that has it.
struct PhraseSetting {
    std::map<WordId, std::size_t> before{};
    std::map<WordId, std::size_t> after{};
    std::size_t rowCount = 0;
};

PhraseSetting settingOfPhrase(const WordRun& phrase, const WordLists& lists, const Rows& texts) {
    PhraseSetting setting;
    for (const RowIndex index : texts) {
        const WordRun& text = lists.texts[index];
        const auto start = std::search(text.begin(), text.end(), phrase.begin(), phrase.end());
        if (start == text.end())
            continue;
        const auto end = start + std::ssize(phrase);
        ++setting.rowCount;
        ++setting.before[start == text.begin() ? pauseId : *(start - 1)];
        ++setting.after[end == text.end() ? pauseId : *end];
    }
    return setting;
}

/// `phrase` with the words that nearly always stand beside it, or nothing if it is rare. Were "referred" and
/// "fraud unit" taken out alone, the "to the" between them would still tell.
WordRun wholePhrase(WordRun phrase, const WordLists& lists) {
    constexpr double nearlyAlways = 0.8;
    Rows texts = lists.textOf;
    std::erase_if(texts, [&](RowIndex index) {
        const WordRun& text = lists.texts[index];
        return std::search(text.begin(), text.end(), phrase.begin(), phrase.end()) == text.end();
    });
    if (texts.size() < fewestClaimsForTerm)
        return {};
    while (true) {
        const PhraseSetting setting = settingOfPhrase(phrase, lists, texts);
        const auto usualAmong = [&](const std::map<WordId, std::size_t>& neighbours) {
            for (const auto& [word, count] : neighbours)
                if (count >= fewestClaimsForTerm &&
                    static_cast<double>(count) >= nearlyAlways * static_cast<double>(setting.rowCount))
                    return word;
            return pauseId;
        };
        if (const WordId next = usualAmong(setting.after); next != pauseId)
            phrase.push_back(next);
        else if (const WordId previous = usualAmong(setting.before); previous != pauseId)
            phrase.insert(phrase.begin(), previous);
        else
            return phrase;
    }
}

struct TellingPhrase {
    QString words;
    ClassIndex label = 0;
    /// About how many of that class's rows have it, as a share.
    double share = 0;
};

/// Takes the phrases around a class's terms out of `lists`, and adds them to `phrases`.
void eraseTellingPhrases(WordLists& lists, std::vector<TellingPhrase>& phrases, const Corpus& corpus,
                         const MarkedClass& marked, const Labels& labels, const JobControl& job) {
    constexpr std::size_t mostEach = 100;
    const std::size_t most = phrases.size() + mostEach;
    const Rows members = rowsWhere(labels.size(), [&](RowIndex row) { return labels[row] == marked.label; });
    const Rows ownTexts = gather(lists.textOf, members);
    for (const TermId term : marked.terms) {
        while (phrases.size() < most) {
            job.throwIfCancelled();
            const WordRun phrase = wholePhrase(corpus.wordsOf(term), lists);
            if (phrase.empty())
                break;
            QStringList words;
            for (const WordId word : phrase)
                words << lists.words.at(word);
            const auto rowCount = static_cast<double>(settingOfPhrase(phrase, lists, ownTexts).rowCount);
            phrases.push_back(
                {words.join(' '), marked.label, rowCount / static_cast<double>(members.size())});
            lists.erase({phrases.back().words});
        }
    }
}

/// Claims are described in many ways. So many words that are always the same come from a procedure.
bool isStockPhrase(const TellingPhrase& phrase) {
    constexpr qsizetype fewestWords = 4;
    return phrase.words.split(' ').size() >= fewestWords && phrase.share >= leastMarkedShare;
}

/// Of the first phrase's class. `mostShare` allows for rows with several phrases.
LeakSign signOfPhrases(const std::vector<TellingPhrase>& phrases, double mostShare) {
    QStringList words;
    double share = 0;
    for (const TellingPhrase& phrase : phrases) {
        if (phrase.label == phrases.front().label) {
            words << phrase.words;
            share += phrase.share;
        }
    }
    return {LeakSign::Kind::SomeWords, phrases.front().label, std::min(share, mostShare), words.join(',')};
}

std::optional<double> aucOfWords(const WordLists& lists, const Labels& labels, std::size_t classCount,
                                 const Folds& folds, const JobControl& job) {
    const WordScores scores = FoldedText(lists, labels, classCount, folds).scores(std::nullopt, job);
    return meanAuc(classCount, [&](ClassIndex label) {
        return areaUnderRoc(scores[scores.size() == 1 ? 0 : label], labels, label);
    });
}

} // namespace

WordCheck checkWords(const Column& column, ColumnUse& use, const Settings& settings, const Outcome& outcome,
                     const Rows& rows, const Rows& groups, const JobControl& job) {
    constexpr std::size_t usualRows = 16'000;
    constexpr std::size_t foldCount = 5;
    // A leak stands out from the other words. Where those tell the classes apart nearly as well, the text
    // simply describes them, as it does a peril.
    constexpr double describingAuc = 0.9;
    constexpr double perfectAuc = 0.998;
    if (!column.isCategory())
        throw DataError(TextNeedsWords{column.name(), column.type()});
    const Rows sampled = sampleOfEachClass(outcome, rows, usualRows / outcome.classCount());
    const Labels labels = gather(outcome.labels, sampled);
    const Folds folds = groups.empty() ? Folds::stratified(labels, foldCount, 1)
                                       : Folds::byGroup(gather(groups, sampled), foldCount, 1);
    WordLists lists = WordLists::of(column, sampled, job);
    const Corpus corpus(lists);
    const std::vector<MarkedClass> classes = markedClassesIn(corpus, labels, outcome);

    WordLists rest = lists;
    std::vector<TellingPhrase> phrases;
    for (const MarkedClass& marked : classes)
        eraseTellingPhrases(rest, phrases, corpus, marked, labels, job);
    use.aloneAuc = aucOfWords(rest, labels, outcome.classCount(), folds, job);
    if (use.aloneAuc >= perfectAuc) {
        use.givesOutcomeAway = true;
        if (!use.wasChosen)
            use.role = Role::Afterwards;
    }
    if (phrases.empty() || use.role != Role::Text)
        return {};
    if (use.aloneAuc >= describingAuc)
        std::erase_if(phrases, std::not_fn(isStockPhrase));

    WordCheck check;
    if (!phrases.empty()) {
        const QString name = "telling words in " + column.name();
        const bool isTrusted = findName(trustedPredictors(settings), name).has_value();
        const double mostShare =
            std::ranges::find(classes, phrases.front().label, &MarkedClass::label)->share;
        check.tellingWords = {name,
                              {.role = isTrusted ? Role::Predictor : Role::Afterwards,
                               .wasChosen = isTrusted,
                               .givesOutcomeAway = true,
                               .sign = signOfPhrases(phrases, mostShare)}};
        if (!isTrusted)
            std::ranges::transform(phrases, std::back_inserter(check.ignored), &TellingPhrase::words);
    }
    lists.erase(check.ignored);
    use.aloneAuc = aucOfWords(lists, labels, outcome.classCount(), folds, job);
    return check;
}

} // namespace claimlens
