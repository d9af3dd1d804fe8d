#pragma once

#include "engine/decide/decision_settings.h"
#include "engine/study/study_settings.h"

namespace claimlens {

enum class Preset : std::uint8_t {
    Costs,
    /// What a textbook computes: class names as predictions, 0-1 loss, one half, and no calibration.
    Textbook,
};

/// For the command line, in the order of Preset.
inline const QStringList presetKeys{"costs", "textbook"};

Preset presetOf(const DecisionSettings& decision);

/// A preset has a part in what is fitted, and a part in what is decided. Either can be changed afterwards.
void applyPreset(Preset preset, StudySettings& settings);
void applyPreset(Preset preset, DecisionSettings& decision);

} // namespace claimlens
