#pragma once

#include "engine/core/settings.h"
#include "engine/prepare/sample.h"

namespace claimlens {

/// How rare classes are brought level with the others in training rows.
enum class Resampling { None, Undersample, Oversample, Weight };

extern const SettingSpec resamplingSetting;

/// `drawn`, if given, is the `origins` of an earlier sample of these rows, and nothing is drawn again.
Sample resample(Features features, Labels labels, std::size_t classCount, Resampling method,
                std::uint64_t seed, const Rows* drawn = nullptr);

} // namespace claimlens
