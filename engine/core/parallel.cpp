#include "engine/core/parallel.h"

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <future>

namespace claimlens {

#ifdef __SANITIZE_THREAD__

// The thread sanitizer cannot see oneTBB's own synchronisation, so under it the same loops run on plain
// threads.
void parallelFor(std::size_t count, const std::function<void(std::size_t)>& body) {
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        for (std::size_t index = next++; index < count; index = next++)
            body(index);
    };
    // The future waits for its thread even if this one throws.
    std::future<void> helper = std::async(count > 1 ? std::launch::async : std::launch::deferred, work);
    work();
    helper.get();
}

void withThreads(int, const std::function<void()>& work) {
    work();
}

#else

void parallelFor(std::size_t count, const std::function<void(std::size_t)>& body) {
    // Without its own context, a loop nested in one that threw would return unfinished and in silence.
    tbb::task_group_context context(tbb::task_group_context::isolated);
    // Isolation keeps a waiting thread from starting another outer task, with its scratch memory.
    tbb::this_task_arena::isolate([&] { tbb::parallel_for(std::size_t{0}, count, body, context); });
}

void withThreads(int threads, const std::function<void()>& work) {
    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism,
                                    static_cast<std::size_t>(threads));
    tbb::task_arena(threads).execute(work);
}

#endif

void parallelBlocks(std::size_t count, std::size_t blockSize,
                    const std::function<void(std::size_t, std::size_t)>& body) {
    parallelFor((count + blockSize - 1) / blockSize, [&](std::size_t block) {
        body(block * blockSize, std::min(count, (block + 1) * blockSize));
    });
}

} // namespace claimlens
