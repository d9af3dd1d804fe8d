#include "app/pages/data/data_page.h"

#include "app/pages/common/export_button.h"
#include "app/pages/common/table_browser.h"
#include "app/pages/data/explore/explore_tab.h"
#include "app/pages/data/steps/steps_tab.h"
#include "app/study/open_study.h"
#include "engine/core/text.h"
#include "widgets/charts/chart_view.h"
#include "widgets/explore/rate_charts.h"
#include "widgets/kit/panels.h"
#include "widgets/kit/scaling.h"
#include "widgets/tables/figure_view.h"

#include <QFileInfo>
#include <QHeaderView>
#include <QSplitter>
#include <QStackedLayout>
#include <QStackedWidget>
#include <QTabBar>

namespace claimlens {
namespace {

QString cutShort(const QString& name, qsizetype length) {
    return name.size() > length ? name.left(length - 1) + "…" : name;
}

/// A list of spellings would take several lines.
ImportNote shortened(ImportNote note) {
    if (note.kind == ImportNote::Kind::LevelsMerged && note.examples.size() > 1)
        note.examples.resize(1);
    return note;
}

/// The gravest of a file's findings, and how many more there are.
void showFindings(Banner& banner, const QString& lead, const std::vector<ImportNote>& findings) {
    const auto warning = std::ranges::find_if(findings, &ImportNote::isWarning);
    const bool warns = warning != findings.end();
    QString text =
        findings.empty() ? QString() : lead + inWords(shortened(warns ? *warning : findings.front()), {});
    if (const std::size_t more = findings.size() - 1; findings.size() > 1)
        text += lead.isEmpty() ? " Import options lists " + counted(more, "more finding") + '.'
                               : " And " + counted(more, "more finding") + '.';
    banner.showMessage(warns ? Banner::Kind::Warning : Banner::Kind::Note, text);
    QStringList all;
    for (const ImportNote& finding : findings)
        all << inWords(finding, {});
    banner.setToolTip(plainToolTip(all.join(' ')));
}

/// Two classes leave room to name the outcome, without which 0 and 1 say nothing.
QString legendName(const StudyPlan& plan, std::size_t classIndex) {
    const QString name = plan.outcome.classNames[static_cast<qsizetype>(classIndex)];
    return plan.outcome.isBinary() ? cutShort(plan.settings.outcome.column, 16) + ": " + cutShort(name, 18)
                                   : cutShort(name, 14);
}

ChartSpec histogramOf(const StudyPlan& plan, const Column& column, const ColumnProfile& profile) {
    const bool byClass = profile.counts.size() > 1;
    ChartSpec spec{.title = "Distribution of " + column.name(),
                   .x = {.categories = bandLabels(profile.bands)},
                   .y = {.label = byClass ? "Training rows" : "Rows", .ticks = Axis::Ticks::Whole},
                   .legend = Qt::AlignTop};
    for (std::size_t classIndex = profile.counts.size(); classIndex-- > 0;) {
        Series bars{byClass ? legendName(plan, classIndex) : QString(), Ink::ofClass(classIndex),
                    Series::Shape::Bars};
        for (std::size_t band = 0; band < profile.counts[classIndex].size(); ++band)
            bars.add(static_cast<double>(band), profile.counts[classIndex][band]);
        spec.series.push_back(std::move(bars));
    }
    return spec;
}

} // namespace

DataPage::DataPage(OpenStudy& study)
    : study_(study), stack_(new QStackedLayout(this)), tabs_(named(new QTabBar, "Views of the data")),
      tabPages_(new QStackedWidget), title_(makeLabel({}, Tone::Title)),
      shape_(makeParagraph({}, Tone::Muted)), findings_(new Banner("Import findings")),
      secondFindings_(new Banner("Findings in the second file")), rows_(new TableBrowser("Rows")),
      steps_(new StepsTab(study)) {
    auto* empty = new EmptyState("data");
    empty->showMessage("No table is open", "Open a file or the sample to see its columns.", "Go to Start",
                       [this] { Q_EMIT pageRequested(PageId::Start); });
    stack_->addWidget(empty);

    importOptions_ = makeButton("Import options…");
    QPushButton* next = makeButton("Confirm the outcome", ButtonKind::Primary);
    title_->setMaximumWidth(340);
    tabs_->setExpanding(false);
    tabs_->setUsesScrollButtons(false);
    connect(tabs_, &QTabBar::currentChanged, tabPages_, &QStackedWidget::setCurrentIndex);
    connect(importOptions_, &QPushButton::clicked, this, &DataPage::importOptionsRequested);
    connect(next, &QPushButton::clicked, this, [this] { Q_EMIT pageRequested(PageId::Setup); });

    rows_->verticalHeader()->show();
    auto* halves = new QSplitter(Qt::Vertical);
    halves->setHandleWidth(10);
    halves->setChildrenCollapsible(false);
    halves->addWidget(widgetOf(makeRow({{makeColumnList(), 6}, {makeColumnDetail(), 5}}, 10)));
    halves->addWidget(new Card({}, {rows_}));
    halves->setSizes({3000, 2000});
    addTab("Table", widgetOf(makeColumn({findings_, secondFindings_, {halves, 1}}, 10)));
    auto* exploring = new ExploreTab(study);
    connect(exploring, &ExploreTab::failed, this, &Page::failed);
    addTab("Explore", exploring);
    addTab("Steps", steps_);
    auto* content = new QWidget;
    setPageLayout(
        content,
        makeColumn({makeRow({title_, tabs_, {shape_, 1}, importOptions_, next}, 12), {tabPages_, 1}}, 10));
    stack_->addWidget(content);

    connect(&converting_, &JobSlot::failed, this, [this](const QString& message) {
        showColumn();
        showText(columnSummary_, message, Tone::Error);
    });
    connect(&study, &OpenStudy::replaced, this, [this] { showTab(Tab::Table); });
    connect(&study, &OpenStudy::opened, this, &DataPage::showSource);
    connect(&study, &OpenStudy::planChanged, this, &DataPage::showShape);
    connect(&study, &OpenStudy::settingsChanged, this, [this, next] {
        next->setText(study_.settings().outcome.column.isEmpty() ? "Choose the outcome"
                                                                 : "Confirm the outcome");
    });
    (new WhenVisible(halves, [this] {
        showPlan();
    }))->on(study, &OpenStudy::planChanged, &OpenStudy::ledgerChanged);
}

void DataPage::addTab(const QString& title, QWidget* page) {
    tabPages_->addWidget(page);
    tabs_->addTab(title);
}

void DataPage::showTab(Tab tab) {
    tabs_->setCurrentIndex(static_cast<int>(tab));
}

void DataPage::beginDateStep() {
    showTab(Tab::StepList);
    steps_->begin(dateStepKind());
}

QWidget* DataPage::makeColumnList() {
    list_ = named(new QTableView, "Columns");
    list_->setModel(&columns_);
    list_->setItemDelegate(&delegate_);
    styleTable(list_);
    list_->setSelectionBehavior(QAbstractItemView::SelectRows);
    QHeaderView* header = list_->horizontalHeader();
    header->setSectionResizeMode(ColumnListModel::NameField, QHeaderView::Stretch);
    for (const auto& [field, width] : {std::pair(ColumnListModel::TypeField, 76),
                                       {ColumnListModel::RoleField, 156},
                                       {ColumnListModel::MissingField, 62},
                                       {ColumnListModel::DistributionField, 130}})
        header->resizeSection(field, width);
    // In large type the names need the room, and the chosen column's distribution is drawn beside the list.
    followScale(list_,
                [this] { list_->setColumnHidden(ColumnListModel::DistributionField, theme().scale > 1); });
    connect(list_->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &DataPage::showColumn);
    connect(list_, &QTableView::doubleClicked, this, [this](const QModelIndex& at) {
        QComboBox* choices = at.column() == ColumnListModel::TypeField ? type_ : role_;
        if (choices->isEnabled())
            choices->showPopup();
    });
    return new Card({}, {list_});
}

QWidget* DataPage::makeColumnDetail() {
    columnName_ = makeParagraph({}, Tone::Heading);
    columnSummary_ = named(makeParagraph({}, Tone::Muted), "Column summary");
    type_ = makeCombo("Type", typeLabels, 7);
    role_ = makeCombo("Role", {}, 18);
    histogram_ = new ChartView("Distribution");
    connect(type_, &QComboBox::activated, this, &DataPage::chooseType);
    connect(role_, &QComboBox::activated, this, &DataPage::chooseRole);
    auto* exportButton =
        new ExportButton("Export the distribution", [this] { return histogram_->drawing(); });
    QBoxLayout* heading = makeRow({{columnName_, 1}, makeRow({type_, role_, exportButton}, 6)}, 6);
    // A name goes above its choices in large type, and in a table with names too long to stand beside them.
    const auto arrange = [this, heading] {
        const QFontMetrics metrics(theme().font(14, QFont::DemiBold));
        const auto isLong = [&](const QString& name) { return metrics.horizontalAdvance(name) > 136; };
        const bool stacks = theme().scale > 1 || std::ranges::any_of(study_.shapedTable().names(), isLong);
        heading->setDirection(stacks ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
    };
    followScale(columnName_, arrange);
    connect(&study_, &OpenStudy::planChanged, this, arrange);
    return new Card({}, {heading, columnSummary_, {histogram_, 1}});
}

void DataPage::showSource() {
    const StudyData& source = study_.data();
    const ImportReport& report = source.source.report;
    const bool isFile = !source.source.path.isEmpty();
    stack_->setCurrentIndex(1);
    title_->setText(source.name());

    importOptions_->setVisible(isFile);
    importOptions_->setToolTip(plainToolTip("Read as " + describeFormat(report)));
    converting_.cancel();
    profiling_.cancel();
    columns_.showPlan(nullptr, {});
    rows_->showTable({});

    showFindings(*findings_, {}, report.findings);
    const SourceFile second = source.second.value_or(SecondFile()).source;
    showFindings(*secondFindings_, "In " + QFileInfo(second.path).fileName() + ": ", second.report.findings);
}

void DataPage::showShape() {
    const Table& table = study_.shapedTable();
    const StudyPlanPointer& plan = study_.plan();
    const auto applied = plan ? std::ranges::count_if(plan->shaping.effects, &StepEffect::wasApplied) : 0;
    const QString shape = counted(table.rowCount(), "row") + " and " + counted(table.columnCount(), "column");
    shape_->setText(applied > 0 ? shape + " after " + counted(applied, "step") : shape);
}

void DataPage::showPlan() {
    const StudyPlanPointer plan = study_.plan();
    if (!plan)
        return;
    const SealedCells sealed = sealedCellsOf(study_.sealedPlans(), plan->table, plan->shaping);
    rows_->showTable(plan->table, sealed);
    profiling_.start(
        {}, [plan, sealed](const Job& job) { return profileColumns(*plan, sealed, job); },
        [this, plan](std::vector<ColumnProfile> profiles) {
            columns_.showPlan(plan, std::move(profiles));
            if (!list_->currentIndex().isValid()) {
                const auto predictor = std::ranges::find(plan->uses, Role::Predictor, &ColumnUse::role);
                list_->selectRow(
                    predictor == plan->uses.end() ? 0 : static_cast<int>(predictor - plan->uses.begin()));
            }
            showColumn();
        });
}

int DataPage::currentColumn() const {
    return list_->currentIndex().row();
}

void DataPage::showColumn() {
    const int index = currentColumn();
    if (index < 0)
        return;
    const StudyPlan& plan = *columns_.plan();
    const Column& column = plan.table.column(index);
    const ColumnUse& use = plan.uses[index];
    const ColumnProfile& profile = columns_.profile(index);
    columnName_->setText(column.name());
    showText(columnSummary_,
             inWords(profile.summary, {}) + (profile.counts.size() > 1 ? " in training rows." : ".") +
                 (use.aloneAuc ? " AUC by itself " + formatFixed(*use.aloneAuc, 3) + " (chance is 0.5)."
                               : QString()),
             Tone::Muted);
    type_->setCurrentIndex(static_cast<int>(column.type()));

    QStringList roles{use.wasChosen ? "Automatic" : roleName(use.role) + " (auto)"};
    for (const Role role : choosableRoles)
        roles << roleName(role);
    const bool isFixed = use.role == Role::Outcome || use.role == Role::Split;
    setItems(role_, isFixed ? QStringList(roleName(use.role)) : roles,
             use.wasChosen && !isFixed ? 1 + static_cast<int>(use.role) : 0);
    role_->setDisabled(isFixed);
    histogram_->showChart(histogramOf(plan, column, profile));
}

void DataPage::chooseType(int choice) {
    if (currentColumn() < 0)
        return;
    const auto shown = columns_.plan()->table.columns()[currentColumn()];
    const qsizetype place = study_.data().table.names().indexOf(shown->name());
    const bool isMadeByStep = place < 0;
    const auto asRead = isMadeByStep ? shown : study_.data().table.columns()[place];
    const auto type = static_cast<ColumnType>(choice);
    // Tried first, so that a type that the column cannot take changes nothing.
    converting_.start(
        {}, [asRead, type](const Job&) { convertColumn(*asRead, type); },
        [this, asRead, type, isMadeByStep] {
            study_.editSettings([&](StudySettings& settings) {
                settings.types.erase(asRead->name());
                if (isMadeByStep || type != asRead->type())
                    settings.types[asRead->name()] = type;
            });
        });
}

void DataPage::chooseRole(int choice) {
    if (currentColumn() < 0)
        return;
    const QString name = columns_.plan()->table.column(currentColumn()).name();
    study_.editSettings([&](StudySettings& settings) {
        settings.roles.erase(name);
        if (choice > 0)
            settings.roles[name] = choosableRoles[choice - 1];
    });
}

} // namespace claimlens
