#include "engine/table/read/source/limits.h"

#include "engine/core/errors.h"
#include "engine/core/memory_limit.h"
#include "engine/core/text.h"

namespace claimlens::reading {

void requireRoomFor(std::size_t rows, std::size_t bytesPerRow) {
    if (rows > maxRows)
        throw DataError(QString("The file has about %1, and the limit is %2. Read a sample of it.")
                            .arg(counted(rows, "row"), formatCount(maxRows)));
    static const auto usable = static_cast<double>(usableMemory());
    const double needed = static_cast<double>(rows) * static_cast<double>(bytesPerRow);
    if (usable > 0 && needed > usable)
        throw DataError(QString("The table needs about %1 GB of memory, and ClaimLens can use %2 GB. Read a "
                                "sample of its rows, or fewer columns.")
                            .arg(formatFixed(needed / 1e9, 1), formatFixed(usable / 1e9, 1)));
}

} // namespace claimlens::reading
