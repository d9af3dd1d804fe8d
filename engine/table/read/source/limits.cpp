#include "engine/table/read/source/limits.h"

#include "engine/core/errors.h"
#include "engine/core/text.h"

#ifdef Q_OS_WIN
#define NOMINMAX
#include <windows.h>
#else
#include <unistd.h>
#endif

namespace claimlens::reading {
namespace {

double installedMemory() {
#ifdef Q_OS_WIN
    ULONGLONG kilobytes = 0;
    GetPhysicallyInstalledSystemMemory(&kilobytes);
    return 1024.0 * static_cast<double>(kilobytes);
#else
    return static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
#endif
}

} // namespace

void requireRoomFor(std::size_t rows, std::size_t bytesPerRow) {
    if (rows > maxRows)
        throw DataError(QString("The file has about %1, and the limit is %2. Read a sample of it.")
                            .arg(counted(rows, "row"), formatCount(maxRows)));
    static const double installed = installedMemory();
    const double needed = static_cast<double>(rows) * static_cast<double>(bytesPerRow);
    if (installed > 0 && needed > installed)
        throw DataError(QString("The table needs about %1 GB of memory, and this computer has %2 GB. Read a "
                                "sample of its rows, or fewer columns.")
                            .arg(formatFixed(needed / 1e9, 1), formatFixed(installed / 1e9, 1)));
}

} // namespace claimlens::reading
