#include "engine/present/metric_words.h"

#include "engine/core/text.h"

namespace claimlens {
namespace {

struct MetricWords {
    const char* label;
    /// Completes "Undefined, because ...".
    const char* whyUndefined;
};

MetricWords wordsOfMetric(Metric metric) {
    constexpr auto noPositives = "no {claim} is positive";
    constexpr auto noNegatives = "no {claim} is negative";
    constexpr auto noClaims = "there are no {claims}";
    constexpr std::array<MetricWords, 9> inOrder{{{"Sensitivity", noPositives},
                                                  {"Specificity", noNegatives},
                                                  {"Precision", "no {claim} is flagged"},
                                                  {"Accuracy", noClaims},
                                                  {"F1", "no {claim} is positive or flagged"},
                                                  {"False-positive rate", noNegatives},
                                                  {"False-negative rate", noPositives},
                                                  {"Error rate", noClaims},
                                                  {"Flagged", noClaims}}};
    return inOrder[static_cast<std::size_t>(metric)];
}

QString writtenSum(const std::array<std::uint64_t, 4>& weights, const QStringList& cells) {
    QStringList terms;
    for (int cell = 0; cell < 4; ++cell)
        if (weights[cell] > 0)
            terms << (weights[cell] > 1 ? formatCount(weights[cell]) + " × " : QString()) + cells[cell];
    return terms.size() > 1 ? '(' + terms.join(" + ") + ')' : terms.front();
}

} // namespace

QString labelOf(Metric metric) {
    return wordsOfMetric(metric).label;
}

QString workingOf(Metric metric, const BinaryCounts& counts, const Wording& wording,
                  const DesignEffects& effects) {
    const MetricDefinition& definition = definitionOf(metric);
    const auto ratio = [&](const QStringList& cells) {
        return writtenSum(definition.numerator, cells) + " / " + writtenSum(definition.denominator, cells);
    };
    const QString formula = labelOf(metric) + " = " + ratio({"TP", "FN", "FP", "TN"}) + " = " +
                            ratio({formatCount(counts.tp), formatCount(counts.fn), formatCount(counts.fp),
                                   formatCount(counts.tn)});
    const auto value = valueOf(metric, counts);
    const auto interval = intervalOf(metric, counts, effects);
    if (!value || !interval)
        return formula + "\nUndefined, because " + wording.say(wordsOfMetric(metric).whyUndefined) + '.';
    return QString("%1 = %2\n95% interval: %3 to %4")
        .arg(formula, formatFixed(*value, 4), formatFixed(interval->low, 4), formatFixed(interval->high, 4));
}

QString formatRate(std::optional<double> rate) {
    return rate ? formatPercent(*rate) : "undefined";
}

} // namespace claimlens
