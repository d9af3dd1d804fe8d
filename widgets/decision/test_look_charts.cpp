#include "widgets/decision/test_look_charts.h"

#include "engine/core/text.h"
#include "engine/present/test_set_words.h"
#include "engine/present/verdict.h"
#include "widgets/decision/decision_charts.h"

namespace claimlens {

ChartSpec rocChartOf(const TestLook& look, const Wording& wording) {
    ChartSpec spec{"ROC on " + wording.counted(look.confusion.total(), "test"),
                   rateAxis("False-positive rate (1 − specificity)"), rateAxis("Sensitivity")};
    spec.legend = Qt::AlignRight | Qt::AlignBottom;
    spec.isSquare = true;
    spec.guides.push_back(Guide::diagonal("Chance"));
    const bool isBinary = look.classes.size() == 2;
    for (std::size_t positive = 0; positive < look.classes.size(); ++positive) {
        const TestedClass& tested = look.classes[positive];
        if (!tested.auc)
            continue;
        const Ink ink = isBinary ? Ink::ofModel(look.series) : Ink::ofClass(positive);
        spec.series.push_back(
            {.name = (isBinary ? look.modelTitle : tested.name) + ", AUC " + formatAuc(tested.auc),
             .ink = ink,
             .x = tested.falsePositiveRates,
             .y = tested.sensitivities});
        const BinaryCounts counts = look.confusion.counts(positive);
        spec.markers.push_back({.at = {valueOf(Metric::FalsePositiveRate, counts).value_or(0),
                                       valueOf(Metric::Sensitivity, counts).value_or(0)},
                                .ink = ink,
                                .meaning = "Operating point"});
    }
    return spec;
}

MatrixSet matricesOf(const TestLook& look, const Wording& wording) {
    const QStringList names = classNamesOf(look);
    return {names,
            decisionNames(names, wording),
            {{look.modelTitle, Ink::ofModel(look.series), look.confusion,
              formatPercent(look.confusion.accuracy()) + " right, on the test set"}},
            wording,
            MatrixFigures::Totals};
}

} // namespace claimlens
