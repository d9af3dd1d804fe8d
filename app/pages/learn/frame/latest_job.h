#pragma once

#include "app/jobs/job_slot.h"

namespace claimlens {

/// Background work for a control that is being dragged. Replacing the job at every move would show nothing
/// until the drag ended, so the running job finishes, and then only the latest request starts.
class LatestJob : public JobSlot {
public:
    template <class Work, class Done>
    void request(Work work, Done done) {
        waiting_ = [this, work, done] {
            start({}, work, [this, done](auto result) {
                startWaiting();
                done(std::move(result));
            });
        };
        if (!isRunning())
            startWaiting();
    }

private:
    void startWaiting() {
        if (const auto next = std::exchange(waiting_, nullptr))
            next();
    }

    std::function<void()> waiting_;
};

} // namespace claimlens
