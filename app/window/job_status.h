#pragma once

#include <QWidget>

namespace claimlens {

class JobMonitor;

/// For the status bar: the running job's name, its progress, and Cancel.
QWidget* makeJobStatus(JobMonitor& jobs);

} // namespace claimlens
