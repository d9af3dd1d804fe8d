#include "widgets/kit/tab_order.h"

#include <QLayout>
#include <QScrollArea>

namespace claimlens {
namespace {

void collectControls(const QLayout& layout, QWidgetList& controls) {
    for (int index = 0; index < layout.count(); ++index) {
        QLayoutItem* item = layout.itemAt(index);
        const auto* area = qobject_cast<QScrollArea*>(item->widget());
        QWidget* widget = area ? area->widget() : item->widget();
        if (widget && (widget->focusPolicy() & Qt::TabFocus) != 0)
            controls << widget;
        else if (const QLayout* inner = widget ? widget->layout() : item->layout())
            collectControls(*inner, controls);
    }
}

} // namespace

void orderTabsByLayout(const QWidget& root) {
    QWidgetList controls;
    collectControls(*root.layout(), controls);
    for (qsizetype index = 1; index < controls.size(); ++index)
        QWidget::setTabOrder(controls[index - 1], controls[index]);
}

} // namespace claimlens
