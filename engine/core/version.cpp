#include "engine/core/version.h"

namespace claimlens {

QString programVersion() {
    return CLAIMLENS_VERSION;
}

} // namespace claimlens
