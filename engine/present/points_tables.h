#pragma once

#include "engine/models/forms/points_table.h"
#include "engine/present/figure_table.h"
#include "engine/study/results.h"

namespace claimlens {

/// Null unless the model is a table of points.
const PointsTable* pointsOf(const ModelResult& model);

/// Such as "age", or "age × region" for a pair.
QString titleOfTerm(const PointsTerm& term, const Schema& schema);
/// Each line's condition, such as "over 25, up to 40". A band names at most `mostLevels` of its levels.
QStringList conditionsOf(const PointsTerm& term, const Preparation& preparation, qsizetype mostLevels);
/// Such as "1,204 rows, 12.5%": the training rows of a line, and the share of them that is of this class.
QString describeLineRows(std::span<const std::uint32_t> classRows, ClassIndex label);

/// The whole scorecard, a row for each line.
FigureTable pointsFigures(const PointsTable& table, const StudyPlan& plan, const Wording& wording);
/// One claim's lines, with the largest points first, and then the start. `lines` has one for each term.
FigureTable pointsEarned(const PointsTable& table, std::span<const std::size_t> lines, ClassIndex label,
                         const StudyPlan& plan, const Wording& wording);
QString describeTotal(const PointsTable& table, std::span<const std::size_t> lines, ClassIndex label,
                      const Outcome& outcome);
/// The final probability at some round totals. It has no rows where there are more than two classes.
FigureTable totalsFigures(const ModelResult& model);
/// How to score a claim by hand.
QString describePoints(const ModelResult& model, const Wording& wording);

} // namespace claimlens
