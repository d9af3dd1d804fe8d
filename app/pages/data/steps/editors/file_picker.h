#pragma once

#include "app/jobs/job_slot.h"
#include "engine/shape/step_file.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QPushButton;

namespace claimlens {

class OpenStudy;

/// Chooses a step's file or sheet, and reads it in the background. A file that cannot be read leaves the one
/// before in its place.
class StepFilePicker : public QWidget {
    Q_OBJECT

public:
    /// Runs on a worker.
    using Reader = std::function<StepFile(const QString& path, const ImportOptions&, const JobControl&)>;

    StepFilePicker(OpenStudy& study, StepFile file, Reader reader);

    /// Without contents until one has been read.
    const StepFile& file() const { return file_; }
    /// What keeps the step from being tried. Empty if nothing does.
    QString lack() const;
    bool hasFailed() const { return !failure_.isEmpty(); }

Q_SIGNALS:
    /// There is another table. `stateChanged` follows.
    void fileChanged();
    void stateChanged();

private:
    void read(const QString& path, const ImportOptions& options);
    void askHowToRead(const QString& path, const ImportOptions& options);
    void showFile();

    OpenStudy& study_;
    StepFile file_;
    Reader reader_;
    QString failure_;
    QLabel* name_;
    QLabel* warning_;
    QComboBox* sheet_;
    QPushButton* choose_;
    QPushButton* otherSheet_;
    QPushButton* options_;
    JobSlot reading_;
};

} // namespace claimlens
