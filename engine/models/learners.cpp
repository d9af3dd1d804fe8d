#include "engine/models/learners.h"

#include "engine/core/archive.h"
#include "engine/models/blend/blend_learner.h"
#include "engine/models/boosting/boost_learner.h"
#include "engine/models/forest/forest_learner.h"
#include "engine/models/neighbours/neighbours_learner.h"
#include "engine/models/regression/regression_learner.h"
#include "engine/models/scorecard/scorecard_learner.h"
#include "engine/models/tree/tree_learner.h"

namespace claimlens {

const std::vector<Learner>& learners() {
    static const std::vector<Learner> all{
        treeLearner(),  forestLearner(),    neighboursLearner(), regressionLearner(),
        boostLearner(), scorecardLearner(), blendLearner(),
    };
    return all;
}

std::uint32_t seriesOf(const Learner& learner) {
    return static_cast<std::uint32_t>(&learner - learners().data());
}

const Learner& learnerNamed(const QString& name) {
    QStringList names;
    for (const Learner& learner : learners()) {
        if (learner.name == name.trimmed().toLower())
            return learner;
        names << learner.name;
    }
    throw UsageError(UnknownLearner{name, names});
}

const Learner& savedLearnerNamed(const QString& name) {
    const auto found = std::ranges::find(learners(), name, &Learner::name);
    if (found == learners().end())
        ArchiveReader::refuseUnknown(name);
    return *found;
}

} // namespace claimlens
