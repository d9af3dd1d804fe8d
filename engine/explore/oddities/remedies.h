#pragma once

#include "engine/explore/oddities/oddities.h"

namespace claimlens {

enum class Remedy : std::uint8_t { DropRows, MakeMissing, MergeSpellings, MakeCategory, LeaveColumnOut };

/// The likeliest first.
std::vector<Remedy> remediesFor(const Oddity& oddity);

/// Adds a step, or changes the column's type or role.
void applyRemedy(StudySettings& settings, const Oddity& oddity, Remedy remedy);

} // namespace claimlens
