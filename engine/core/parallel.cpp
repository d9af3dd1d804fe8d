#include "engine/core/parallel.h"

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>

namespace claimlens {

void parallelFor(std::size_t count, const std::function<void(std::size_t)>& body) {
    // Without its own context, a loop nested in one that threw would return unfinished and in silence.
    tbb::task_group_context context(tbb::task_group_context::isolated);
    // Isolation keeps a waiting thread from starting another outer task, with its scratch memory.
    tbb::this_task_arena::isolate([&] { tbb::parallel_for(std::size_t{0}, count, body, context); });
}

void parallelBlocks(std::size_t count, std::size_t blockSize,
                    const std::function<void(std::size_t, std::size_t)>& body) {
    parallelFor((count + blockSize - 1) / blockSize, [&](std::size_t block) {
        body(block * blockSize, std::min(count, (block + 1) * blockSize));
    });
}

void withThreads(int threads, const std::function<void()>& work) {
    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism,
                                    static_cast<std::size_t>(threads));
    tbb::task_arena(threads).execute(work);
}

} // namespace claimlens
