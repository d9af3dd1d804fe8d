#include "app/help/help_window.h"

#include "app/help/manual.h"
#include "app/help/manual_view.h"
#include "widgets/kit/panels.h"

#include <QListWidget>
#include <QShortcut>

namespace claimlens {

HelpWindow::HelpWindow(QWidget* parent)
    : QDialog(parent), search_(makeField("Search the manual")), topics_(named(new QListWidget, "Topics")),
      nothingFound_(named(makeParagraph(), "Nothing found")), view_(new ManualView) {
    setWindowTitle("ClaimLens help");
    search_->setPlaceholderText("Search the manual");
    search_->setClearButtonEnabled(true);
    topics_->setWordWrap(true);
    topics_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* contents = new Card({}, {search_, nothingFound_, {topics_, 1}});
    contents->setFixedWidth(300);
    auto* page = new Card({}, {view_});
    page->body()->setContentsMargins(4, 4, 4, 4);
    setPageLayout(this, makeRow({contents, {page, 1}}, 12));
    resize(1070, 660);

    connect(search_, &QLineEdit::textChanged, this, &HelpWindow::listTopics);
    connect(topics_, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* topic) {
        if (topic)
            view_->showAddress(topic->data(Qt::UserRole).toString(),
                               search_->text().split(' ', Qt::SkipEmptyParts));
    });
    connect(view_, &ManualView::pageShown, this, &HelpWindow::markCurrentPage);
    new QShortcut(QKeySequence::Find, this, this, [this] {
        search_->setFocus();
        search_->selectAll();
    });
    listTopics();
}

QString HelpWindow::addressOf(PageId page) {
    switch (page) {
    case PageId::Start:
        return "guide.md";
    case PageId::Data:
        return "guide.md#to-open-a-file";
    case PageId::Setup:
        return "guide.md#to-train-the-models";
    case PageId::Decide:
        return "guide.md#to-compare-the-models-in-money";
    case PageId::Models:
        return "explanations.md";
    case PageId::Claims:
        return "guide.md#to-see-which-claims-to-review";
    case PageId::Learn:
        break;
    }
    return "teaching.md";
}

void HelpWindow::showAddress(const QString& address) {
    search_->clear();
    show();
    raise();
    activateWindow();
    view_->showAddress(address);
    search_->setFocus();
}

void HelpWindow::listTopics() {
    const bool isSearching = !search_->text().trimmed().isEmpty();
    {
        const QSignalBlocker quiet(topics_);
        topics_->clear();
    }
    for (const ManualSection& section : searchManual(search_->text())) {
        const bool isTitle = section.heading == section.pageTitle;
        if (!isSearching && !isTitle)
            continue;
        const QString indent = !isSearching && section.page.contains('/') ? "    " : "";
        auto* topic = new QListWidgetItem(
            isTitle ? indent + section.heading : section.pageTitle + " › " + section.heading, topics_);
        topic->setData(Qt::UserRole, section.address());
    }
    showText(nothingFound_, topics_->count() == 0 ? "No page has all of these words." : "", Tone::Muted);
    if (isSearching)
        topics_->setCurrentRow(0);
    else
        markCurrentPage();
}

void HelpWindow::markCurrentPage() {
    if (!search_->text().trimmed().isEmpty())
        return;
    const QSignalBlocker quiet(topics_);
    for (int row = 0; row < topics_->count(); ++row)
        if (topics_->item(row)->data(Qt::UserRole).toString().startsWith(view_->page() + '#'))
            topics_->setCurrentRow(row);
}

} // namespace claimlens
