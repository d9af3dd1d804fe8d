#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>
#include <utility>
#include <vector>

namespace claimlens {

/// SplitMix64. The standard distributions differ between libraries, and a seed must mean the same everywhere.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    /// The seed of an independent stream, such as one tree's.
    static std::uint64_t derive(std::uint64_t seed, std::uint64_t stream) {
        return Random(Random(seed).next() ^ stream).next();
    }

    std::uint64_t next() {
        std::uint64_t bits = state_ += 0x9E3779B97F4A7C15U;
        bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
        bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
        return bits ^ (bits >> 31U);
    }

    std::uint32_t below(std::size_t bound) {
        return static_cast<std::uint32_t>(((next() >> 32U) * bound) >> 32U);
    }

    /// In [0, 1).
    double uniform() { return static_cast<double>(next() >> 11U) * 0x1.0p-53; }

    double normal() {
        const double radius = std::sqrt(-2 * std::log(1 - uniform()));
        return radius * std::cos(2 * std::numbers::pi * uniform());
    }

    template <class Value>
    void shuffle(std::vector<Value>& values) {
        for (std::size_t size = values.size(); size > 1; --size)
            std::swap(values[size - 1], values[below(size)]);
    }

private:
    std::uint64_t state_;
};

} // namespace claimlens
