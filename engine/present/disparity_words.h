#pragma once

#include "engine/present/figure_table.h"
#include "engine/study/disparity.h"
#include "engine/study/stand_ins.h"

namespace claimlens {

/// A row a group, with each ratio and its interval.
FigureTable disparityTable(const QString& column, const Disparity& disparity, const Wording& wording);

/// One model's disparity, and what it is called beside the same learner's in other runs.
struct RunDisparity {
    QString label;
    std::uint32_t series = 0;
    double saving = 0;
    Disparity disparity;

    /// For each of these models of the overlay that can decide. `shown` compares the overlay's results.
    static std::vector<RunDisparity> of(const Comparison& shown, const Overlay& overlay,
                                        std::span<const std::size_t> models, const Grouping& grouping);
};

/// With several runs, each group has a row for each.
FigureTable disparityTable(const QString& column, std::span<const RunDisparity> runs, const Wording& wording);
/// What each of several runs saves. Empty for one.
QString describeRunSavings(std::span<const RunDisparity> runs, const Wording& wording);

/// Which ratios differ from 1 beyond chance.
QString describeDisparity(const Disparity& disparity, const Wording& wording);
/// How to read the table, and what it does not show.
QString explainDisparity(const Disparity& disparity, const Wording& wording);

QString describeStandIns(const QString& column, const StandIns& standIns);
FigureTable standInsTable(const QString& column, const StandIns& standIns);

} // namespace claimlens
