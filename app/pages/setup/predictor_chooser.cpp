#include "app/pages/setup/predictor_chooser.h"

#include "engine/core/text.h"
#include "engine/present/plan_summary.h"
#include "widgets/kit/controls.h"
#include "widgets/tables/figure_view.h"
#include "widgets/theme/theme.h"

#include <QHeaderView>
#include <QSortFilterProxyModel>
#include <QTableView>

#include <algorithm>

namespace claimlens {

/// A row for each column of a plan's table.
class ColumnRolesModel : public QAbstractTableModel {
public:
    enum Field : std::uint8_t { NameField, TypeField, RoleField, AucField, FieldCount };
    using QAbstractTableModel::QAbstractTableModel;

    const StudyPlan& plan() const { return *plan_; }

    /// The selection stays, unless the table has other columns.
    void showPlan(StudyPlanPointer plan) {
        const bool sameRows = plan_ && plan && plan_->uses.size() == plan->uses.size();
        if (!sameRows)
            beginResetModel();
        plan_ = std::move(plan);
        if (sameRows)
            Q_EMIT dataChanged(index(0, 0), index(rowCount({}) - 1, FieldCount - 1));
        else
            endResetModel();
    }

    int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() || !plan_ ? 0 : static_cast<int>(plan_->uses.size());
    }
    int columnCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : FieldCount; }

    QVariant data(const QModelIndex& at, int role) const override {
        if (!at.isValid())
            return {};
        const Column& column = plan_->table.column(at.row());
        const ColumnUse& use = plan_->uses[at.row()];
        if (role == Qt::DisplayRole)
            return QStringList{column.name(), capitalised(typeName(column.type())), roleName(use.role),
                               use.aloneAuc ? formatFixed(*use.aloneAuc, 3) : QString()}
                .value(at.column());
        if (role == Qt::ForegroundRole && !isPredicting(use.role))
            return use.role == Role::Afterwards && at.column() == RoleField ? theme().warning
                                                                            : theme().faintText;
        return {};
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        static const QStringList headings{"Column", "Type", "Role", "AUC alone"};
        if (role == Qt::TextAlignmentRole)
            return static_cast<int>(Qt::AlignLeft | Qt::AlignVCenter);
        return orientation == Qt::Horizontal && role == Qt::DisplayRole ? headings.value(section)
                                                                        : QVariant();
    }

private:
    StudyPlanPointer plan_;
};

PredictorChooser::PredictorChooser(OpenStudy& study, QWidget* parent)
    : QDialog(parent), study_(study), model_(new ColumnRolesModel(this)),
      shown_(new QSortFilterProxyModel(this)), search_(makeField("Search columns")),
      view_(named(new QTableView, "Columns to choose from")),
      targets_(named(makeLabel({}, Tone::Muted), "Columns chosen")),
      summary_(named(makeParagraph(), "Predictors chosen")) {
    setWindowTitle("Choose predictors");
    setAttribute(Qt::WA_DeleteOnClose);
    search_->setPlaceholderText("Search, with * for any text");
    search_->setClearButtonEnabled(true);
    shown_->setSourceModel(model_);
    shown_->setFilterCaseSensitivity(Qt::CaseInsensitive);
    shown_->setSortCaseSensitivity(Qt::CaseInsensitive);
    styleTable(view_);
    view_->setModel(shown_);
    view_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    view_->setSelectionBehavior(QAbstractItemView::SelectRows);
    QHeaderView* header = view_->horizontalHeader();
    header->setSectionsClickable(true);
    header->setSortIndicator(-1, Qt::AscendingOrder);
    header->setSectionResizeMode(ColumnRolesModel::NameField, QHeaderView::Stretch);
    view_->setSortingEnabled(true);
    view_->setColumnWidth(ColumnRolesModel::RoleField,
                          fontMetrics().horizontalAdvance(roleName(Role::Afterwards) + "mmm"));

    QPushButton* done = makeButton("Done", ButtonKind::Primary);
    // Enter in the search field must neither change roles nor close the dialog.
    done->setAutoDefault(false);
    QBoxLayout* actions = makeRow(
        {makeAction("Use", [this](ChosenRoles& roles) { use(roles); }),
         makeAction("Use only these", [this](ChosenRoles& roles) { useOnly(roles); }),
         makeAction("Leave out", [this](ChosenRoles& roles) { assign(roles, Role::Excluded); }),
         makeAction("Known afterwards", [this](ChosenRoles& roles) { assign(roles, Role::Afterwards); }),
         Stretch(), done});
    setPageLayout(
        this, makeColumn({makeRow({{search_, 1}, {targets_, 1}}, 12), {view_, 1}, summary_, actions}, 10));
    resize(720, 540);

    connect(done, &QPushButton::clicked, this, &QDialog::accept);
    connect(search_, &QLineEdit::textChanged, this, [this](const QString& text) {
        view_->clearSelection();
        // Only * is special, since names often hold brackets and question marks.
        shown_->setFilterRegularExpression(QRegularExpression::escape(text.trimmed()).replace("\\*", ".*"));
        showTargets();
    });
    connect(view_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &PredictorChooser::showTargets);
    connect(&study, &OpenStudy::planChanged, this, &PredictorChooser::showPlan);
    connect(&study, &OpenStudy::opened, this, &QDialog::reject);
    showPlan();
}

QPushButton* PredictorChooser::makeAction(const QString& text,
                                          const std::function<void(ChosenRoles&)>& change) {
    QPushButton* button = actions_.emplace_back(makeButton(text));
    button->setAutoDefault(false);
    connect(button, &QPushButton::clicked, this, [this, change] {
        study_.editSettings([&](StudySettings& settings) { change(settings.roles); });
    });
    return button;
}

Rows PredictorChooser::targets() const {
    Rows columns;
    const auto addRows = [&](int first, int last) {
        for (int row = first; row <= last; ++row) {
            const auto index = static_cast<RowIndex>(shown_->mapToSource(shown_->index(row, 0)).row());
            if (const Role role = model_->plan().uses[index].role;
                role != Role::Outcome && role != Role::Split)
                columns.push_back(index);
        }
    };
    const QItemSelection selection = view_->selectionModel()->selection();
    for (const QItemSelectionRange& range : selection)
        addRows(range.top(), range.bottom());
    if (selection.isEmpty())
        addRows(0, shown_->rowCount() - 1);
    std::ranges::sort(columns);
    columns.erase(std::unique(columns.begin(), columns.end()), columns.end());
    return columns;
}

void PredictorChooser::use(ChosenRoles& roles) const {
    const Rows columns = targets();
    for (const RowIndex index : columns) {
        const QString& name = model_->plan().table.column(index).name();
        const auto chosen = roles.find(name);
        // Among many, a leak or an identifier would slip in unseen, so the checks keep their say.
        if (columns.size() == 1)
            roles[name] = Role::Predictor;
        else if (chosen != roles.end() && !isPredicting(chosen->second))
            roles.erase(chosen);
    }
}

void PredictorChooser::useOnly(ChosenRoles& roles) const {
    use(roles);
    const Rows kept = targets();
    const StudyPlan& plan = model_->plan();
    for (RowIndex index = 0; index < plan.uses.size(); ++index)
        if (isPredicting(plan.uses[index].role) && !std::ranges::binary_search(kept, index))
            roles[plan.table.column(index).name()] = Role::Excluded;
}

void PredictorChooser::assign(ChosenRoles& roles, Role role) const {
    for (const RowIndex index : targets()) {
        // Merely left out, what is known only afterwards could steer the costs.
        const bool isOutAlready = role == Role::Excluded && !isPredicting(model_->plan().uses[index].role);
        if (!isOutAlready)
            roles[model_->plan().table.column(index).name()] = role;
    }
}

void PredictorChooser::showPlan() {
    const StudyPlanPointer& plan = study_.plan();
    model_->showPlan(plan);
    if (plan && plan->stoppedAt == StudyPlan::Stage::Predictors)
        showText(summary_, plan->problem, Tone::Error);
    else
        showText(summary_, plan && plan->training ? describePredictors(*plan) : QString(), Tone::Muted);
    showTargets();
}

void PredictorChooser::showTargets() {
    const std::size_t count = targets().size();
    targets_->setText(count == 0 ? "No column to change."
                                 : QString("The buttons change the %1 %2.")
                                       .arg(counted(count, "column"),
                                            view_->selectionModel()->hasSelection() ? "selected" : "shown"));
    for (QPushButton* action : actions_)
        action->setEnabled(count > 0);
}

} // namespace claimlens
