#include "engine/prepare/training_set.h"

#include "engine/core/random.h"
#include "engine/prepare/words/folded_text.h"

namespace claimlens {

TrainingSet::TrainingSet(Table predictors, Labels labels, std::size_t classCount, Folds folds,
                         const TrainingOptions& options, const JobControl& job, const SavedTraining* saved)
    : predictors_(std::move(predictors)), labels_(std::move(labels)), classCount_(classCount),
      folds_(std::move(folds)), options_(options) {
    const Rows rows = allRows(labels_.size());
    readTexts(saved ? saved->wordScores : WordScores(), job);
    if (saved) {
        preparation_ = saved->preparation;
    } else {
        preparation_ =
            Preparation::fit(predictors_, rows, wordScores_, options_.preparation, PreparedFor::AnyRows, job);
        fitWordModels(job);
    }
    whole_ = resample(preparation_.applyWith(wordScores_, predictors_, rows, job), labels_, classCount_,
                      options_.resampling, options_.seed, saved ? &saved->resampledRows : nullptr);
}

void TrainingSet::readTexts(const WordScores& savedScores, const JobControl& job) {
    const auto scoresEach = static_cast<std::ptrdiff_t>(wordScoreCount(classCount_));
    auto nextSaved = savedScores.begin();
    for (const auto& [predictor, ignored] : options_.texts) {
        WordLists lists = WordLists::of(predictors_.column(predictor), allRows(rowCount()), job);
        lists.erase(ignored);
        texts_[predictor] = std::make_shared<const FoldedText>(lists, labels_, classCount_, folds_);
        if (savedScores.empty()) {
            wordScores_[predictor] = texts_[predictor]->scores(std::nullopt, job);
        } else {
            wordScores_[predictor].assign(nextSaved, nextSaved + scoresEach);
            nextSaved += scoresEach;
        }
    }
}

void TrainingSet::fitWordModels(const JobControl& job) {
    for (const auto& [predictor, text] : texts_) {
        PreparedPredictor& fitted = preparation_.predictors_[predictor];
        fitted.words = text->model(options_.texts.at(predictor), job);
        if (fitted.feature < 0 || wordScoreCount(classCount_) == 1)
            continue;
        for (qsizetype label = 0; label < options_.classNames.size(); ++label)
            preparation_.schema_[fitted.feature + label].name =
                QString("%1 (words for %2)").arg(fitted.name, options_.classNames.at(label));
    }
}

WordScores TrainingSet::wordScores() const {
    WordScores all;
    for (const auto& [predictor, scores] : wordScores_)
        all.insert(all.end(), scores.begin(), scores.end());
    return all;
}

Fold TrainingSet::fold(std::size_t index, const JobControl& job) const {
    const Rows fitted = folds_.fitted(index);
    const Rows heldOut = folds_.heldOut(index);
    HeldOutWordScores scores;
    for (const auto& [predictor, text] : texts_)
        scores[predictor] = text->scores(index, job);
    const Preparation preparation =
        Preparation::fit(predictors_, fitted, scores, options_.preparation, PreparedFor::TheSameTable, job);
    return {resample(preparation.applyWith(scores, predictors_, fitted, job), gather(labels_, fitted),
                     classCount_, options_.resampling, Random::derive(options_.seed, index)),
            preparation.applyWith(scores, predictors_, heldOut, job), gather(labels_, heldOut), heldOut};
}

} // namespace claimlens
