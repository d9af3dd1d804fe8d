#pragma once

#include "engine/core/job_control.h"
#include "engine/core/wording.h"

#include <QObject>
#include <QPointer>

#include <memory>

namespace claimlens {

class JobMonitor;

/// What a running job is handed: its JobControl, and a way to send word to the window.
struct Job : JobControl {
    /// Runs a function on the window's thread, unless the job has by then been cancelled or replaced.
    std::function<void(std::function<void()>)> post;
};

/// Runs one background job at a time. Starting another, cancelling, or destroying the slot stops the one
/// before, and nothing more of it ever arrives. Work captures values only, since it can outlive the slot for
/// a moment.
class JobSlot : public QObject {
    Q_OBJECT

public:
    /// With a monitor, the job shows in the status bar, where the user can cancel it.
    explicit JobSlot(JobMonitor* monitor = nullptr);
    ~JobSlot() override;

    /// `work(const Job&)` runs on a worker, then `done` gets its result on the window's thread.
    template <class Work, class Done>
    void start(const QString& title, Work work, Done done) {
        launch(
            title, [work = std::move(work), done = std::move(done)](const Job& job) -> std::function<void()> {
                using Result = std::invoke_result_t<Work, const Job&>;
                if constexpr (std::is_void_v<Result>) {
                    work(job);
                    return done;
                } else {
                    return [done, result = std::make_shared<Result>(work(job))] { done(std::move(*result)); };
                }
            });
    }

    void cancel();
    bool isRunning() const { return run_ != nullptr; }

    const QString& title() const { return title_; }
    void setTitle(const QString& title);
    double fraction() const { return fraction_; }

Q_SIGNALS:
    /// It started, moved on or ended.
    void changed();
    void failed(const QString& message);
    void cancelled();

private:
    struct Run;
    void launch(const QString& title, std::function<std::function<void()>(const Job&)> work);
    Q_INVOKABLE void runPosted();
    void detach();

    std::shared_ptr<Run> run_;
    QString title_;
    double fraction_ = 0;
    const JobMonitor* monitor_;
};

/// The jobs that the user sees and can cancel.
class JobMonitor : public QObject {
    Q_OBJECT

public:
    void watch(JobSlot* slot);
    /// The running job that was watched first; null if none runs.
    const JobSlot* foremost() const;
    void cancelAll();
    /// The words in which the watched jobs' failures are told.
    const Wording& wording() const { return wording_; }
    void setWording(const Wording& wording) { wording_ = wording; }

Q_SIGNALS:
    void changed();

private:
    std::vector<QPointer<JobSlot>> watched_;
    Wording wording_;
};

} // namespace claimlens
