#pragma once

#include <cstddef>

namespace claimlens {

/// Puts this thread's next allocations, of `expectedBytes` in all, on large pages, though each alone is too
/// small to ask for one. It is only advice.
void expectAllocations();

inline constexpr std::size_t expectedBytes = 24 << 20;

/// Has the system clear the pages of this room now, on this thread, and not when each is first written.
void fetchPages(void* start, std::size_t bytes);

} // namespace claimlens
