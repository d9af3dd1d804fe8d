#include "app/pages/claims/claims_page.h"

#include "app/pages/claims/claim_panel.h"
#include "app/pages/claims/new_claims_view.h"
#include "app/pages/common/file_prompts.h"
#include "app/pages/common/table_browser.h"
#include "app/scoring/scoring_dialog.h"
#include "app/study/open_study.h"
#include "app/study/output_paths.h"
#include "engine/core/text.h"
#include "engine/study/judged_rows.h"
#include "engine/table/table_writer.h"
#include "widgets/kit/panels.h"

#include <QFileInfo>
#include <QHeaderView>
#include <QSplitter>
#include <QStackedWidget>
#include <QTabBar>

namespace claimlens {

ClaimsPage::ClaimsPage(OpenStudy& study)
    : ResultsPage(study, "claims"), model_(makeCombo("Model of the list")),
      filter_(makeCombo("Claims to list", {}, 18)), count_(named(makeLabel({}, Tone::Muted), "Claim count")),
      score_(makeButton(Wording().say("Score new {claims}…"))), browser_(new TableBrowser("Claim list")),
      panel_(new ClaimPanel), exporting_(study.jobs()) {
    QLineEdit* search = makeField("Search", 180);
    search->setPlaceholderText("Search");
    search->setClearButtonEnabled(true);
    QPushButton* exportButton = makeButton("Export the list…");
    connect(score_, &QPushButton::clicked, this, &ClaimsPage::askForNewClaims);
    followWording(study, this, [this](const Wording& wording) {
        filter_->setAccessibleName(wording.say("{Claims} to list"));
        count_->setAccessibleName(wording.say("{Claim} count"));
        browser_->setAccessibleName(wording.say("{Claim} list"));
    });
    count_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    browser_->setSelectionBehavior(QAbstractItemView::SelectRows);
    browser_->tableModel().setDecimals(ClaimList::probabilityColumn, 3);
    browser_->tableModel().setDecimals(ClaimList::savingColumn, 2);
    setContent(tabsOver(makeColumn(
        {makeRow({model_, filter_, search, {count_, 1}, exportButton, score_}), {listOverPanel(), 1}}, 10)));

    connect(search, &QLineEdit::textChanged, browser_, &TableBrowser::search);
    connect(browser_, &TableBrowser::rowsChanged, this, &ClaimsPage::showCount);
    connect(exportButton, &QPushButton::clicked, this, &ClaimsPage::exportList);
    connect(&exporting_, &JobSlot::failed, this, &Page::failed);
    connect(&study, &OpenStudy::opened, search, &QLineEdit::clear);
    // At once, and not when the page is next shown, so that it keeps no earlier table alive.
    connect(&study, &OpenStudy::comparisonChanged, this, [this] {
        forgetList();
        panel_->setComparison(this->study().comparison(), this->study().data().decimalHabits());
    });
    // So that one claim can be followed from model to model.
    connect(model_, &QComboBox::activated, this, [this] { followed_ = panel_->shownClaim(); });
    (new WhenVisible(this, [this] { listChosenClaims(); }))
        ->on(study, &OpenStudy::comparisonChanged)
        ->on(*model_, &QComboBox::activated)
        ->on(*filter_, &QComboBox::activated);
}

QLayout* ClaimsPage::tabsOver(QLayout* ownClaims) {
    sources_ = named(new QTabBar, "Which file to list");
    sources_->addTab("The study");
    sources_->setExpanding(false);
    sources_->setAutoHide(true);
    lists_ = new QStackedWidget;
    lists_->addWidget(widgetOf(ownClaims));
    connect(sources_, &QTabBar::currentChanged, lists_, &QStackedWidget::setCurrentIndex);
    connect(&study(), &OpenStudy::replaced, this, &ClaimsPage::forgetNewClaims);
    return makeColumn({sources_, {lists_, 1}});
}

void ClaimsPage::askForNewClaims() {
    auto* dialog = new ScoringDialog(study(), window());
    connect(dialog, &ScoringDialog::scored, this, &ClaimsPage::showNewClaims);
    connect(dialog, &ScoringDialog::listRequested, this, [this] { Q_EMIT pageRequested(PageId::Claims); });
    dialog->open();
}

void ClaimsPage::showNewClaims(const ScoringReceipt& receipt, const QString& path) {
    forgetNewClaims();
    if (receipt.claimCount() == 0)
        return;
    lists_->addWidget(new NewClaimsView(receipt));
    sources_->setCurrentIndex(sources_->addTab(QFileInfo(path).fileName().replace('&', "&&")));
}

void ClaimsPage::forgetNewClaims() {
    sources_->removeTab(1);
    delete lists_->widget(1);
}

QWidget* ClaimsPage::listOverPanel() {
    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->addWidget(new Card({}, {browser_}));
    splitter->addWidget(panel_);
    splitter->setHandleWidth(8);
    splitter->setSizes({400, 600});
    panel_->hide();
    connect(browser_, &TableBrowser::rowsChanged, this, &ClaimsPage::keepSelection);
    connect(browser_->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this](const QModelIndex& current) {
                if (current.isValid() && !list_.claims.empty())
                    panel_->showClaim(list_.claims[browser_->tableModel().rows()[current.row()]]);
            });
    return splitter;
}

void ClaimsPage::keepSelection() {
    if (listing_.isRunning())
        return;
    const Rows& rows = browser_->tableModel().rows();
    if (rows.empty() || list_.claims.empty()) {
        panel_->showClaim(std::nullopt);
        return;
    }
    // An edited claim stays in the panel for as long as it is listed.
    const std::optional<RowIndex> wanted = followed_ ? followed_ : panel_->editedClaim();
    followed_.reset();
    const auto kept = std::ranges::find_if(rows, [&](RowIndex row) { return list_.claims[row] == wanted; });
    // The list can scroll only as far as it has been laid out.
    browser_->doItemsLayout();
    browser_->setCurrentIndex(
        browser_->model()->index(kept == rows.end() ? 0 : static_cast<int>(kept - rows.begin()), 0));
}

void ClaimsPage::showChoices() {
    const Comparison& comparison = *study().comparison();
    const QStringList& classes = comparison.plan().outcome.classNames;
    const Wording& wording = comparison.wording();
    score_->setText(wording.say("Score new {claims}…").replace('&', "&&"));
    QStringList names{wording.say("All %1 {claims}", judgedKind(comparison.plan()))};
    filters_ = {{}};
    const bool namesActions = comparison.isBinary() && !wording.countsErrors;
    if (namesActions) {
        names =
            QStringList{wording.flag == Wording().flag ? wording.say("Flagged for {review}") : "Flagged"} +
            names + QStringList{"Cleared", "False alarms", "Missed", "Caught"};
        filters_.insert(filters_.begin(), ClaimFilter::flagged());
    }
    const auto classCount = static_cast<ClassIndex>(classes.size());
    for (ClassIndex actual = 0; actual < classCount; ++actual) {
        for (ClassIndex decided = 0; decided < classCount; ++decided) {
            filters_.push_back({actual, decided});
            if (!namesActions)
                names << classes[actual] + wording.say(", {decided|predicted} as ") + classes[decided];
        }
    }
    keepChoice(filter_, names);
    keepChoice(model_, modelTitles(study()), comparison.cheapest().value_or(0));
}

void ClaimsPage::showClaims(std::size_t model, const ClaimFilter& filter) {
    sources_->setCurrentIndex(0);
    showChoices();
    setChoice(model_, static_cast<int>(model));
    setChoice(filter_, static_cast<int>(std::ranges::find(filters_, filter) - filters_.begin()));
    listChosenClaims();
}

void ClaimsPage::forgetList() {
    listing_.cancel();
    list_ = {};
    browser_->tableModel().setRows({});
}

void ClaimsPage::listChosenClaims() {
    forgetList();
    const ComparisonPointer comparison = study().comparison();
    if (!comparison)
        return;
    showChoices();
    count_->setText("Listing…");
    panel_->chooseModel(model_->currentIndex());
    listing_.start(
        {},
        [comparison, model = model_->currentIndex(), filter = filters_[filter_->currentIndex()]](
            const Job& job) { return listClaims(*comparison, model, filter, job); },
        [this, outcome = comparison->plan().outcome.column](ClaimList list) {
            showList(std::move(list), outcome);
        });
}

void ClaimsPage::showList(ClaimList list, std::size_t outcomeColumn) {
    // What each claim turned out to be stands beside its decision, wherever the file has it.
    constexpr int firstOwnColumn = ClaimList::savingColumn + 2;
    QHeaderView* header = browser_->horizontalHeader();
    if (header->count() > firstOwnColumn)
        header->moveSection(firstOwnColumn, header->logicalIndex(firstOwnColumn));
    list_ = std::move(list);
    browser_->showTable(list_.table);
    header->moveSection(firstOwnColumn + static_cast<int>(outcomeColumn), firstOwnColumn);
}

void ClaimsPage::showCount() {
    const std::size_t shown = browser_->tableModel().rows().size();
    const QString all = study().decision().wording.counted(list_.claims.size());
    count_->setText(shown == list_.claims.size() ? all : formatCount(shown) + " of " + all);
}

void ClaimsPage::exportList() {
    // As it is now, since another model can arrive while the name is being chosen.
    const auto write = [this, table = list_.table,
                        rows = browser_->tableModel().rows()](const QString& path) {
        exporting_.start(
            "Exporting",
            [path, table, rows, data = study().data(),
             joined = stepPathsOf(study().study())](const Job& job) {
                checkResultPath(path, data, joined);
                writeTable(path, table, rows, job);
            },
            [this, path, count = rows.size()] {
                Q_EMIT noted("Wrote " + study().decision().wording.counted(count) + " to " + path);
            });
    };
    askForFileToSave(
        this, "Export the list", tableOutputFilter,
        study().decision().wording.say("{review}") == Wording().flag ? "review-list.csv" : "list.csv", write);
}

} // namespace claimlens
