#pragma once

#include <QString>

#include <functional>
#include <optional>

namespace claimlens::testing {

/// The message of the Error that `write` throws when no file may grow beyond 1,000 bytes. Nothing on a system
/// that has no such limit to set, and the test then skips.
std::optional<QString> errorOnAFullDisk(const std::function<void()>& write);

} // namespace claimlens::testing
