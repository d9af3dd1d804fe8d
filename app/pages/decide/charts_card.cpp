#include "app/pages/decide/charts_card.h"

#include "app/figures/study_figures.h"
#include "app/pages/common/export_button.h"
#include "app/pages/common/page.h"
#include "app/pages/decide/team_row.h"
#include "widgets/charts/chart_view.h"
#include "widgets/decision/team_chart.h"

#include <QTabBar>

namespace claimlens {

ChartsCard::ChartsCard(OpenStudy& study)
    : study_(study), tabs_(named(new QTabBar, "Charts")), class_(makeCombo("Class against the rest")),
      model_(makeCombo("Model whose scores are shown")), chart_(new ChartView("Decision chart")),
      team_(new TeamRow(study)) {
    for (const char* title : {"ROC", "Cost", "Precision", "Gain", "Scores", "Cut-off", "Team"})
        tabs_->addTab(title);
    tabs_->setExpanding(false);
    auto* exportButton = new ExportButton(
        "Export the chart",
        [this] { return decisionDrawing(chart_->visibleSpec(), figureSubjectOf(study_, chosenFocus())); },
        [this] { return chosenFocus(); });
    tabs_->setTabToolTip(static_cast<int>(DecisionChart::Rates),
                         "Sensitivity and specificity against the threshold");
    followWording(study, this, [this](const Wording& wording) {
        const int costTab = static_cast<int>(DecisionChart::Cost);
        tabs_->setTabText(costTab, wording.say("{Cost|Error}"));
        tabs_->setTabToolTip(costTab,
                             wording.say("{Cost|Error rate} against the threshold. A hollow marker is at the "
                                         "threshold that did best in training: click it to use that one."));
    });
    body()->setContentsMargins(8, 4, 8, 6);
    body()->setSpacing(4);
    body()->addLayout(makeRow({tabs_, Stretch(), exportButton}));
    body()->addLayout(makeRow({{class_, 1}, {model_, 1}}));
    body()->addWidget(chart_, 1);
    body()->addWidget(team_);

    connect(tabs_, &QTabBar::currentChanged, this, &ChartsCard::showChart);
    // Another study starts at its ROC curves, once it has any.
    connect(&study, &OpenStudy::replaced, this, [this] {
        const QSignalBlocker quiet(tabs_);
        tabs_->setCurrentIndex(static_cast<int>(DecisionChart::Roc));
    });
    connect(class_, &QComboBox::activated, this, &ChartsCard::showChart);
    connect(model_, &QComboBox::activated, this, &ChartsCard::showChart);
    connect(chart_, &ChartView::markerClicked, this, [this](std::size_t marker) {
        if (chart_->spec().markers[marker].isHollow)
            study_.editDecision(
                [](DecisionSettings& decision) { decision.origin = ThresholdOrigin::TrainingMinimum; });
    });
    connect(chart_, &ChartView::markerDragged, this, &ChartsCard::dragThreshold);
    connect(chart_, &ChartView::dragFinished, &study, &OpenStudy::endDrag);
    (new WhenVisible(this, [this] { showChart(); }))->on(study, &OpenStudy::comparisonChanged);
}

DecisionChart ChartsCard::chosenChart() const {
    return static_cast<DecisionChart>(tabs_->currentIndex());
}

ChartFocus ChartsCard::chosenFocus() const {
    return {static_cast<std::size_t>(study_.shownComparison()->isBinary() ? 1 : class_->currentIndex()),
            static_cast<std::size_t>(model_->currentIndex())};
}

void ChartsCard::showChart() {
    if (!study_.shownComparison())
        return;
    const Comparison& comparison = *study_.shownComparison();
    const QSignalBlocker quiet(tabs_);
    const int costTab = static_cast<int>(DecisionChart::Cost);
    if (tabs_->isTabEnabled(costTab) != comparison.isBinary())
        tabs_->setTabEnabled(costTab, comparison.isBinary());
    const int teamTab = static_cast<int>(DecisionChart::Team);
    if (const bool hasTeam = hasChart(DecisionChart::Team, comparison);
        tabs_->isTabVisible(teamTab) != hasTeam) {
        if (chosenChart() == DecisionChart::Team)
            tabs_->setCurrentIndex(0);
        tabs_->setTabVisible(teamTab, hasTeam);
    }
    QStringList classes = comparison.plan().outcome.classNames;
    for (QString& name : classes)
        name += " against the rest";
    keepChoice(class_, classes);
    keepChoice(model_, titlesOf(study_.overlay().results), comparison.cheapest().value_or(0));
    class_->setVisible(!comparison.isBinary());
    const bool isTeam = chosenChart() == DecisionChart::Team;
    model_->setVisible(isTeam || chosenChart() == DecisionChart::Scores ||
                       chosenChart() == DecisionChart::Rates);
    team_->setVisible(isTeam);
    if (!isTeam) {
        chart_->showChart(decisionChart(chosenChart(), comparison, chosenFocus()));
        return;
    }
    const TeamCurve team(comparison, chosenFocus().model);
    chart_->showChart(teamChart(team, comparison, chosenFocus().model));
    team_->showTeam(team, comparison);
}

void ChartsCard::dragThreshold(std::size_t series, std::size_t point) {
    const Series& track = chart_->spec().series[series];
    const double threshold = track.details.empty() ? track.x[point] : track.details[point];
    const auto setByHand = [&](DecisionSettings& decision) {
        decision.origin = ThresholdOrigin::Hand;
        decision.handThreshold = threshold;
    };
    study_.editDecision(setByHand, OpenStudy::Gesture::Drag);
}

} // namespace claimlens
