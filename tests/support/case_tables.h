#pragma once

#include "engine/core/random.h"
#include "engine/study/results.h"

#include <functional>

// Synthetic tables with a known fault, or known to have none. The outcome is y = Yes.

namespace claimlens::testing {

/// The columns amount, age, prior, lawyer, region and y. At a `signal` of 1 the best AUC is about 0.72, and
/// at 0 it is a half.
Table honestClaims(std::size_t rows, std::uint64_t seed, double signal = 1);

/// `each` rows for every person, in no order, with the person's own age, premium and outcome, which is
/// random, and an amount for each row. The first column, `key`, names the person.
Table claimsOfPeople(const QString& key, std::size_t people, std::size_t each, std::uint64_t seed);

bool isYes(const Table& table, RowIndex row);
Table onlyColumns(const Table& table, const QStringList& names);

/// Each adds a last column, or replaces the one of that name. An empty text is a gap.
Table withNumbers(const Table& table, const QString& name, const std::function<double(RowIndex)>& valueOf);
Table withTexts(const Table& table, const QString& name, const std::function<QString(RowIndex)>& textOf);

/// As sampleSettings, for these tables.
StudySettings caseSettings(const QStringList& assignments = {}, const QStringList& models = {"logistic"});

} // namespace claimlens::testing
