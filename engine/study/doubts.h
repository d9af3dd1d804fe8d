#pragma once

#include "engine/core/finding.h"
#include "engine/study/results.h"

namespace claimlens {

/// The split left copies of training rows, or other rows of the same people, among the validation rows.
struct ValidationWasSeen {
    std::size_t relatedCount = 0;
    std::size_t validationCount = 0;
    bool hasCopies = false;
    /// The columns that tie one person's rows together.
    QStringList keys{};
    /// The best model, with its AUC on all the validation rows and on the unrelated ones.
    QString model{};
    double auc = 0;
    std::optional<double> unrelatedAuc{};
};
QString inWords(const ValidationWasSeen& fact, const Wording& wording);

/// As ValidationWasSeen, where it is only so of test rows.
struct TestWasSeen {
    std::size_t relatedCount = 0;
    std::size_t testCount = 0;
    bool hasCopies = false;
    QStringList keys{};
};
QString inWords(const TestWasSeen& fact, const Wording& wording);

struct TooGoodToBeTrue {
    QString model;
    double auc = 0;
    QStringList predictors{};
};
QString inWords(const TooGoodToBeTrue& fact, const Wording& wording);

struct ScoreTooGood {
    QString column;
    double auc = 0;
};
QString inWords(const ScoreTooGood& fact, const Wording& wording);

/// A model does worse where these predictors, which may name people, have values that it has not seen.
struct NeedsKnownValues {
    QString model;
    QStringList predictors{};
    double knownAuc = 0;
    double newAuc = 0;
};
QString inWords(const NeedsKnownValues& fact, const Wording& wording);

/// The user kept as predictors these columns, which the leak check would have left out.
struct LeaksKept {
    QStringList columns;
};
QString inWords(const LeaksKept& fact, const Wording& wording);

/// Why the validation figures may not hold on new rows, gravest first. Quick enough for every redraw.
Findings doubtsAbout(const StudyResults& results);

} // namespace claimlens
