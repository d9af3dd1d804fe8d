#include "app/pages/decide/runs_panel.h"

#include "app/pages/common/page.h"
#include "app/pages/decide/runs_table.h"
#include "engine/study/model_difference.h"
#include "widgets/kit/controls.h"
#include "widgets/kit/scaling.h"
#include "widgets/tables/figure_view.h"
#include "widgets/theme/theme.h"

#include <QHeaderView>
#include <QTableView>

#include <algorithm>

namespace claimlens {
namespace {

/// The models that can decide, the cheapest first.
std::vector<std::size_t> fromCheapest(const Comparison& comparison) {
    const std::vector<Standing>& standings = comparison.standings();
    std::vector<std::size_t> models;
    for (std::size_t model = 0; model < standings.size(); ++model)
        if (standings[model].rule)
            models.push_back(model);
    std::ranges::stable_sort(models, {}, [&](std::size_t model) { return standings[model].assessment.cost; });
    return models;
}

} // namespace

RunsPanel::RunsPanel(OpenStudy& study)
    : study_(study), table_(new RunsTable(study, this)), view_(named(new QTableView, "Runs")),
      difference_(named(makeParagraph(), "Difference")), note_(makeField("Note on the run")),
      restore_(makeButton("Restore", ButtonKind::Link)),
      choose_(makeButton("Choose this model", ButtonKind::Link)),
      rename_(makeButton("Rename", ButtonKind::Link)), pin_(makeButton("Pin", ButtonKind::Link)),
      delete_(makeButton("Delete", ButtonKind::Link)) {
    view_->setModel(table_);
    styleTable(view_);
    view_->setWordWrap(true);
    view_->horizontalHeader()->setMinimumSectionSize(1);
    followScale(view_, [this] {
        view_->verticalHeader()->setDefaultSectionSize(tableRowHeight() +
                                                       QFontMetrics(theme().font()).lineSpacing());
    });
    view_->setSelectionBehavior(QAbstractItemView::SelectItems);
    view_->setEditTriggers(QAbstractItemView::DoubleClicked | QAbstractItemView::EditKeyPressed);
    view_->horizontalHeader()->setSectionsClickable(true);
    view_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    // A click on a heading ticks the column, and would otherwise move the cursor too.
    disconnect(view_->horizontalHeader(), &QHeaderView::sectionPressed, view_, nullptr);
    restore_->setToolTip("Bring back this run's settings and models.");
    choose_->setToolTip("Make this the model that scoring and the report use. Its run is restored.");
    pin_->setToolTip("A pinned run keeps its models, however much memory the runs take.");
    difference_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    difference_->setAlignment(Qt::AlignTop);
    followScale(difference_,
                [this] { difference_->setMinimumHeight(3 * QFontMetrics(theme().font()).lineSpacing()); });
    QLabel* key = makeParagraph({}, Tone::Muted);
    followWording(study, key, [key](const Wording& wording) {
        key->setText(wording.say(
            "Each model's {cost|errors}, and under that its AUC. Tick the models to draw, from any runs."));
    });
    setLayout(makeColumn(
        {key, {view_, 1}, makeRow({{note_, 1}, restore_, choose_, rename_, pin_, delete_}, 6), difference_},
        6));
    setContentsMargins(0, 6, 0, 0);

    constexpr int restInMilliseconds = 150;
    rest_.setSingleShot(true);
    rest_.setInterval(restInMilliseconds);
    connect(&rest_, &QTimer::timeout, this, &RunsPanel::compare);
    connect(&comparing_, &JobSlot::failed, this,
            [this](const QString& problem) { showText(difference_, problem, Tone::Muted); });
    connect(table_, &RunsTable::dataChanged, this, &RunsPanel::fitColumns);
    connect(view_->selectionModel(), &QItemSelectionModel::currentChanged, this, &RunsPanel::showSelection);
    connectActions();
    (new WhenVisible(this, [this] { showRuns(); }))->on(study, &OpenStudy::runsChanged);
    (new WhenVisible(this, [this] {
        table_->price();
        showSelection();
    }))->on(study, &OpenStudy::comparisonChanged);
}

void RunsPanel::connectActions() {
    const auto onClick = [this](QPushButton* button, const std::function<void(RunNumber)>& action) {
        connect(button, &QPushButton::clicked, this, [this, action] {
            if (const Run* run = selectedRun())
                action(run->number);
        });
    };
    onClick(restore_, [this](RunNumber run) { study_.restoreRun(run); });
    onClick(delete_, [this](RunNumber run) { study_.deleteRun(run); });
    onClick(pin_, [this](RunNumber run) {
        relabel(run, [](RunLabel& label) { label.isPinned = !label.isPinned; });
    });
    onClick(rename_, [this](RunNumber run) {
        view_->setCurrentIndex(table_->index(table_->rowOf(run), 0));
        view_->edit(view_->currentIndex());
    });
    onClick(choose_, [this](RunNumber) {
        if (const std::optional<RunModel> model = table_->modelAt(view_->currentIndex()))
            study_.chooseModel(*model);
    });
    connect(view_->horizontalHeader(), &QHeaderView::sectionClicked, this,
            [this](int column) { study_.tick(inEveryRun(table_->modelOfColumn(column), study_.runs())); });
    connect(note_, &QLineEdit::editingFinished, this, [this] {
        if (note_->isModified()) {
            note_->setModified(false);
            relabel(noted_, [this](RunLabel& label) { label.note = note_->text().trimmed(); });
        }
    });
    connect(&study_, &OpenStudy::replaced, this, [this] {
        note_->setModified(false);
        current_ = noRun;
    });
}

void RunsPanel::relabel(RunNumber number, const std::function<void(RunLabel&)>& edit) {
    if (const Run* run = study_.runs().find(number)) {
        RunLabel label = run->label;
        edit(label);
        study_.relabelRun(number, label);
    }
}

const Run* RunsPanel::selectedRun() const {
    return table_->runAt(view_->currentIndex().row());
}

void RunsPanel::showRuns() {
    table_->showRuns();
    view_->viewport()->update();
    const bool isAnotherInUse = std::exchange(current_, study_.runs().current) != study_.runs().current;
    if (!selectedRun() || (isAnotherInUse && selectedRun()->number != current_))
        view_->setCurrentIndex(table_->index(table_->rowOf(current_), 0));
    showSelection();
}

void RunsPanel::showSelection() {
    const Run* run = selectedRun();
    for (QWidget* control : std::initializer_list<QWidget*>{note_, rename_, pin_, delete_})
        control->setEnabled(run);
    restore_->setEnabled(run && (run->number != study_.runs().current || study_.resultsAreStale()));
    choose_->setEnabled(table_->modelAt(view_->currentIndex()).has_value());
    const QString pinText = run && run->label.isPinned ? "Unpin" : "Pin";
    named(pin_, pinText)->setText(pinText);
    if (run && (run->number != noted_ || !note_->isModified())) {
        noted_ = run->number;
        note_->setText(run->label.note);
        note_->setCursorPosition(0);
        note_->setPlaceholderText(QString("Note on run %1").arg(noted_));
    }

    comparing_.cancel();
    rest_.stop();
    if (const QString text = remark(); !text.isEmpty()) {
        showText(difference_, text, Tone::Muted);
    } else {
        showText(difference_, "Comparing…", Tone::Muted);
        rest_.start();
    }
}

QString RunsPanel::remark() const {
    const Run* run = selectedRun();
    const RunHistory& runs = study_.runs();
    if (!run || !study_.shownComparison())
        return "Each training is kept here as a run.";
    if (const Pairing pairing = pairingOf(*run, runs); pairing != Pairing::Paired)
        return inWords(pairing, study_.decision().wording);
    const ThresholdOrigin origin = study_.decision().origin;
    if (run->kept == Kept::Scores &&
        (origin == ThresholdOrigin::TrainingMinimum || origin == ThresholdOrigin::Target))
        return "The threshold in force needs this run's training scores, which were dropped to save memory. "
               "Restore the run to have them again.";
    if (run->kept == Kept::Scores && (runs.ticks.empty() || view_->currentIndex().column() == 0))
        return "Its fitted models were dropped to save memory. Its scores can still be compared, and "
               "restoring it trains it again.";
    if (runs.ticks.empty())
        return rivalRun() ? ""
                          : "Each training is kept here as a run. Change something in Setup "
                            "and train again to see whether it helped.";
    return fromCheapest(*study_.shownComparison()).size() < 2
               ? "Tick another model to see how the two differ."
               : "";
}

/// The run to set against the one in use: the selected one, or else the latest other that can be.
const Run* RunsPanel::rivalRun() const {
    const RunHistory& runs = study_.runs();
    std::vector<const Run*> candidates = runs.listed();
    candidates.insert(candidates.begin(), selectedRun());
    for (const Run* run : candidates)
        if (run && run->number != runs.current && pairingOf(*run, runs) == Pairing::Paired)
            return run;
    return nullptr;
}

void RunsPanel::compare() {
    if (!study_.runs().ticks.empty()) {
        compareTicked();
    } else if (const Run* rival = rivalRun()) {
        const auto work = [runs = study_.runs(), other = rival->number,
                           decision = study_.decision()](const Job& job) {
            const std::optional<ModelDifference> found = differenceBetweenRuns(runs, other, decision, job);
            return found ? inWords(*found, decision.wording)
                         : "One of the two runs has no model with a threshold, so they cannot be compared.";
        };
        comparing_.start({}, work, [this](const QString& text) { showText(difference_, text, Tone::Body); });
    }
}

/// Sets the cheapest ticked model against the one under the cursor, or else against the next that differs.
void RunsPanel::compareTicked() {
    const ComparisonPointer comparison = study_.shownComparison();
    const std::vector<std::size_t> models =
        comparison ? fromCheapest(*comparison) : std::vector<std::size_t>();
    if (models.size() < 2)
        return;
    const auto pointedAt =
        study_.overlay().indexOf(table_->modelAt(view_->currentIndex()).value_or(RunModel()));
    const auto aucOf = [&](std::size_t model) {
        return comparison->results().models[model]->assessed.overallAuc();
    };
    auto rival = std::find(models.begin() + 1, models.end(), pointedAt);
    // A model that a change did not touch is its own twin, which says nothing.
    if (rival == models.end())
        rival =
            std::ranges::find_if(models, [&](std::size_t model) { return aucOf(model) != aucOf(models[0]); });
    const auto work = [comparison, cheapest = models[0],
                       other = rival == models.end() ? models[1] : *rival](const Job& job) {
        return inWords(differenceBetween(*comparison, cheapest, other, job), comparison->wording());
    };
    comparing_.start({}, work, [this](const QString& text) { showText(difference_, text, Tone::Body); });
}

/// The figures take what they need, and the names the rest.
void RunsPanel::fitColumns() {
    constexpr int narrowestNames = 90;
    constexpr int tickAndMargins = 38;
    const QFontMetrics metrics(theme().font(12, QFont::DemiBold));
    int room = view_->viewport()->width();
    for (int column = 1; column < table_->columnCount(); ++column) {
        // The view's own measure would let a figure wrap, as the names do.
        int needed = view_->horizontalHeader()->sectionSizeHint(column);
        for (int row = 0; row < table_->rowCount(); ++row)
            needed = std::max(needed, metrics.size(0, table_->index(row, column).data().toString()).width() +
                                          theme().scaled(tickAndMargins));
        view_->setColumnWidth(column, needed);
        room -= needed;
    }
    view_->setColumnWidth(0, std::max(theme().scaled(narrowestNames), room));
}

void RunsPanel::resizeEvent(QResizeEvent* event) {
    QWidget::resizeEvent(event);
    fitColumns();
}

} // namespace claimlens
