#pragma once

#include "engine/study/results.h"

namespace claimlens {

/// Null unless the result's model has this form.
template <class Form>
const Form* formOf(const ModelResult& result) {
    return formOf<Form>(result.scorer.model.get());
}

} // namespace claimlens
