#pragma once

#include <QString>

#include <cstdint>
#include <optional>

namespace claimlens {

/// The bytes that this program may use: the computer's memory, or less where its container sets a limit.
std::uint64_t usableMemory();

/// The lowest limit of this program's Linux control group and of those above it, in version 1 or 2.
std::optional<std::uint64_t> controlGroupLimit(const QString& membershipFile = "/proc/self/cgroup",
                                               const QString& groupsFolder = "/sys/fs/cgroup");

} // namespace claimlens
