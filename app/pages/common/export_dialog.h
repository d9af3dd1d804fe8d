#pragma once

#include "app/jobs/job_slot.h"
#include "engine/study/study_data.h"
#include "widgets/export/drawing.h"

#include <QDialog>

class QComboBox;
class QDoubleSpinBox;
class QLabel;
class QLineEdit;
class QSpinBox;

namespace claimlens {

/// Asks for a format, a size and a file, shows a preview, and stays open with the reason if the file cannot
/// be written.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    /// It never replaces a project, or the files that `claims` were read from.
    ExportDialog(Drawing drawing, StudyData claims, QWidget* parent);

Q_SIGNALS:
    void written(const QString& path);

private:
    ExportSize chosenSize() const;
    QString chosenPath() const;
    void showChoices();
    void showPreview();
    void write();

    Drawing drawing_;
    StudyData claims_;
    QComboBox* format_;
    QDoubleSpinBox* width_;
    QDoubleSpinBox* height_;
    QSpinBox* dotsPerInch_;
    QLineEdit* path_;
    QLabel* preview_;
    QLabel* sizeNote_;
    QLabel* problem_;
    QPushButton* confirm_;
    JobSlot writing_;
};

} // namespace claimlens
