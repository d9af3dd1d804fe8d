#pragma once

#include <QString>

namespace claimlens {

QString programVersion();

} // namespace claimlens
