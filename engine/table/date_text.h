#pragma once

#include <string>

namespace claimlens {

/// formatDate in UTF-8, for files, where it is several times quicker.
std::string dateText(double days);

} // namespace claimlens
