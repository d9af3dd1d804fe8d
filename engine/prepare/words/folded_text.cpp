#include "engine/prepare/words/folded_text.h"

#include "engine/core/parallel.h"

#include <algorithm>

namespace claimlens {
namespace {

constexpr std::size_t mostTextParts = 5;

std::vector<Rows> textPartsOf(const Folds& folds, std::size_t rowCount) {
    if (folds.count() == 0)
        return {allRows(rowCount)};
    std::vector<Rows> parts;
    if (folds.isByTime()) {
        parts.push_back(folds.fitted(0));
        for (std::size_t fold = 0; fold < folds.count(); ++fold)
            parts.push_back(folds.heldOut(fold));
        return parts;
    }
    parts.resize(std::min(folds.count(), mostTextParts));
    for (std::size_t fold = 0; fold < folds.count(); ++fold)
        std::ranges::copy(folds.heldOut(fold), std::back_inserter(parts[fold % mostTextParts]));
    return parts;
}

} // namespace

FoldedText::FoldedText(const WordLists& lists, Labels labels, std::size_t classCount, const Folds& folds)
    : corpus_(lists), labels_(std::move(labels)), classCount_(classCount), isByTime_(folds.isByTime()),
      parts_(textPartsOf(folds, labels_.size())) {}

WordModel FoldedText::model(const QStringList& ignored, const JobControl& job) const {
    return WordFit::of(corpus_, labels_, classCount_, allRows(labels_.size()), job).named(corpus_, ignored);
}

FoldedText::PartSet FoldedText::leftOutFor(std::size_t part, std::optional<std::size_t> fold) const {
    if (isByTime_)
        return ~PartSet{0} << part;
    const PartSet own = PartSet{1} << part;
    return fold ? own | PartSet{1} << (*fold % mostTextParts) : own;
}

std::shared_ptr<const FoldedText::ScoresOfParts> FoldedText::scoresWithout(PartSet leftOut,
                                                                           const JobControl& job) const {
    {
        const std::scoped_lock lock(mutex_);
        if (const auto found = known_.find(leftOut); found != known_.end())
            return found->second;
    }
    // No lock is held meanwhile: a thread that waits in a parallel loop takes up other work, which may ask
    // for this very fit. At worst two threads make the same one.
    const auto isLeftOut = [&](std::size_t part) { return (leftOut >> part & 1U) != 0; };
    Rows fitted;
    for (std::size_t part = 0; part < parts_.size(); ++part)
        if (!isLeftOut(part))
            std::ranges::copy(parts_[part], std::back_inserter(fitted));
    const WordFit fit = WordFit::of(corpus_, labels_, classCount_, fitted, job);
    auto made = std::make_shared<ScoresOfParts>(parts_.size());
    for (std::size_t part = 0; part < parts_.size(); ++part)
        if (isByTime_ ? leftOutFor(part, std::nullopt) == leftOut : isLeftOut(part))
            (*made)[part] = scoreTexts(corpus_, fit.places, fit.weights, parts_[part]);
    const std::scoped_lock lock(mutex_);
    return known_.try_emplace(leftOut, std::move(made)).first->second;
}

WordScores FoldedText::scores(std::optional<std::size_t> fold, const JobControl& job) const {
    WordScores all(wordScoreCount(classCount_), std::vector<double>(labels_.size()));
    parallelFor(parts_.size(), [&](std::size_t part) {
        const auto found = scoresWithout(leftOutFor(part, fold), job);
        for (std::size_t score = 0; score < all.size(); ++score)
            for (std::size_t place = 0; place < parts_[part].size(); ++place)
                all[score][parts_[part][place]] = (*found)[part][score][place];
    });
    return all;
}

} // namespace claimlens
