#pragma once

#include "app/pages/common/page.h"

class QMenu;

namespace claimlens {

/// Fills the Help menu. The manual opens at whichever page `currentPage` names.
void addHelpActions(QMenu& menu, QWidget& window, const std::function<PageId()>& currentPage);

} // namespace claimlens
