#include "engine/prepare/words/word_leaks.h"

#include "engine/evaluate/auc.h"
#include "engine/prepare/leak_check.h"
#include "engine/prepare/words/folded_text.h"

#include <algorithm>

namespace claimlens {
namespace {

using WordRun = std::vector<WordId>;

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

MarkedClass termsMarking(const Corpus& corpus, const Rows& commonCounts, const Labels& labels, ClassIndex label,
                         double leastShareEach) {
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
        return std::ranges::any_of(corpus.termsIn(corpus.textOf()[row]), [&](TermId term) { return marks[term]; });
    });
    marked.share = static_cast<double>(shown) / classSize;
    return marked;
}

/// The classes that have words of their own in many of their rows, the most marked first.
std::vector<MarkedClass> markedClassesIn(const Corpus& corpus, const Labels& labels, const Outcome& outcome) {
    constexpr double leastShare = 0.1;
    // Many honest words clear a claim, so one that only the usual negatives have must be in many of them.
    constexpr double leastShareOfNegatives = 0.4;
    const Rows commonCounts = corpus.countCommonTerms(allRows(labels.size()));
    const std::vector<std::size_t> sizes = countClasses(labels, outcome.classCount());
    std::vector<MarkedClass> classes;
    for (std::size_t label = 0; label < sizes.size(); ++label) {
        const bool isUsualNegative = outcome.isBinary() && label == 0 && sizes[0] >= sizes[1];
        MarkedClass marked = termsMarking(corpus, commonCounts, labels, static_cast<ClassIndex>(label),
                                          isUsualNegative ? leastShareOfNegatives : 0);
        if (marked.share >= leastShare)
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

/// Takes the phrases around these terms out of `lists`, and returns them.
QStringList eraseTellingPhrases(WordLists& lists, const Corpus& corpus, const MarkedClass& marked,
                                const JobControl& job) {
    constexpr qsizetype mostPhrases = 100;
    QStringList phrases;
    for (const TermId term : marked.terms) {
        while (phrases.size() < mostPhrases) {
            job.throwIfCancelled();
            QStringList words;
            for (const WordId word : wholePhrase(corpus.wordsOf(term), lists))
                words << lists.words.at(word);
            if (words.isEmpty())
                break;
            phrases << words.join(' ');
            lists.erase({phrases.last()});
        }
    }
    return phrases;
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
    const WordLists lists = WordLists::of(column, sampled, job);
    const Corpus corpus(lists);
    const std::vector<MarkedClass> classes = markedClassesIn(corpus, labels, outcome);

    WordLists rest = lists;
    QStringList phrases;
    QStringList ofMostMarked;
    for (const MarkedClass& marked : classes) {
        phrases += eraseTellingPhrases(rest, corpus, marked, job);
        if (ofMostMarked.isEmpty())
            ofMostMarked = phrases;
    }
    const std::optional<double> aucOfRest = aucOfWords(rest, labels, outcome.classCount(), folds, job);
    use.aloneAuc = aucOfRest;
    if (aucOfRest >= perfectAuc) {
        use.givesOutcomeAway = true;
        if (!use.wasChosen)
            use.role = Role::Afterwards;
    }
    if (phrases.isEmpty() || use.role != Role::Text)
        return {};

    WordCheck check;
    if (!(aucOfRest >= describingAuc)) {
        const QString name = "telling words in " + column.name();
        const bool isTrusted = findName(trustedPredictors(settings), name).has_value();
        const LeakSign sign{LeakSign::Kind::SomeWords, classes.front().label, classes.front().share,
                            ofMostMarked.join(',')};
        check.tellingWords = {name, {.role = isTrusted ? Role::Predictor : Role::Afterwards,
                                     .wasChosen = isTrusted,
                                     .givesOutcomeAway = true,
                                     .sign = sign}};
        if (!isTrusted) {
            check.ignored = phrases;
            return check;
        }
    }
    use.aloneAuc = aucOfWords(lists, labels, outcome.classCount(), folds, job);
    return check;
}

} // namespace claimlens
