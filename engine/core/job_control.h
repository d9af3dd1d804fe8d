#pragma once

#include "engine/core/errors.h"

#include <functional>
#include <stop_token>

namespace claimlens {

/// How long work learns that it should stop, and tells how far it is. Safe to use from any thread.
struct JobControl {
    std::stop_token stop;
    std::function<void(double fraction)> progress;

    /// Call at least every few hundredths of a second.
    void throwIfCancelled() const {
        if (stop.stop_requested())
            throw Cancelled();
    }

    /// Reports the fraction done, and stops if asked to.
    void advanceTo(double fraction) const {
        throwIfCancelled();
        if (progress)
            progress(fraction);
    }

    /// The control for a step that fills the given part of this job's progress.
    JobControl part(double from, double to) const {
        if (!progress)
            return *this;
        return {stop,
                [whole = progress, from, to](double fraction) { whole(from + (to - from) * fraction); }};
    }

    JobControl withoutProgress() const { return {stop, {}}; }
};

} // namespace claimlens
