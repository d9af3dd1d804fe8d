#include "app/window/page_rail.h"

#include "widgets/kit/controls.h"
#include "widgets/theme/theme.h"

#include <QButtonGroup>
#include <QToolButton>

namespace claimlens {

QStringList PageRail::titles() {
    return {"Start", "Data", "Setup", "Decide", "Models", "Claims", "Learn"};
}

PageRail::PageRail() : buttons_(new QButtonGroup(this)) {
    setProperty("kind", "rail");
    setAccessibleName("Pages");
    QBoxLayout* column = makeColumn({}, 4);
    column->setContentsMargins(6, 10, 7, 10);
    setLayout(column);
    for (const QString& title : titles()) {
        auto* button = named(new QToolButton, title + " page");
        button->setText(title);
        button->setIcon(themedIcon(title.toLower()));
        button->setIconSize({22, 22});
        button->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
        button->setCheckable(true);
        button->setFocusPolicy(Qt::TabFocus);
        button->setMinimumWidth(60);
        button->setSizePolicy(QSizePolicy::Minimum, QSizePolicy::Fixed);
        const auto page = static_cast<int>(buttons_->buttons().size());
        if (page == static_cast<int>(PageId::Learn))
            column->addStretch();
        column->addWidget(button);
        buttons_->addButton(button, page);
    }
    connect(buttons_, &QButtonGroup::idClicked, this,
            [this](int page) { Q_EMIT chosen(static_cast<PageId>(page)); });
}

void PageRail::nameRows(const QString& title) {
    constexpr int widestTitle = 84;
    QAbstractButton* button = buttons_->button(static_cast<int>(PageId::Claims));
    button->setText(button->fontMetrics()
                        .elidedText(title, Qt::ElideRight, theme().scaled(widestTitle))
                        .replace('&', "&&"));
    button->setAccessibleName(title + " page");
}

void PageRail::showCurrent(PageId page) {
    buttons_->button(static_cast<int>(page))->setChecked(true);
}

} // namespace claimlens
