#include "widgets/charts/chart_menu_button.h"

namespace claimlens {

ChartMenuButton* ChartMenuButton::nearest(const QWidget* widget) {
    for (; widget; widget = widget->parentWidget())
        for (ChartMenuButton* button : widget->findChildren<ChartMenuButton*>())
            if (button->isVisible() && button->isEnabled())
                return button;
    return nullptr;
}

} // namespace claimlens
