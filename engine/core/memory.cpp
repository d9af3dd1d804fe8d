#include "engine/core/memory.h"

#include <memory>

#if __has_include(<sys/mman.h>)
#include <sys/mman.h>
#include <unistd.h>
#endif
#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace claimlens {

void keepFreedMemory() {
#ifdef __GLIBC__
    // Enough that the columns of a few million rows are used again when a step is edited.
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 128 << 20);
    mallopt(M_TOP_PAD, 4 << 20);
#endif
}

void returnFreedMemory() {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

void askForLargePages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
    constexpr std::size_t largePage = 2 << 20;
    if (std::align(largePage, largePage, start, bytes) != nullptr)
        madvise(start, bytes / largePage * largePage, MADV_HUGEPAGE);
#endif
}

void fetchPages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_POPULATE_WRITE
    const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
    if (std::align(page, page, start, bytes) != nullptr)
        madvise(start, bytes / page * page, MADV_POPULATE_WRITE);
#endif
}

} // namespace claimlens
