#pragma once

#include "engine/study/results.h"
#include "engine/study/study_data.h"

namespace claimlens {

/// Runs are numbered from 1, in the order of their training.
using RunNumber = std::uint32_t;
inline constexpr RunNumber noRun = 0;

/// What the user says about a run.
struct RunLabel {
    QString name{};
    QString note{};
    /// Nothing of a pinned run is dropped to save memory.
    bool isPinned = false;
    /// It stays out of sight and out of the project file, so that Undo can bring it back.
    bool isDeleted = false;

    bool operator==(const RunLabel&) const = default;
    static void fields(auto& self, auto& archive) {
        archive("name", self.name);
        archive("note", self.note);
        archive("isPinned", self.isPinned);
    }
};

/// How much of a run is still held, from the least to the most.
enum class Kept : std::uint8_t {
    Settings, ///< No results at all.
    Scores,   ///< The plan and the validation scores, but no fitted model.
    Models,   ///< All but the plan's copy of the training rows, which is quickly made again.
    Everything,
};

/// What it takes, beside a plan, to make its copy of the training rows again.
struct TrainingDraws {
    Folds folds;
    Rows resampledRows;
};

/// One training: what it was given, and what came of it.
struct Run {
    RunNumber number = noRun;
    RunLabel label{};
    /// Shared by the runs on one reading of the files.
    std::shared_ptr<const StudyData> data{};
    StudySettings settings{};
    StudyResults results{};
    Kept kept = Kept::Everything;
    /// Set once the plan's copy of the training rows has been dropped.
    std::shared_ptr<const TrainingDraws> draws{};
    /// The memory that its fitted models take, once that has been measured.
    std::optional<std::size_t> fittedBytes{};

    /// Whether its training was stopped before the last model.
    bool isUnfinished() const;
};

/// One model of one run.
struct RunModel {
    RunNumber run = noRun;
    QString model{};

    bool operator==(const RunModel&) const = default;
    static void fields(auto& self, auto& archive) {
        archive("run", self.run);
        archive("model", self.model);
    }
};

/// A study's runs. Copies share the models.
struct RunHistory {
    /// The oldest first.
    std::vector<Run> all{};
    /// The run whose results are the study's, and the one that was before it.
    RunNumber current = noRun;
    RunNumber previous = noRun;
    /// The models that are drawn together. Empty for the usual ones of the current run.
    std::vector<RunModel> ticks{};

    /// Null if there is none.
    const Run* find(RunNumber number) const;
    Run* find(RunNumber number);
    /// Those that are not deleted, the latest first.
    std::vector<const Run*> listed() const;

    /// Adds a run of these results, named for how it differs from the last one in use.
    RunNumber add(const StudyData& data, StudyResults results);
    void makeCurrent(RunNumber number);
};

/// Whether both are one and the same reading of the files.
bool isSameReading(const StudyData& one, const StudyData& other);

} // namespace claimlens
