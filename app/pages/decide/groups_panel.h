#pragma once

#include "app/study/open_study.h"
#include "engine/study/stand_ins.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;

namespace claimlens {

class FigureView;

/// One model's results within the groups of any column: as they are, as ratios, and with what stands in for
/// the column.
class GroupsPanel : public QWidget {
public:
    explicit GroupsPanel(OpenStudy& study);

private:
    /// Stand-ins outlast moves of the slider.
    struct KnownStandIns {
        StudyPlanPointer plan;
        Grouping grouping;
        StandIns found;
    };

    Grouping shownGrouping(const StudyPlan& plan) const;
    void chooseGrouping(const QString& cuts);
    void keepInReport(bool isKept);
    void showControls(const Comparison& comparison, const Grouping& grouping);
    void refresh();
    void offerRunWithout();
    void trainWithout();
    void showBothRuns();

    OpenStudy& study_;
    QComboBox* model_;
    QComboBox* column_;
    QLineEdit* cuts_;
    QComboBox* figures_;
    QCheckBox* kept_;
    FigureView* view_;
    QLabel* summary_;
    QLabel* explanation_;
    QPushButton* without_;
    std::shared_ptr<const KnownStandIns> standIns_;
    /// The model that the run in training is to be set beside.
    std::optional<RunModel> toCompare_;
    bool isBehind_ = false;
    JobSlot job_;
};

} // namespace claimlens
