#include "engine/table/read/source/limits.h"

#include "engine/core/memory_limit.h"
#include "engine/table/read/faults.h"

namespace claimlens::reading {

void requireRoomFor(std::size_t rows, std::size_t bytesPerRow) {
    if (rows > maxRows)
        throw DataError(TooManyRowsToRead{rows});
    static const auto usable = static_cast<double>(usableMemory());
    const double needed = static_cast<double>(rows) * static_cast<double>(bytesPerRow);
    if (usable > 0 && needed > usable)
        throw DataError(TableTooLargeForMemory{needed, usable});
}

} // namespace claimlens::reading
