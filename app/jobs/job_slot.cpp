#include "app/jobs/job_slot.h"

#include "app/jobs/pool.h"
#include "engine/core/errors.h"

#include <QThreadPool>

#include <atomic>
#include <deque>
#include <mutex>

namespace claimlens {

struct JobSlot::Run {
    std::stop_source stop;
    /// Held while posting to the slot, so that the slot cannot be destroyed meanwhile.
    std::mutex postLock;
    std::deque<std::function<void()>> posted;
    std::atomic<int> reportedPercent = 0;
};

namespace {

/// The application waits for this pool as it ends.
QThreadPool* workers() {
    // Jobs spread their own loops over the cores. There are many threads so that a short job never queues.
    constexpr int mostJobs = 32;
    QThreadPool* pool = QThreadPool::globalInstance();
    pool->setMaxThreadCount(std::max(mostJobs, pool->maxThreadCount()));
    return pool;
}

QString messageOf(const std::exception& failure, const Wording& wording) {
    if (const auto* error = dynamic_cast<const Error*>(&failure))
        return error->message(wording);
    if (dynamic_cast<const std::bad_alloc*>(&failure))
        return "There is not enough memory for this.";
    return QString::fromUtf8(failure.what());
}

} // namespace

JobSlot::JobSlot(JobMonitor* monitor) : monitor_(monitor) {
    if (monitor)
        monitor->watch(this);
}

JobSlot::~JobSlot() {
    detach();
}

void JobSlot::launch(const QString& title, std::function<std::function<void()>(const Job&)> work) {
    detach();
    const auto run = run_ = std::make_shared<Run>();
    fraction_ = 0;

    Job job;
    job.stop = run->stop.get_token();
    job.post = [this, run](std::function<void()> action) {
        const std::scoped_lock lock(run->postLock);
        if (run->stop.stop_requested())
            return;
        run->posted.push_back(std::move(action));
        QMetaObject::invokeMethod(this, "runPosted", Qt::QueuedConnection);
    };
    job.progress = [this, run, post = job.post](double fraction) {
        const auto percent = static_cast<int>(100 * fraction);
        if (percent <= run->reportedPercent)
            return;
        run->reportedPercent = percent;
        post([this, fraction] {
            fraction_ = std::max(fraction_, fraction);
            Q_EMIT changed();
        });
    };
    startOn(*workers(),
            [this, job, work = std::move(work), wording = monitor_ ? monitor_->wording() : Wording()] {
                std::function<void()> ending;
                try {
                    ending = work(job);
                } catch (const Cancelled&) {
                    return;
                } catch (const std::exception& failure) {
                    ending = [this, message = messageOf(failure, wording)] { Q_EMIT failed(message); };
                }
                job.post([this, ending] {
                    detach();
                    Q_EMIT changed();
                    ending();
                });
            });
    setTitle(title);
}

void JobSlot::runPosted() {
    std::function<void()> action;
    if (run_) {
        const std::scoped_lock lock(run_->postLock);
        if (!run_->posted.empty()) {
            action = std::move(run_->posted.front());
            run_->posted.pop_front();
        }
    }
    if (action)
        action();
}

void JobSlot::detach() {
    if (const auto run = std::exchange(run_, nullptr)) {
        const std::scoped_lock lock(run->postLock);
        run->stop.request_stop();
        run->posted.clear();
    }
}

void JobSlot::cancel() {
    if (!isRunning())
        return;
    detach();
    Q_EMIT changed();
    Q_EMIT cancelled();
}

void JobSlot::setTitle(const QString& title) {
    title_ = title;
    Q_EMIT changed();
}

void JobMonitor::watch(JobSlot* slot) {
    std::erase(watched_, nullptr);
    watched_.emplace_back(slot);
    connect(slot, &JobSlot::changed, this, &JobMonitor::changed);
    connect(slot, &QObject::destroyed, this, &JobMonitor::changed, Qt::QueuedConnection);
}

const JobSlot* JobMonitor::foremost() const {
    const auto found =
        std::ranges::find_if(watched_, [](const JobSlot* slot) { return slot && slot->isRunning(); });
    return found == watched_.end() ? nullptr : found->data();
}

void JobMonitor::cancelAll() {
    for (const QPointer<JobSlot>& slot : std::vector(watched_))
        if (slot)
            slot->cancel();
}

} // namespace claimlens
