#pragma once

#include "engine/models/learner.h"

namespace claimlens {

/// In the order in which they are shown, which also gives each its colour.
const std::vector<Learner>& learners();
/// Its place among them.
std::uint32_t seriesOf(const Learner& learner);

struct UnknownLearner {
    QString name;
    QStringList known;
};
QString inWords(const UnknownLearner& fact, const Wording& wording);

/// Throws UsageError if there is none of this name.
const Learner& learnerNamed(const QString& name);
/// The same for a name in a saved file, which is refused if there is none.
const Learner& savedLearnerNamed(const QString& name);

} // namespace claimlens
