#pragma once

#include "engine/present/figure_table.h"
#include "engine/study/baselines.h"
#include "engine/study/breakdown.h"

namespace claimlens {

/// A row a model: cost, saving, AUC, threshold and the main rates.
FigureTable standingsTable(const Comparison& comparison);

/// A row a model: the counts and every rate. With more classes, a row for each model and class.
FigureTable ratesTable(const Comparison& comparison);

/// Each model's saving over each baseline, with intervals if they are given.
FigureTable baselinesTable(const Comparison& comparison, const SizeRanking* sizes,
                           std::span<const SavingIntervals> intervals,
                           std::optional<std::size_t> onlyModel = {});

/// DeLong's test between each pair of models. It has no rows with more than two classes.
FigureTable aucTestsTable(const StudyResults& results, const JobControl& job = {});

FigureTable breakdownTable(const QString& column, std::span<const GroupResult> groups,
                           const Wording& wording);

/// With totals.
FigureTable confusionTable(const QString& title, const ConfusionMatrix& confusion,
                           const QStringList& classNames, const Wording& wording);

} // namespace claimlens
