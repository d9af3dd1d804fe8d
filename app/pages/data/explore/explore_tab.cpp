#include "app/pages/data/explore/explore_tab.h"

#include "app/pages/common/page.h"
#include "app/pages/common/table_browser.h"
#include "app/pages/data/explore/explore_views.h"
#include "app/pages/data/explore/pair_view.h"
#include "app/study/open_study.h"
#include "engine/explore/column_profile.h"

#include <QHeaderView>
#include <QSplitter>
#include <QStackedWidget>
#include <QTabBar>

namespace claimlens {

ExploreTab::ExploreTab(OpenStudy& study)
    : study_(study), tabs_(named(new QTabBar, "Ways to explore")), stack_(new QStackedWidget),
      scope_(named(makeParagraph({}, Tone::Muted), "Explored rows")), class_(makeCombo("Rate of", {}, 14)),
      rowsTitle_(named(makeParagraph({}, Tone::Heading), "Chosen rows")),
      rows_(new TableBrowser("Rows behind the chart")), rowsCard_(makeRowsCard()) {
    named(this, "Explore");
    auto* pair = new PairView;
    addView(makeDriversView());
    addView(pair);
    addView(makeNumbersView());
    addView(makeCorrelationsView([this, pair](std::size_t across, std::size_t down) {
        pair->askForScatter(across, down);
        tabs_->setCurrentIndex(stack_->indexOf(pair));
    }));
    addView(makeTimeView());
    ExploreView* oddities = makeOdditiesView(study);
    addView(oddities);

    tabs_->setExpanding(false);
    scope_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    class_->hide();
    auto* halves = new QSplitter(Qt::Vertical);
    halves->setHandleWidth(10);
    halves->setChildrenCollapsible(false);
    halves->addWidget(stack_);
    halves->addWidget(rowsCard_);
    halves->setSizes({2000, 880});
    rowsCard_->hide();
    setLayout(makeColumn({makeRow({tabs_, {scope_, 1}, class_}, 12), {halves, 1}}));

    connect(tabs_, &QTabBar::currentChanged, this, [this, halves, oddities](int tab) {
        // An oddity has no chart, and its rows are what there is to see.
        halves->setSizes({2000, stack_->widget(tab) == oddities ? 2400 : 880});
        closeRows();
        stack_->setCurrentIndex(tab);
    });
    connect(class_, &QComboBox::activated, this, &ExploreTab::tellViews);
    for (JobSlot* slot : {&exploring_, &listing_})
        connect(slot, &JobSlot::failed, this, &ExploreTab::failed);
    // At once, even out of sight: rows that were open may now be sealed.
    for (const auto trigger : {&OpenStudy::opened, &OpenStudy::planChanged, &OpenStudy::ledgerChanged})
        connect(&study, trigger, this, &ExploreTab::forget);
    (new WhenVisible(this, [this] {
        start();
    }))->on(study, &OpenStudy::opened, &OpenStudy::planChanged, &OpenStudy::ledgerChanged);
    followWording(study, this, [this](const Wording& wording) {
        if (std::exchange(wording_, wording) != wording)
            tellViews();
    });
}

void ExploreTab::addView(ExploreView* view) {
    views_.push_back(view);
    stack_->addWidget(view);
    tabs_->addTab(view->accessibleName());
    connect(view, &ExploreView::rowsChosen, this, [this, view](const RowChoice& choice) {
        if (stack_->currentWidget() == view)
            listRows(choice);
    });
    connect(view, &ExploreView::rowsDropped, this, [this, view] {
        if (stack_->currentWidget() == view)
            closeRows();
    });
    connect(view, &ExploreView::failed, this, &ExploreTab::failed);
}

QWidget* ExploreTab::makeRowsCard() {
    QPushButton* close = makeButton("Hide the rows", ButtonKind::Link);
    connect(close, &QPushButton::clicked, this, &ExploreTab::closeRows);
    rows_->verticalHeader()->show();
    auto* card = new Card({}, {makeRow({{rowsTitle_, 1}, close}), {rows_, 1}});
    card->body()->setSpacing(0);
    return card;
}

void ExploreTab::forget() {
    exploring_.cancel();
    exploration_ = nullptr;
    rows_->showTable({});
    tellViews();
}

void ExploreTab::start() {
    const StudyPlanPointer plan = study_.plan();
    if (!plan)
        return;
    exploring_.start(
        {},
        [plan, sealed = study_.sealedPlans()](const Job&) {
            return explore(plan, sealedCellsOf(sealed, plan->table, plan->shaping));
        },
        [this](ExplorationPointer exploration) {
            exploration_ = std::move(exploration);
            tellViews();
        });
}

void ExploreTab::tellViews() {
    ExploreVoice voice{exploration_, wording_, exploration_ ? exploration_->usualClass() : 0};
    const bool hasSeveralClasses = exploration_ && exploration_->classCount() > 2;
    if (hasSeveralClasses) {
        keepChoice(class_, exploration_->plan->outcome.classNames, voice.label);
        voice.label = class_->currentIndex();
    }
    class_->setVisible(hasSeveralClasses);
    scope_->setText(exploration_ ? voice.scope() + (hasSeveralClasses ? " Rate of" : "") : QString());
    closeRows();
    for (ExploreView* view : views_)
        view->explore(voice);
}

void ExploreTab::listRows(const RowChoice& choice) {
    listing_.start(
        {}, [find = choice.find](const Job&) { return find(); },
        [this, choice](Rows rows) {
            const ExploreVoice voice{exploration_, wording_};
            const Table& table = exploration_->table();
            rowsTitle_->setText(
                (choice.isOfAllRows ? wording_.counted(rows.size()) : voice.counted(rows.size())) + " · " +
                choice.what);
            rowsCard_->show();
            rows_->showTable(table, exploration_->sealed);
            rows_->showOnly(std::move(rows));
            if (const auto column = table.find(choice.column))
                rows_->scrollTo(rows_->model()->index(0, static_cast<int>(*column)),
                                QAbstractItemView::PositionAtCenter);
        });
}

void ExploreTab::closeRows() {
    listing_.cancel();
    rowsCard_->hide();
}

} // namespace claimlens
