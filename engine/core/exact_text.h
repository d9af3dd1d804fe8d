#pragma once

#include <string>

namespace claimlens {

/// formatExact in UTF-8, for files, where it is several times quicker.
std::string exactText(double value);

} // namespace claimlens
