#pragma once

#include "engine/study/comparison.h"

namespace claimlens {

/// The names of the models that are drawn until the user ticks others: the tree, the forest, the neighbours,
/// and the cheapest others, up to four in all. Score columns and the `chosen` model are drawn as well. So the
/// cheapest of all is always among them.
QStringList modelsDrawnAtFirst(const Comparison& comparison, const QString& chosen = {});

} // namespace claimlens
