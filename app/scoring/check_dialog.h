#pragma once

#include "app/study/open_study.h"

#include <QDialog>

class QComboBox;
class QLabel;

namespace claimlens {

class Banner;
class FigureView;

/// Judges a model on a later file whose outcomes are known.
class CheckDialog : public QDialog {
public:
    CheckDialog(OpenStudy& study, QString path, QWidget* parent);

private:
    void check();

    /// As it was on opening, since a training may end meanwhile.
    Study study_;
    QString path_;
    OnChanges onChanges_ = OnChanges::Refuse;
    QComboBox* model_;
    Banner* problem_;
    QLabel* advice_;
    FigureView* figures_;
    QLabel* notes_;
    JobSlot checking_;
};

} // namespace claimlens
