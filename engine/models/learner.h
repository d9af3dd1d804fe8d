#pragma once

#include "engine/core/job_control.h"
#include "engine/core/settings.h"
#include "engine/models/scores.h"
#include "engine/prepare/training_set.h"

namespace claimlens {

class ArchiveReader;
class ArchiveWriter;

/// A fitted model. Immutable, and safe to share between threads.
class Model {
public:
    virtual ~Model() = default;

    /// Raw scores, before prior correction and calibration. A row scores the same alone as in any batch.
    virtual Scores predict(const Features& features, const JobControl& job) const = 0;
    virtual void save(ArchiveWriter& archive) const = 0;
};

/// How a held-out figure changed with the setting that was tuned.
struct TuningCurve {
    QString parameter; ///< An axis label, such as "Smallest leaf".
    QString measure;   ///< Such as "Out-of-bag AUC".
    std::vector<double> candidates{};
    std::vector<double> results{};
    std::uint32_t chosen = 0; ///< An index into the candidates.

    bool operator==(const TuningCurve&) const = default;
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
    QString summary{};
    /// Sentences that the analyst should see, such as that a sample of rows was used.
    QStringList notes{};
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
    /// A sentence for Setup where training will be slow or sampled at this size; otherwise empty.
    QString (*forewarn)(const Settings&, std::size_t trainingRows, std::size_t scoredRows,
                        const Schema&) = nullptr;
};

} // namespace claimlens
