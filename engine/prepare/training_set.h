#pragma once

#include "engine/prepare/folds.h"
#include "engine/prepare/preparation.h"
#include "engine/prepare/resampling.h"

namespace claimlens {

class FoldedText;

/// One cross-validation fold. Preparation and resampling saw only its own training rows, so its schema can
/// differ from the whole set's.
struct Fold {
    Sample training;
    Features heldOut;
    Labels heldOutLabels;
    /// As indexes into the training set, ascending.
    Rows heldOutRows;
};

struct TrainingOptions {
    PreparationOptions preparation{};
    Resampling resampling = Resampling::None;
    std::uint64_t seed = 1;
    /// The predictors that are free text, each with the phrases to take out of it.
    std::map<std::size_t, QStringList> texts{};
    /// To name the scores of free text by, where there is one for each class.
    QStringList classNames{};
};

/// What was fitted and drawn for some training rows when their models were trained.
struct SavedTraining {
    const Preparation& preparation;
    /// As Sample::origins.
    Rows resampledRows;
    /// As TrainingSet::wordScores. If there are none, they are worked out again.
    WordScores wordScores{};
};

/// A copy of the training rows and of nothing else. Everything that is fitted is fitted from one of these, so
/// no validation or test row is within its reach. Safe to share between threads.
class TrainingSet {
public:
    /// Fits the preparation and resamples, unless `saved` has what these very rows were once given.
    TrainingSet(Table predictors, Labels labels, std::size_t classCount, Folds folds,
                const TrainingOptions& options = {}, const JobControl& job = {},
                const SavedTraining* saved = nullptr);

    std::size_t rowCount() const { return labels_.size(); }
    std::size_t classCount() const { return classCount_; }
    /// Before any resampling.
    const Labels& labels() const { return labels_; }
    std::uint64_t seed() const { return options_.seed; }

    const Preparation& preparation() const { return preparation_; }
    /// What the final model is fitted to.
    const Sample& whole() const { return whole_; }

    /// The scores of all free text, predictor by predictor, before any resampling.
    WordScores wordScores() const;

    const Folds& folds() const { return folds_; }
    std::size_t foldCount() const { return folds_.count(); }
    /// Prepared on each call, to keep memory low.
    Fold fold(std::size_t index, const JobControl& job = {}) const;

    /// Whether out-of-bag and leave-one-out scores are honest, in which case `whole()` is the training rows
    /// in order. Under groups, time or resampling they are not, and the folds replace them. Nor are they with
    /// free text, where a row's outcome is in the scores of other rows.
    bool allowsLeaveOneOut() const {
        return folds_.rowsAreIndependent() && options_.resampling == Resampling::None && texts_.empty();
    }

private:
    void fitWordModels(const JobControl& job);
    void readTexts(const WordScores& savedScores, const JobControl& job);

    Table predictors_;
    Labels labels_;
    std::size_t classCount_;
    Folds folds_;
    TrainingOptions options_;
    std::map<std::size_t, std::shared_ptr<const FoldedText>> texts_;
    HeldOutWordScores wordScores_;
    Preparation preparation_;
    Sample whole_;
};

} // namespace claimlens
