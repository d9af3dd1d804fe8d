#include "app/pages/decide/runs_table.h"

#include "engine/present/business_words.h"
#include "engine/present/verdict.h"
#include "widgets/kit/controls.h"
#include "widgets/theme/theme.h"

#include <QTimer>

#include <algorithm>

namespace claimlens {

RunsTable::RunsTable(OpenStudy& study, QObject* parent) : QAbstractTableModel(parent), study_(study) {
    connect(&pricing_, &JobSlot::changed, this, [this] {
        if (!pricing_.isRunning() && std::exchange(isBehind_, false))
            QTimer::singleShot(0, this, &RunsTable::price);
    });
    // Another study's runs have the same numbers.
    connect(&study, &OpenStudy::replaced, this, [this] {
        pricing_.cancel();
        costs_.clear();
    });
}

void RunsTable::showRuns() {
    std::vector<RunNumber> runs;
    std::vector<Pairing> pairings;
    std::vector<ModelColumn> columns;
    for (const Run* run : study_.runs().listed()) {
        runs.push_back(run->number);
        pairings.push_back(pairingOf(*run, study_.runs()));
    }
    for (const Run& run : study_.runs().all)
        for (const ModelResultPointer& model : run.results.models)
            if (!run.label.isDeleted && std::ranges::count(columns, model->name, &ModelColumn::name) == 0)
                columns.push_back({model->name, model->title});

    // A reset would lose the cursor and any name that is being typed.
    const bool resets = runs != runs_ || columns != columns_;
    if (resets)
        beginResetModel();
    runs_ = std::move(runs);
    pairings_ = std::move(pairings);
    columns_ = std::move(columns);
    if (resets)
        endResetModel();
    announceFigures();
}

RunsTable::Costs RunsTable::costsOf(const RunHistory& history, const DecisionSettings& decision,
                                    const JobControl& job) {
    Costs costs;
    for (const Run* run : history.listed()) {
        job.throwIfCancelled();
        if (run->results.isEmpty())
            continue;
        try {
            const Comparison comparison(run->results, decision);
            for (const Standing& standing : comparison.standings())
                if (standing.rule)
                    costs[{run->number, standing.model->name}] = standing.assessment.cost;
        } catch (const Error&) {
            // Today's costs can name a column that this run lacks. It is listed without a cost.
            continue;
        }
    }
    return costs;
}

void RunsTable::price() {
    // Replacing the job at every move would show nothing until the slider stopped.
    isBehind_ = pricing_.isRunning();
    if (isBehind_)
        return;
    pricing_.start(
        {},
        [history = study_.runs(), decision = study_.decision()](const Job& job) {
            return costsOf(history, decision, job);
        },
        [this](Costs costs) {
            costs_ = std::move(costs);
            announceFigures();
        });
}

/// Not the names, since that would wipe one that is being typed.
void RunsTable::announceFigures() {
    if (!columns_.empty())
        Q_EMIT dataChanged(index(0, 1), index(rowCount() - 1, columnCount() - 1));
}

const Run* RunsTable::runAt(int row) const {
    return row < 0 || row >= rowCount() ? nullptr : study_.runs().find(runs_[row]);
}

int RunsTable::rowOf(RunNumber number) const {
    const auto found = std::ranges::find(runs_, number);
    return found == runs_.end() ? -1 : static_cast<int>(found - runs_.begin());
}

QString RunsTable::modelOfColumn(int column) const {
    return column < 1 ? QString() : columns_[column - 1].name;
}

const ModelResult* RunsTable::resultAt(const QModelIndex& index) const {
    const Run* run = runAt(index.row());
    if (!run || index.column() < 1)
        return nullptr;
    const auto found =
        std::ranges::find(run->results.models, modelOfColumn(index.column()), &ModelResult::name);
    return found == run->results.models.end() ? nullptr : found->get();
}

std::optional<RunModel> RunsTable::modelAt(const QModelIndex& index) const {
    const ModelResult* model = resultAt(index);
    return model ? std::optional(RunModel{runs_[index.row()], model->name}) : std::nullopt;
}

int RunsTable::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(runs_.size());
}

int RunsTable::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : 1 + static_cast<int>(columns_.size());
}

QVariant RunsTable::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation == Qt::Vertical)
        return {};
    if (role == Qt::DisplayRole)
        return section == 0 ? study_.decision().wording.say("Run") : columns_[section - 1].title;
    if (role == Qt::TextAlignmentRole)
        return QVariant::fromValue(Qt::AlignLeft | Qt::AlignVCenter);
    return role == Qt::ToolTipRole && section > 0 ? "Click to tick this model in every run." : QVariant();
}

Qt::ItemFlags RunsTable::flags(const QModelIndex& index) const {
    Qt::ItemFlags flags = QAbstractTableModel::flags(index);
    flags.setFlag(Qt::ItemIsEditable, index.column() == 0);
    flags.setFlag(Qt::ItemIsUserCheckable, resultAt(index) && isPaired(index.row()));
    return flags;
}

QVariant RunsTable::data(const QModelIndex& index, int role) const {
    const Run* run = runAt(index.row());
    if (!run)
        return {};
    if (role == Qt::ForegroundRole)
        return isPaired(index.row()) ? theme().text : theme().mutedText;
    if (index.column() == 0)
        return nameData(*run, role);
    const ModelResult* model = resultAt(index);
    return model ? modelData(index, *model, role) : QVariant();
}

QVariant RunsTable::nameData(const Run& run, int role) const {
    const QString numbered = QString::number(run.number) + ". " + run.label.name;
    const bool isCurrent = run.number == study_.runs().current;
    switch (role) {
    case Qt::DisplayRole:
        return numbered;
    case Qt::EditRole:
        return run.label.name;
    case Qt::FontRole:
        return theme().font(13, isCurrent ? QFont::DemiBold : QFont::Normal);
    case Qt::DecorationRole:
        return run.label.isPinned ? themedIcon("pin") : QVariant();
    case Qt::ToolTipRole:
        return plainToolTip((numbered + (isCurrent ? " (in use)\n" : "\n") + run.label.note).trimmed());
    case Qt::AccessibleTextRole:
        return numbered + (isCurrent ? ", in use" : "") + (run.label.isPinned ? ", pinned" : "");
    default:
        return {};
    }
}

QVariant RunsTable::modelData(const QModelIndex& index, const ModelResult& model, int role) const {
    const RunModel which{runs_[index.row()], model.name};
    if (role == Qt::CheckStateRole && isPaired(index.row()))
        return study_.overlay().indexOf(which) ? Qt::Checked : Qt::Unchecked;
    const bool isChosen = which == RunModel{study_.runs().current, study_.study().chosenModel};
    if (role == Qt::FontRole)
        return theme().font(12, isChosen ? QFont::DemiBold : QFont::Normal);
    const auto found = costs_.find({which.run, which.model});
    const QString cost =
        found == costs_.end() ? QString("–") : study_.decision().wording.money(found->second);
    const bool isShortened = found != costs_.end() && !study_.decision().wording.countsErrors;
    if (role == Qt::DisplayRole)
        return (isShortened ? shortAmount(found->second) : cost) + '\n' +
               formatAuc(model.assessed.overallAuc()) + (isChosen ? " ★" : "");
    if (role == Qt::ToolTipRole)
        return plainToolTip(study_.decision().wording.say("%1%2\n{Cost|Errors} %3\nAUC %4", model.title,
                                                          isChosen ? ", the chosen model" : "", cost,
                                                          formatAuc(model.assessed)));
    return {};
}

bool RunsTable::setData(const QModelIndex& index, const QVariant& value, int role) {
    const Run* run = runAt(index.row());
    if (run && role == Qt::EditRole && !value.toString().simplified().isEmpty()) {
        RunLabel label = run->label;
        label.name = value.toString().simplified();
        study_.relabelRun(run->number, label);
        return true;
    }
    const std::optional<RunModel> model = modelAt(index);
    if (role != Qt::CheckStateRole || !model)
        return false;
    std::vector<RunModel> ticks = study_.overlay().sources;
    std::erase(ticks, *model);
    if (value.toInt() == Qt::Checked)
        ticks.push_back(*model);
    study_.tick(std::move(ticks));
    return true;
}

} // namespace claimlens
