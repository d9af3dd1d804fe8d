#pragma once

#include "engine/shape/step.h"
#include "engine/shape/step_effect.h"

namespace claimlens {

/// Such as "Keep rows where Age > 0".
QString describeStep(const Step& step, const Wording& wording);
/// Such as "drops 320 rows". Empty for a step that was not applied.
QString describeEffect(const Step& step, const StepEffect& effect, const Wording& wording);
/// Sentences for each step that was applied: what it is and did, and then any warning.
QStringList describeSteps(const Steps& steps, const Shaping& shaping, const Wording& wording);
/// Such as "Add them up".
QString summaryName(JoinSummary summary);

} // namespace claimlens
