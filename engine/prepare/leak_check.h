#pragma once

#include "engine/prepare/roles.h"

namespace claimlens {

/// From this AUC, a column alone is taken to give the outcome away.
inline constexpr double giveawayAuc = 0.99;

/// How well one column alone ranks the classes of these rows, by five-fold cross-validation.
std::optional<double> aloneAuc(const Column& column, const Labels& labels, std::size_t classCount);

/// Measures each column on the split's studied rows. One that gives the outcome away becomes known only
/// afterwards, unless the user chose its role. Also counts the values of identifiers that are on both sides
/// of the split.
ColumnUses checkForLeaks(ColumnUses uses, const Table& table, const Outcome& outcome, const Split& split,
                         const JobControl& job = {});

/// What the check found about one column, as a sentence; empty if nothing.
QString describeLeak(const QString& name, const ColumnUse& use);

} // namespace claimlens
