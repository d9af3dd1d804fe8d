#pragma once

#include "engine/models/trees/binned_tree.h"

#include <functional>
#include <limits>

namespace claimlens {

struct Arrival {
    RowIndex row;
    std::uint32_t leaf;
};

/// Told where some rows end in one tree. Calls may run at once, but never two for the same row.
using LeafVisitor = std::function<void(std::size_t tree, std::span<const Arrival>)>;

struct TreeRange {
    std::size_t begin = 0;
    std::size_t end = std::numeric_limits<std::size_t>::max();
};

/// The rows to send down a tree: a bit for each, 64 to a word.
using RowChooser = std::function<std::span<const std::uint64_t>(std::size_t tree)>;

/// Sends each row down every tree or, given `choose`, down those that it is chosen for.
void routeRows(const BinnedTrees& trees, const BinnedRows& rows, const RowChooser& choose,
               const LeafVisitor& visit, const JobControl& job, TreeRange range = {});

} // namespace claimlens
