#pragma once

#include "engine/core/settings.h"
#include "engine/prepare/sample.h"

namespace claimlens {

/// How rare classes are brought level with the others in training rows.
enum class Resampling { None, Undersample, Oversample, Weight };

extern const SettingSpec resamplingSetting;

Sample resample(Features features, Labels labels, std::size_t classCount, Resampling method,
                std::uint64_t seed);

} // namespace claimlens
