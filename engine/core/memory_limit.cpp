#include "engine/core/memory_limit.h"

#include "engine/core/own_text.h"

#include <QStringList>

#include <algorithm>

#ifdef Q_OS_WIN
#define NOMINMAX
#include <windows.h>
#else
#include <unistd.h>
#endif

namespace claimlens {
namespace {

std::uint64_t computerMemory() {
#ifdef Q_OS_WIN
    ULONGLONG kilobytes = 0;
    GetPhysicallyInstalledSystemMemory(&kilobytes);
    return 1024 * kilobytes;
#else
    return static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) *
           static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
#endif
}

} // namespace

std::uint64_t usableMemory() {
    const std::uint64_t installed = computerMemory();
    return std::min(installed, controlGroupLimit().value_or(installed));
}

std::optional<std::uint64_t> controlGroupLimit(const QString& membershipFile, const QString& groupsFolder) {
    std::optional<std::uint64_t> lowest;
    // Each line is number:controllers:group, and version 2 names no controllers.
    for (const QString& line : ownText(membershipFile).split('\n', Qt::SkipEmptyParts)) {
        const QString controllers = line.section(':', 1, 1);
        const bool isVersion1 = controllers.split(',').contains("memory");
        if (!isVersion1 && !controllers.isEmpty())
            continue;
        // A container may see its own group as the top one, so the top is always tried.
        QString folder = groupsFolder + '/' + controllers;
        for (const QString& group : line.section(':', 2).split('/')) {
            folder += group + '/';
            const QString limitFile = folder + (isVersion1 ? "memory.limit_in_bytes" : "memory.max");
            if (const std::uint64_t limit = ownText(limitFile).toULongLong(); limit > 0)
                lowest = std::min(limit, lowest.value_or(limit));
        }
    }
    return lowest;
}

} // namespace claimlens
