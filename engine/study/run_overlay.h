#pragma once

#include "engine/study/runs.h"

namespace claimlens {

/// Whether a run's models can stand beside the current run's. They can only if both were judged on the same
/// rows with the same answers.
enum class Pairing : std::uint8_t { Paired, OtherOutcome, OtherRows, ScoresDropped };

QString inWords(Pairing pairing, const Wording& wording);

Pairing pairingOf(const Run& run, const RunHistory& history);

/// What a model is called among those of other runs.
struct ModelOfRun {
    QString title;
    RunNumber run = noRun;
    /// Empty if it would not tell the run from the others.
    QString runName;
};

QString inWords(const ModelOfRun& model, const Wording& wording);

/// The ticked models, as one set of results under the current run's plan.
struct Overlay {
    /// Each has a name, a title and a series of its own.
    StudyResults results{};
    /// Where each came from.
    std::vector<RunModel> sources{};

    std::optional<std::size_t> indexOf(const RunModel& model) const;
};

/// Ticks that cannot be paired are left out. If none is left, it is the current run's models
/// that are named in `atFirst`, or without any names, all of them.
Overlay overlayOf(const RunHistory& history, const QStringList& atFirst = {});

/// This model in every run that has it and can be paired.
std::vector<RunModel> inEveryRun(const QString& model, const RunHistory& history);

} // namespace claimlens
