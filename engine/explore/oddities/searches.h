#pragma once

#include "engine/explore/oddities/oddities.h"

// The searches behind findOddities. Those that take one column give rows as places in it.

namespace claimlens {

std::optional<Oddity> findCopiedRows(const Exploration& exploration, const JobControl& job);
std::vector<Oddity> findDatesOutOfOrder(const Exploration& exploration, const JobControl& job);
std::vector<Oddity> findDrifts(const Exploration& exploration, const JobControl& job);

/// Spikes, impossible values and, with `mayBeCodes`, codes, in a column of numbers or dates.
std::vector<Oddity> findOddValues(const Column& column, bool mayBeCodes);
std::optional<Oddity> findOtherSpellings(const Column& column);

} // namespace claimlens
