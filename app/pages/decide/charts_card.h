#pragma once

#include "app/study/open_study.h"
#include "widgets/decision/decision_charts.h"
#include "widgets/kit/panels.h"

class QTabBar;

namespace claimlens {

class ChartView;
class TeamRow;

/// ROC and the charts beside it, one at a time.
class ChartsCard : public Card {
public:
    explicit ChartsCard(OpenStudy& study);

private:
    DecisionChart chosenChart() const;
    ChartFocus chosenFocus() const;
    void showChart();
    void dragThreshold(std::size_t series, std::size_t point);

    OpenStudy& study_;
    QTabBar* tabs_;
    QComboBox* class_;
    QComboBox* model_;
    ChartView* chart_;
    TeamRow* team_;
};

} // namespace claimlens
