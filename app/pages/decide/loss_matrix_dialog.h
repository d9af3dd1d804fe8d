#pragma once

#include "app/study/open_study.h"

#include <QDialog>

class QLabel;
class QLineEdit;

namespace claimlens {

/// Edits every cell of the loss matrix. Each good change applies at once. It deletes itself on closing.
class LossMatrixDialog : public QDialog {
    Q_OBJECT

public:
    LossMatrixDialog(OpenStudy& study, QWidget* parent);

private:
    /// Returns whether the matrix as typed was taken.
    bool apply();

    OpenStudy& study_;
    std::size_t classCount_;
    std::vector<QLineEdit*> cells_;
    QLabel* problem_;
};

} // namespace claimlens
