#include "engine/explain/telling_words.h"

#include "engine/prepare/words/corpus.h"

#include <algorithm>

namespace claimlens {
namespace {

/// Of two classes, what speaks for one speaks as much against the other.
double termWeightFor(const WordModel& model, std::uint32_t term, ClassIndex label) {
    const bool hasOneScore = model.scoreCount() == 1;
    const double weight = model.fit.rarities[term] * model.fit.weights[hasOneScore ? 0 : label][term];
    return hasOneScore && label == 0 ? -weight : weight;
}

std::vector<TellingWord> wordsForClass(const QString& column, const WordModel& model, ClassIndex label,
                                       std::size_t most) {
    std::vector<TellingWord> found;
    for (std::uint32_t term = 0; term < model.rowCounts.size(); ++term) {
        const QString& words = model.terms[term];
        if (words == stemOf(words))
            continue;
        double weight = termWeightFor(model, term, label);
        if (const auto stem = model.find(stemOf(words)); stem && !words.contains(' '))
            weight += termWeightFor(model, *stem, label);
        if (weight > 0)
            found.push_back({column, words, label, model.rowCounts[term], weight});
    }
    // By weight alone, rare words that happen to lean one way would come first.
    std::ranges::stable_sort(found, std::greater(), [](const TellingWord& word) {
        return word.weight * std::sqrt(static_cast<double>(word.rowCount));
    });
    found.resize(std::min(found.size(), most));
    return found;
}

std::vector<WordMark> marksIn(const QString& text, const WordModel& model, ClassIndex label) {
    std::vector<WordSpan> spans = findWords(text);
    for (const QString& phrase : model.ignored)
        erasePhrase(spans, phrase.split(' '), &WordSpan::word);
    // A term counts once, however often it is written, so its words share its effect.
    std::map<std::uint32_t, Rows> spansOfTerm;
    const auto note = [&](const QString& name, const Rows& places) {
        if (const auto term = model.find(name))
            std::ranges::copy(places, std::back_inserter(spansOfTerm[*term]));
    };
    for (RowIndex place = 0; place < spans.size(); ++place) {
        note(spans[place].word, {place});
        note(stemOf(spans[place].word), {place});
        if (place > 0)
            note(spans[place - 1].word + ' ' + spans[place].word, {place - 1, place});
    }
    std::vector<std::uint32_t> terms;
    terms.reserve(spansOfTerm.size());
    for (const auto& [term, places] : spansOfTerm)
        terms.push_back(term);
    const double length = model.fit.lengthOf(terms);

    std::vector<WordMark> marks;
    marks.reserve(spans.size());
    for (const WordSpan& span : spans)
        marks.push_back({span.start, span.length});
    for (const auto& [term, places] : spansOfTerm)
        for (const RowIndex place : places)
            marks[place].effect +=
                termWeightFor(model, term, label) / length / static_cast<double>(places.size());
    std::erase_if(marks, [](const WordMark& mark) { return mark.effect == 0; });
    return marks;
}

} // namespace

bool readsText(const StudyPlan& plan) {
    return std::ranges::any_of(plan.preparation.predictors(), [](const PreparedPredictor& fitted) {
        return fitted.words && fitted.feature >= 0;
    });
}

std::vector<TellingWord> tellingWords(const StudyPlan& plan, std::size_t mostEach) {
    const Rows labels = plan.outcome.isBinary() ? Rows{1, 0} : allRows(plan.outcome.classCount());
    std::vector<TellingWord> all;
    for (const PreparedPredictor& fitted : plan.preparation.predictors()) {
        if (!fitted.words || fitted.feature < 0)
            continue;
        for (const RowIndex label : labels)
            std::ranges::move(
                wordsForClass(fitted.name, *fitted.words, static_cast<ClassIndex>(label), mostEach),
                std::back_inserter(all));
    }
    return all;
}

std::vector<MarkedText> markedTexts(const StudyPlan& plan, const Table& predictors, ClassIndex label) {
    std::vector<MarkedText> texts;
    for (std::size_t index = 0; index < predictors.columnCount(); ++index) {
        const PreparedPredictor& fitted = plan.preparation.predictors()[index];
        const QString text = predictors.column(index).text(0);
        if (fitted.words && fitted.feature >= 0 && !text.isEmpty())
            texts.push_back({fitted.name, text, marksIn(text, *fitted.words, label)});
    }
    return texts;
}

} // namespace claimlens
