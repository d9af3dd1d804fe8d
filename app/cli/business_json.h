#pragma once

#include "app/cli/analysis.h"

namespace claimlens {

/// Adds the currency, the volume, each model's yearly figures and the ratios by group to an analysis's JSON.
void addBusinessJson(QJsonObject& json, const Analysis& analysis);

} // namespace claimlens
