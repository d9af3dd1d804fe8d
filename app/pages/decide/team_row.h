#pragma once

#include "app/study/open_study.h"
#include "engine/study/team_curve.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;

namespace claimlens {

/// Under the chart of team size: what it says, and the two things that it rests on.
class TeamRow : public QWidget {
public:
    explicit TeamRow(OpenStudy& study);

    void showTeam(const TeamCurve& team, const Comparison& comparison);

private:
    void apply(const std::function<void(DecisionSettings&)>& edit);

    OpenStudy& study_;
    QLineEdit* reviewer_;
    QComboBox* dates_;
    QWidget* datesRow_;
    QLabel* note_;
};

} // namespace claimlens
