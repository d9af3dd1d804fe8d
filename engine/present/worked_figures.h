#pragma once

#include "engine/present/figure_table.h"
#include "engine/study/comparison.h"

namespace claimlens {

// The cells of the tables about decisions: each a figure, with the working behind it.

using Figures = std::vector<Figure>;

void addRates(Figures& cells, std::span<const Metric> shown, const BinaryCounts& counts,
              const Wording& wording, const DesignEffects& effects);
QStringList labelsOf(std::span<const Metric> shown);
/// The four counts, and then every rate.
void addCountsAndRates(Figures& cells, const BinaryCounts& counts, const Wording& wording,
                       const DesignEffects& effects);
QStringList countAndRateHeadings();

Figure countFigure(std::uint64_t count);
Figure costFigure(const Assessment& assessment, const LossMatrix& losses, const Wording& wording);
Figure perClaimFigure(const Assessment& assessment, const Wording& wording);
Figure savingFigure(const QString& over, double baseline, double cost, const Wording& wording);
/// The headings of costFigure, perClaimFigure and savingFigure.
QStringList costHeadings(const Wording& wording);

Figure accuracyFigure(const ConfusionMatrix& confusion, const Wording& wording);
Figure aucFigure(const ScoredClaims& claims, std::size_t positive, const Wording& wording);
Figure overallAucFigure(const ScoredClaims& claims, const Wording& wording);
Figure thresholdFigure(const Comparison& comparison, const Standing& standing);

} // namespace claimlens
