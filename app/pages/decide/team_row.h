#pragma once

#include "app/study/open_study.h"
#include "engine/study/team_curve.h"

#include <QWidget>

class QLabel;
class QLineEdit;

namespace claimlens {

/// Under the chart of team size: what it says, and the pace that it rests on.
class TeamRow : public QWidget {
public:
    explicit TeamRow(OpenStudy& study);

    void showTeam(const TeamCurve& team, const Comparison& comparison);

private:
    QLineEdit* reviewer_;
    QLabel* note_;
};

} // namespace claimlens
