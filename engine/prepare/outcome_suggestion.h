#pragma once

#include "engine/prepare/outcome.h"

namespace claimlens {

/// The likeliest reading of a column: of two answers, the one that their words or else their rarity settle
/// on; of a few, each as a class; and of an amount, about its top tenth. Where two answers are not settled,
/// none is positive, so that the user is asked.
OutcomeDefinition suggestOutcome(const Column& column);

/// The column that looks most like an outcome, if any does, for the user to confirm.
std::optional<OutcomeDefinition> suggestOutcome(const Table& table);

} // namespace claimlens
