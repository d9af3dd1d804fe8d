#include "engine/models/learners.h"

#include "engine/models/boosting/boost_learner.h"
#include "engine/models/forest/forest_learner.h"
#include "engine/models/neighbours/neighbours_learner.h"
#include "engine/models/regression/regression_learner.h"
#include "engine/models/tree/tree_learner.h"

namespace claimlens {

const std::vector<Learner>& learners() {
    static const std::vector<Learner> all{
        treeLearner(), forestLearner(), neighboursLearner(), regressionLearner(), boostLearner(),
    };
    return all;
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

} // namespace claimlens
