#pragma once

#include <cstdint>
#include <span>
#include <vector>

// A series is a colour and a line style, by number. It says how a model is drawn, never which model it is:
// two runs of one learner have the same usual series.

namespace claimlens {

/// Series for models that are drawn together, no two alike, given the usual series of each. The first model
/// with a series keeps it. A later one takes a spare: the lowest that belongs to no learner and to no other.
std::vector<std::uint32_t> distinctSeries(std::span<const std::uint32_t> usual);

} // namespace claimlens
