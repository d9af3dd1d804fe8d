// Preloaded by `scripts/bench --avx2`, this keeps ClaimLens and oneDAL from choosing code for AVX-512.

#include <hwy/detect_targets.h>

#include <cstdint>

namespace hwy {
/// Null in a process without Highway.
[[gnu::weak]] void DisableTargets(std::int64_t targets);
} // namespace hwy

[[gnu::constructor]] static void holdHighwayToAvx2() {
    // Better targets have lower bits.
    if (hwy::DisableTargets != nullptr)
        hwy::DisableTargets(HWY_AVX2 - 1);
}

/// Stands in for oneDAL's own test of the processor, which chooses AVX-512 only on Intel's.
int oneDalProcessorKind(int /*unused*/) asm("_Z22__daal_serv_cpu_detecti");
int oneDalProcessorKind(int /*unused*/) {
    constexpr int avx2 = 4;
    return avx2;
}
