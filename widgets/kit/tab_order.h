#pragma once

class QWidget;

namespace claimlens {

/// Has Tab pass through `root`'s controls as they are laid out. Qt's own order is that in which they were
/// added, which is wrong for a form that grows or is replaced. The first control keeps its place.
void orderTabsByLayout(const QWidget& root);

} // namespace claimlens
