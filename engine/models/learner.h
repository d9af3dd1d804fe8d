#pragma once

#include "engine/core/settings.h"
#include "engine/models/fit_note.h"
#include "engine/models/model.h"
#include "engine/prepare/training_set.h"

namespace claimlens {

/// How a held-out figure changed with the setting that was tuned.
struct TuningCurve {
    FitNote parameter{}; ///< An axis label, such as "Smallest leaf".
    FitNote measure{};   ///< Such as "Out-of-bag AUC".
    std::vector<double> candidates{};
    std::vector<double> results{};
    std::uint32_t chosen = 0; ///< An index into the candidates.

    static void fields(auto& self, auto& archive) {
        archive("parameter", self.parameter);
        archive("measure", self.measure);
        archive("candidates", self.candidates);
        archive("results", self.results);
        archive("chosen", self.chosen);
    }
};

struct FitRequest {
    const TrainingSet& training;
    const Settings& settings;
    /// When false, a learner may skip held-out scores that its tuning does not need. The model is the same.
    bool wantsHeldOutScores = true;
    JobControl job{};
};

struct Fit {
    std::shared_ptr<const Model> model;
    /// Raw, like the model's own scores.
    HeldOutScores heldOut{};
    std::optional<TuningCurve> tuning{};
    /// A few words on what was fitted, such as "300 trees, leaves of 20 or more".
    FitNote summary{};
    /// Sentences that the analyst should see, such as that a sample of rows was used.
    FitNotes notes{};
    /// Only from fitScorer, under isotonic calibration: the held-out scores with a logistic curve instead.
    Scores smoothHeldOut{};
};

/// A kind of model. To add one, write its folder and list it in learners.cpp.
struct Learner {
    QString name;  ///< On the command line and in files, such as "forest".
    QString title; ///< For people, such as "Forest".
    SettingSpecs settings;
    Fit (*fit)(const FitRequest&);
    /// Reads what Model::save wrote, and refuses whatever would not be safe to predict with.
    std::shared_ptr<const Model> (*load)(const ArchiveReader&, const Schema&, std::size_t classCount);
    /// False where the scores are probabilities as they stand.
    bool needsCalibration = true;
    /// What Setup should say where training will be slow or sampled at this size.
    Findings (*forewarn)(const Settings&, std::size_t trainingRows, std::size_t scoredRows,
                         const Schema&) = nullptr;
    /// Whether it mixes the final probabilities of the learners before it, and so needs no prior correction.
    bool blendsOthers = false;
    /// Another learner's, which this one obeys too.
    SettingSpecs borrowedSettings{};
    /// Throws an Error for settings that these rows rule out, before any model has been trained.
    void (*checkSettings)(const Settings&, const TrainingSet&) = nullptr;

    /// Its own, and then those that it borrows.
    SettingSpecs settingsObeyed() const {
        SettingSpecs all = settings;
        all.insert(all.end(), borrowedSettings.begin(), borrowedSettings.end());
        return all;
    }
};

} // namespace claimlens
