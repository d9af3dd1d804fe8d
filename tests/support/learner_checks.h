#pragma once

#include "engine/models/learner.h"

namespace claimlens::testing {

/// Runs `work` once on each vector target that this processor has.
void onEveryVectorTarget(const std::function<void()>& work);

QByteArray savedBytes(const Model& model);

/// Loads many damaged copies of the model. Returns whether each was either refused or gave `sample` scores
/// that are probabilities.
bool survivesDamage(const Learner& learner, const Model& model, const Sample& sample);

/// The notes of a fit or of a coefficient table, as one text.
QString notesOf(const auto& noted) {
    return textsOf(noted.notes, {}).join(' ');
}

/// Whether each row's values lie in [0, 1] and add up to 1.
bool areProbabilities(const Scores& scores);

} // namespace claimlens::testing
