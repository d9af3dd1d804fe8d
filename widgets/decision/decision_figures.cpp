#include "widgets/decision/decision_figures.h"

#include "widgets/charts/chart_drawing.h"
#include "widgets/decision/roc_figure.h"
#include "widgets/models/model_charts.h"

namespace claimlens {

Drawing decisionDrawing(const ChartSpec& spec, const FigureSubject& subject) {
    return spec.id == decisionChartKeys.front() ? rocDrawing(spec, subject) : drawingOf(spec);
}

std::vector<OtherPanel> panelsOf(const FigureSubject& subject) {
    const ComparisonPointer& comparison = subject.comparison;
    const QStringList names{"ROC curves",
                            comparison->wording().say("{Cost|Error rate} against threshold"),
                            "Precision against recall",
                            "Cumulative gain",
                            "Scores by class",
                            "Sensitivity and specificity",
                            "Saving against team size"};
    // Made once, since it remembers its bands.
    const Drawing roc = rocDrawing(decisionChart(DecisionChart::Roc, *comparison, subject.focus), subject);
    std::vector<OtherPanel> panels{{roc.id, names.front(), [roc] { return Drawing(roc); }}};
    for (qsizetype index = 1; index < decisionChartKeys.size(); ++index) {
        const auto chart = static_cast<DecisionChart>(index);
        if (hasChart(chart, *comparison))
            panels.push_back({decisionChartKeys[index], names.value(index, decisionChartKeys[index]),
                              [chart, comparison, focus = subject.focus] {
                                  return drawingOf(decisionChart(chart, *comparison, focus));
                              }});
    }
    panels.push_back(
        {matricesId, "Confusion matrices", [comparison] { return drawingOf(matricesOf(*comparison)); }});
    for (const ModelResultPointer& model : comparison->results().models) {
        if (model->isScoreColumn())
            continue;
        if (model->tuning)
            panels.push_back({"tuning:" + model->name, model->title + ": tuning", [model, comparison] {
                                  return drawingOf(tuningChart(*model, comparison->wording()));
                              }});
        panels.push_back({"reliability:" + model->name, model->title + ": calibration",
                          [model, comparison, positive = static_cast<ClassIndex>(subject.focus.positive)] {
                              return drawingOf(reliabilityChart(*model, comparison->wording(), positive));
                          }});
    }
    return panels;
}

QStringList modelPanelIds(const QStringList& models) {
    QStringList ids;
    for (const QString& model : models)
        ids << "tuning:" + model << "reliability:" + model;
    return ids;
}

} // namespace claimlens
