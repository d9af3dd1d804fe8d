#pragma once

#include "engine/study/results.h"

namespace claimlens {

/// Null unless the result's model is of this kind.
template <class Kind>
const Kind* modelAs(const ModelResult& result) {
    return dynamic_cast<const Kind*>(result.scorer.model.get());
}

} // namespace claimlens
