#pragma once

#include <memory>
#include <vector>

// Touching a fresh page costs as much as most passes over it. Where the system has no such controls, these
// change nothing.

namespace claimlens {

/// Makes the allocator keep some freed memory for the next stage, and not hand it back at once.
void keepFreedMemory();

/// Hands all freed memory back to the system. It can take a tenth of a second.
void returnFreedMemory();

void askForLargePages(void* start, std::size_t bytes);

/// Has the system clear the pages of this room now, on this thread, and not when each is first written.
void fetchPages(void* start, std::size_t bytes);

/// Reserves room that will be filled soon.
template <class Value>
void reserveLarge(std::vector<Value>& values, std::size_t count) {
    if (count <= values.capacity())
        return;
    values.reserve(count);
    if constexpr (!std::is_same_v<Value, bool>)
        askForLargePages(values.data(), count * sizeof(Value));
}

/// `count` zeros.
template <class Value>
std::vector<Value> largeVector(std::size_t count) {
    std::vector<Value> values;
    reserveLarge(values, count);
    values.resize(count);
    return values;
}

template <class Value>
using LargeArray = std::unique_ptr<Value[]>;

/// Left unwritten, so that the threads that fill it also share the cost of its pages.
template <class Value>
LargeArray<Value> largeArray(std::size_t count) {
    auto values = std::make_unique_for_overwrite<Value[]>(count);
    askForLargePages(values.get(), count * sizeof(Value));
    return values;
}

} // namespace claimlens
