#pragma once

#include "engine/study/roc_curves.h"
#include "widgets/decision/decision_charts.h"
#include "widgets/export/figure.h"

namespace claimlens {

/// What the figures of a comparison are drawn from.
struct FigureSubject {
    ComparisonPointer comparison;
    /// For each of its models, which may be of several runs.
    std::vector<ModelWithPlan> sources;
    TestLedger ledger;
    ChartFocus focus{};
};

/// A chart of the comparison for export, as `spec` frames it.
Drawing decisionDrawing(const ChartSpec& spec, const FigureSubject& subject);

/// The charts of Decide under their keys, the matrices, and each model's tuning and reliability.
std::vector<OtherPanel> panelsOf(const FigureSubject& subject);
/// The ids of the panels that these models may have for themselves.
QStringList modelPanelIds(const QStringList& models);

} // namespace claimlens
