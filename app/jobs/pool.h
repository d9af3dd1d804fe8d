#pragma once

#include <QThreadPool>

#ifdef __SANITIZE_THREAD__
#include <sanitizer/tsan_interface.h>
#endif

namespace claimlens {

/// QThreadPool::start, in a way that shows the thread sanitizer the hand-over, which happens out of its
/// sight.
inline void startOn(QThreadPool& pool, std::function<void()> task) {
#ifdef __SANITIZE_THREAD__
    auto* handed = new std::function(std::move(task));
    __tsan_release(handed);
    pool.start([handed] {
        __tsan_acquire(handed);
        (*std::unique_ptr<std::function<void()>>(handed))();
    });
#else
    pool.start(std::move(task));
#endif
}

} // namespace claimlens
