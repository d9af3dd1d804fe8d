#pragma once

#include <cstddef>
#include <functional>

namespace claimlens {

/// Runs `body(0)` to `body(count - 1)` on all cores, in any order, and passes on the first exception.
void parallelFor(std::size_t count, const std::function<void(std::size_t)>& body);

/// Runs `body(begin, end)` over blocks of `blockSize`. The blocks do not depend on the number of threads, so
/// neither do sums that are kept by block.
void parallelBlocks(std::size_t count, std::size_t blockSize,
                    const std::function<void(std::size_t begin, std::size_t end)>& body);

/// Runs `work` with parallel loops limited to `threads`, which may exceed the cores.
void withThreads(int threads, const std::function<void()>& work);

} // namespace claimlens
