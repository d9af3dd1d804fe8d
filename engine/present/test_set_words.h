#pragma once

#include "engine/study/test_set.h"

namespace claimlens {

/// Scores the test set, and gives the ledger's entry for it, with the rule as it was worded at the time.
TestLook lookAtTestSet(const Comparison& validation, std::size_t model, const JobControl& job = {});

/// A look's figures in a sentence or two.
QString describeLook(const TestLook& asTaken, const Wording& wording);

/// Such as "2 looks, 3 changes since the first, and 1 reshuffle of the split."
QString caveatOf(const TestLedger& ledger);

/// Such as "3 runs have been tried so far." Empty if the ledger knows of none.
QString describeRunsTried(const TestLedger& ledger);

/// Older projects did not keep the names, so their classes are numbered.
QStringList classNamesOf(const TestLook& look);

/// A look that was taken in money is counted again in errors, where the study now counts those.
TestLook inTermsOf(TestLook look, const Wording& wording);

} // namespace claimlens
