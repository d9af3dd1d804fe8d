#pragma once

#include "engine/core/memory.h"

#include <hwy/aligned_allocator.h>

#include <new>

namespace claimlens {

template <class Value>
using AlignedArray = hwy::AlignedFreeUniquePtr<Value[]>;

/// Aligned for vectors, and left unwritten. The place just past its end may be named.
template <class Value>
AlignedArray<Value> alignedArray(std::size_t size) {
    AlignedArray<Value> values = hwy::AllocateAligned<Value>(size + 1);
    if (!values)
        throw std::bad_alloc();
    askForLargePages(values.get(), size * sizeof(Value));
    return values;
}

} // namespace claimlens
