#pragma once

#include <functional>

class QWidget;

namespace claimlens {

/// Runs `resize` now and whenever the theme changes, for sizes that must grow with the type.
void followScale(QWidget* widget, std::function<void()> resize);

/// A fixed width that grows with the type.
void setScaledWidth(QWidget* widget, int width);

} // namespace claimlens
