#include "app/window/job_status.h"

#include "app/jobs/job_slot.h"
#include "widgets/kit/controls.h"

#include <QProgressBar>

namespace claimlens {

QWidget* makeJobStatus(JobMonitor& jobs) {
    QLabel* title = named(makeLabel({}, Tone::Muted), "Running job");
    auto* progress = named(new QProgressBar, "Progress");
    progress->setTextVisible(false);
    progress->setFixedWidth(180);
    QPushButton* cancel = named(makeButton("Cancel", ButtonKind::Link), "Cancel the job");
    cancel->setShortcut(Qt::Key_Escape);
    QWidget* status = widgetOf(makeRow({title, progress, cancel}));
    QSizePolicy policy = status->sizePolicy();
    policy.setRetainSizeWhenHidden(true);
    status->setSizePolicy(policy);
    status->hide();

    QObject::connect(cancel, &QPushButton::clicked, &jobs, &JobMonitor::cancelAll);
    QObject::connect(&jobs, &JobMonitor::changed, status, [=, &jobs] {
        const JobSlot* job = jobs.foremost();
        status->setVisible(job != nullptr);
        if (job) {
            title->setText(job->title() + "…");
            progress->setValue(qRound(100 * job->fraction()));
        }
    });
    return status;
}

} // namespace claimlens
