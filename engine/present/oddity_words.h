#pragma once

#include "engine/explore/oddities/remedies.h"
#include "engine/present/figure_table.h"

namespace claimlens {

/// A few words for a list, such as "Spike at 0".
QString oddityTitle(const Oddity& oddity);
FigureTable odditiesTable(const std::vector<Oddity>& oddities);
/// For a button.
QString remedyName(const Oddity& oddity, Remedy remedy);

} // namespace claimlens
