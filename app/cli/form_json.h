#pragma once

#include "engine/study/results.h"

#include <QJsonObject>

namespace claimlens {

/// Adds a scorecard's "points" or a blend's "weights" to its JSON.
void addPointsOrWeights(QJsonObject& json, const ModelResult& model, const StudyPlan& plan);

} // namespace claimlens
