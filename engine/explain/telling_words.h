#pragma once

#include "engine/study/study_plan.h"

// An effect is what some words add to the log-odds that a text gives a class. The models all share that
// score, and each weighs it in its own way.

namespace claimlens {

/// A word, with its stem, or a pair of words.
struct TellingWord {
    QString column;
    QString words;
    ClassIndex label = 1;
    /// How many training rows have it.
    std::size_t rowCount = 0;
    /// Its coefficient, by its rarity. It counts for less in a longer text.
    double weight = 0;
};

bool readsText(const StudyPlan& plan);

/// For each text and class, at most `mostEach` words that speak for the class, by weight times the root of
/// the rows. Of two classes, the positive comes first.
std::vector<TellingWord> tellingWords(const StudyPlan& plan, std::size_t mostEach);

struct WordMark {
    qsizetype start = 0;
    qsizetype length = 0;
    /// With its stem, and half of each pair that it is in.
    double effect = 0;
};

struct MarkedText {
    QString column;
    QString text;
    /// In the order of the text. With the model's bias, their effects add up to the text's score.
    std::vector<WordMark> marks{};
};

/// Each free text of one claim, given as a predictorTable of one row. Gaps are left out.
std::vector<MarkedText> markedTexts(const StudyPlan& plan, const Table& predictors, ClassIndex label);

} // namespace claimlens
