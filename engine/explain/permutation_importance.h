#pragma once

#include "engine/study/results.h"

namespace claimlens {

/// Of any fitted model: its own held-out measure if it has one, and otherwise from its predictions for the
/// validation rows. A number and its was-missing indicator are shuffled as one.
Importance importanceOf(const StudyPlan& plan, const ModelResult& model, const JobControl& job = {});

} // namespace claimlens
