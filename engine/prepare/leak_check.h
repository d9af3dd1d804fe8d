#pragma once

#include "engine/prepare/exclusive_values.h"

namespace claimlens {

/// From this AUC, a column alone is taken to give the outcome away.
inline constexpr double giveawayAuc = 0.99;

/// At most `mostEach` of these rows from each class, class by class.
Rows sampleOfEachClass(const Outcome& outcome, const Rows& rows, std::size_t mostEach);

/// How well one column alone ranks the classes of these rows, by five-fold cross-validation.
std::optional<double> aloneAuc(const Column& column, const Labels& labels, std::size_t classCount);

/// Tries each column alone on `rows`. One that gives the outcome away becomes known only afterwards, unless
/// the user chose its role. `groups` is empty, or numbers every row of the table.
ColumnUses checkForLeaks(ColumnUses uses, const Table& table, const Outcome& outcome, const Rows& rows,
                         const Rows& groups, const JobControl& job = {});

/// How many of a column's values are both in training and outside it.
std::size_t countValuesOnBothSides(const Column& column, const Split& split);

} // namespace claimlens
