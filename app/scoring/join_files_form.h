#pragma once

#include "engine/shape/step.h"

class QFormLayout;
class QLineEdit;

namespace claimlens {

/// Adds a row to `fields` for each table that the steps join, where a newer file can be named in its place.
/// Gives back their fields, in the order of ScoringRequest::joinFiles.
std::vector<QLineEdit*> addJoinFileFields(QFormLayout& fields, const Steps& steps);

} // namespace claimlens
