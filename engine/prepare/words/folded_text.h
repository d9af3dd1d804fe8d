#pragma once

#include "engine/prepare/folds.h"
#include "engine/prepare/words/word_fit.h"

#include <map>
#include <mutex>

// The folds are dealt into at most five parts. A row is scored by a fit that leaves out its own part and,
// within a fold, that fold's part too. So fifteen fits serve any number of folds, and every learner.
// In time order each period is a part, and is scored by a fit to the periods before it.

namespace claimlens {

/// Scores one column of training text so that no row's score has seen its own outcome, nor those of its group
/// or of later rows. Safe to share between threads.
class FoldedText {
public:
    FoldedText(const WordLists& lists, Labels labels, std::size_t classCount, const Folds& folds);

    /// From all the rows, for new ones. `ignored` are the phrases that were erased from the lists.
    WordModel model(const QStringList& ignored, const JobControl& job = {}) const;

    /// For every row. Given a fold, no score that it fits on or holds out has seen the rows that it holds
    /// out. Where that leaves nothing to learn from, as in the first period, the score is 0.
    WordScores scores(std::optional<std::size_t> fold = std::nullopt, const JobControl& job = {}) const;

private:
    /// A bit for each part.
    using PartSet = std::uint64_t;
    /// By part. Empty for those that the fit does not score.
    using ScoresOfParts = std::vector<WordScores>;

    PartSet leftOutFor(std::size_t part, std::optional<std::size_t> fold) const;
    std::shared_ptr<const ScoresOfParts> scoresWithout(PartSet leftOut, const JobControl& job) const;

    Corpus corpus_;
    Labels labels_;
    std::size_t classCount_;
    bool isByTime_;
    std::vector<Rows> parts_;

    mutable std::mutex mutex_;
    mutable std::map<PartSet, std::shared_ptr<const ScoresOfParts>> known_;
};

} // namespace claimlens
