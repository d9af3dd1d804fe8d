#include "app/pages/decide/loss_matrix_dialog.h"

#include "app/pages/decide/cost_edits.h"
#include "engine/decide/business_costs.h"
#include "widgets/kit/panels.h"

#include <QGridLayout>

namespace claimlens {

LossMatrixDialog::LossMatrixDialog(OpenStudy& study, QWidget* parent)
    : QDialog(parent), study_(study), classCount_(study.results().plan->outcome.classCount()),
      problem_(named(makeParagraph(), "Loss problem")) {
    setWindowTitle("Loss matrix");
    setAttribute(Qt::WA_DeleteOnClose);
    const Outcome& outcome = study.results().plan->outcome;
    const QStringList decisions = decisionNames(outcome, study.decision().wording);
    const LossMatrix losses = study.decision().lossesFor(classCount_);
    auto* grid = new QGridLayout;
    for (int actual = 0; actual < decisions.size(); ++actual) {
        grid->addWidget(makeLabel("Decide: " + decisions[actual].left(24), Tone::Muted), 0, actual + 1);
        grid->addWidget(makeLabel("Actual: " + outcome.classNames[actual].left(24), Tone::Muted), actual + 1,
                        0);
        for (int decided = 0; decided < decisions.size(); ++decided) {
            QLineEdit* cell = cells_.emplace_back(makeField(
                QString("The loss of %1 on %2").arg(decisions[decided], outcome.classNames[actual])));
            cell->setText(textWithCurrency(losses.at(actual, decided), study.decision().wording,
                                           study_.data().decimalHabits()));
            cell->setMinimumWidth(outcome.isBinary() ? 220 : 70);
            grid->addWidget(cell, actual + 1, decided + 1);
            connect(cell, &QLineEdit::editingFinished, this, &LossMatrixDialog::apply);
        }
    }
    grid->setRowStretch(grid->rowCount(), 1);

    QPushButton* done = makeButton("Done", ButtonKind::Primary);
    connect(done, &QPushButton::clicked, this, [this] {
        if (apply())
            accept();
    });
    connect(&study, &OpenStudy::opened, this, [this] {
        // What is half typed belongs to the study before.
        for (QLineEdit* cell : cells_)
            cell->disconnect(this);
        reject();
    });
    problem_->hide();
    QLabel* help = makeParagraph(
        study.decision().wording.say(
            "What each decision costs on each kind of {claim}. Give a profit as a negative number. A cost "
            "can depend on a column, as in 50 + 40% of amount. If that column is known only afterwards, "
            "decisions use its average, and the results use each {claim}'s real amount."),
        Tone::Muted);
    setPageLayout(
        this,
        makeColumn(
            {help, {new Card({}, {scrolling(widgetOf(grid))}), 1}, problem_, makeRow({Stretch(), done})},
            12));
    const int classes = static_cast<int>(classCount_);
    resize(std::min(1100, std::max(660, 200 + 130 * classes)), std::min(640, 210 + 36 * classes));
}

bool LossMatrixDialog::apply() {
    QLineEdit* unread = nullptr;
    const QString problem = study_.editDecision([&](DecisionSettings& decision) {
        LossMatrix losses(classCount_);
        for (std::size_t index = 0; index < cells_.size(); ++index) {
            unread = cells_[index];
            Loss& loss = losses.at(index / classCount_, index % classCount_);
            loss = Loss::parse(spelledOutCost(unread->text(), study_.results().plan->table),
                               unread->accessibleName(), study_.data().decimalHabits());
            if (unread->isModified())
                takeCurrency(decision, unread->text(), loss, study_.data());
        }
        unread = nullptr;
        setLosses(decision, losses);
    });
    for (QLineEdit* cell : cells_)
        markInvalid(cell, cell == unread);
    showText(problem_, problem, Tone::Error);
    return problem.isEmpty();
}

} // namespace claimlens
