#include "tests/support/full_disk.h"

#include "tests/support/checks.h"

#include <QScopeGuard>

#ifdef Q_OS_UNIX
#include <csignal>
#include <sys/resource.h>
#endif

namespace claimlens::testing {

std::optional<QString> errorOnAFullDisk([[maybe_unused]] const std::function<void()>& write) {
#ifdef Q_OS_UNIX
    rlimit before{};
    getrlimit(RLIMIT_FSIZE, &before);
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    const auto restore = qScopeGuard([&] {
        setrlimit(RLIMIT_FSIZE, &before);
        std::signal(SIGXFSZ, handler);
    });
    const rlimit little{1000, before.rlim_max};
    setrlimit(RLIMIT_FSIZE, &little);
    return errorFrom(write);
#else
    return std::nullopt;
#endif
}

} // namespace claimlens::testing
