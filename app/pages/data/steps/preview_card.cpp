#include "app/pages/data/steps/preview_card.h"

#include "app/pages/common/table_browser.h"
#include "engine/core/text.h"

#include <QHeaderView>
#include <QTabBar>

namespace claimlens {

PreviewCard::PreviewCard()
    : tabs_(named(new QTabBar, "Rows to preview")), note_(named(makeLabel({}, Tone::Muted), "Preview note")),
      rows_(new TableBrowser("Preview")) {
    tabs_->setExpanding(false);
    tabs_->setUsesScrollButtons(false);
    rows_->verticalHeader()->show();
    // Sorting would bring back the rows that the view leaves out.
    rows_->horizontalHeader()->setSectionsClickable(false);
    body()->setContentsMargins(12, 4, 12, 10);
    body()->setSpacing(2);
    body()->addLayout(makeRow({tabs_, Stretch(), note_}));
    body()->addWidget(rows_, 1);
    connect(tabs_, &QTabBar::currentChanged, this, [this](int tab) {
        wanted_ = views_[tab].kind;
        showView();
    });
}

void PreviewCard::showViews(std::vector<PreviewRows> views) {
    static const QStringList titles{"The table now", "Before this step", "After this step", "Dropped",
                                    "Added",         "Unmatched",        "Changed",         "With a gap"};
    views_ = std::move(views);
    const QSignalBlocker quiet(tabs_);
    while (tabs_->count() > 0)
        tabs_->removeTab(0);
    for (const PreviewRows& view : views_) {
        const QString& title = titles[static_cast<int>(view.kind)];
        const int tab = tabs_->addTab(
            &view == &views_.front() ? title : title + " (" + formatCount(view.rows.size()) + ')');
        if (view.kind == wanted_)
            tabs_->setCurrentIndex(tab);
    }
    showView();
}

void PreviewCard::showView() {
    const PreviewRows view = views_.empty() ? PreviewRows() : views_[tabs_->currentIndex()];
    rows_->showTable(view.table, view.sealed);
    rows_->tableModel().setRows(view.rows);
    note_->setText(views_.empty() ? QString()
                                  : counted(view.rows.size(), "row") +
                                        (view.omitsTestRows ? " outside the test set" : "") + ", " +
                                        counted(view.table.columnCount(), "column"));
}

} // namespace claimlens
