#include "app/pages/data/steps/editors/clause_row.h"
#include "app/pages/data/steps/editors/formula_field.h"
#include "app/pages/data/steps/editors/step_editor.h"
#include "engine/core/errors.h"
#include "widgets/kit/check_list.h"
#include "widgets/kit/tab_order.h"

namespace claimlens {
namespace {

/// A condition built by clicks or typed. Whatever clicks can say passes from one form to the other.
class FilterEditor : public StepEditor {
public:
    FilterEditor(OpenStudy& study, const StepInputPointer& input, const FilterStep& step)
        : StepEditor(study, input), drops_(makeChoice("Keep or drop", {"Keep", "Drop"}, step.drops ? 1 : 0)),
          joiner_(makeChoice("All or any", {"all of these hold", "any of these holds"}, 0)),
          switch_(makeButton({}, ButtonKind::Link)), add_(makeButton("Add a condition", ButtonKind::Link)),
          clauseLayout_(makeColumn({}, 6)), formula_(new FormulaField("Condition", table(), wording())),
          clicked_(widgetOf(makeColumn({clauseLayout_, makeRow({add_, Stretch()})}, 4))),
          typed_(widgetOf(makeColumn({formula_, formula_->hint()}, 4))) {
        setLayout(makeColumn(
            {makeRow({drops_, makeLabel("the rows where"), joiner_, Stretch(), switch_}), clicked_, typed_}));
        formula_->setPlainText(step.condition);
        showForm(asClicks());

        connect(formula_, &FormulaField::submitted, this, &StepEditor::submitted);
        connect(formula_, &QPlainTextEdit::textChanged, this, [this] {
            switch_->setEnabled(asClicks().has_value());
            Q_EMIT edited();
        });
        connect(switch_, &QPushButton::clicked, this, &FilterEditor::switchForm);
        connect(add_, &QPushButton::clicked, this, [this] {
            ClickedCondition longer = clicks();
            longer.clauses.emplace_back();
            showForm(longer);
            rows_.back()->setFocus();
        });
    }

    StepDraft draft() const override {
        const bool drops = drops_->currentIndex() == 1;
        if (isTyped()) {
            const QString condition = formula_->toPlainText();
            return {FilterStep{condition, drops}, condition.trimmed().isEmpty() ? "Type a condition." : ""};
        }
        ClickedCondition whole{.anyIsEnough = clicks().anyIsEnough};
        QString lack;
        QString mistake;
        for (ClauseRow* row : rows_) {
            const Clause clause = row->clause();
            const bool lacksValue = clause.needsValue() && clause.value.isEmpty();
            const QString refusal = clause.column.isEmpty() || lacksValue ? QString() : refusalOf(clause);
            row->markValue(!refusal.isEmpty());
            if (clause.column.isEmpty())
                continue;
            if (lacksValue)
                lack = "Give a value to compare with.";
            else if (!refusal.isEmpty())
                mistake = refusal;
            else
                whole.clauses.push_back(clause);
        }
        const FilterStep step{formulaOf(whole, table(), decimalHabits()), drops};
        if (!mistake.isEmpty())
            return {step, mistake, true};
        return {step, lack.isEmpty() && whole.clauses.empty() ? "Choose a column to test." : lack};
    }

    void showProblem(const StepProblem& problem) override {
        if (problem.place && isTyped())
            formula_->markError(*problem.place);
    }

private:
    static constexpr std::size_t mostClauses = 6;

    bool isTyped() const { return rows_.empty(); }

    /// Why a clause cannot be written. Empty if it can.
    QString refusalOf(const Clause& clause) const {
        try {
            formulaOf(clause, table(), decimalHabits());
            return {};
        } catch (const Error& error) {
            return error.message(wording());
        }
    }

    std::optional<ClickedCondition> asClicks() const {
        const auto found = clickedConditionOf(formula_->toPlainText().trimmed(), table(), decimalHabits());
        return found && found->clauses.size() <= mostClauses ? found : std::nullopt;
    }

    ClickedCondition clicks() const {
        ClickedCondition condition{.anyIsEnough = joiner_->currentIndex() == 1};
        for (const ClauseRow* row : rows_)
            condition.clauses.push_back(row->clause());
        return condition;
    }

    void showValues() override {
        for (ClauseRow* row : rows_)
            row->showValues(input());
    }

    void switchForm() {
        if (isTyped()) {
            showForm(asClicks());
        } else {
            formula_->setPlainText(std::get<FilterStep>(draft().action).condition);
            formula_->moveCursor(QTextCursor::End);
            showForm(std::nullopt);
        }
        setFocus();
        Q_EMIT edited();
    }

    void addRow(const Clause& clause) {
        const auto place = std::ssize(rows_);
        ClauseRow* row = rows_.emplace_back(new ClauseRow(static_cast<int>(place) + 1, input(), clause));
        clauseLayout_->addWidget(row);
        connect(row, &ClauseRow::edited, this, &StepEditor::edited);
        connect(row, &ClauseRow::submitted, this, &StepEditor::submitted);
        connect(row, &ClauseRow::removalRequested, this, [this, place] {
            ClickedCondition shorter = clicks();
            shorter.clauses.erase(shorter.clauses.begin() + place);
            showForm(shorter);
            setFocus();
            Q_EMIT edited();
        });
    }

    /// Without a condition, the form for typing.
    void showForm(std::optional<ClickedCondition> condition) {
        for (ClauseRow* row : std::exchange(rows_, {})) {
            row->hide();
            row->deleteLater();
        }
        if (condition) {
            condition->clauses.resize(std::max<std::size_t>(1, condition->clauses.size()));
            for (const Clause& clause : condition->clauses)
                addRow(clause);
            joiner_->setCurrentIndex(condition->anyIsEnough ? 1 : 0);
        }
        joiner_->setVisible(rows_.size() > 1);
        add_->setEnabled(rows_.size() < mostClauses);
        clicked_->setHidden(isTyped());
        typed_->setVisible(isTyped());
        switch_->setText(isTyped() ? "Build it by clicks" : "Type it as a formula");
        named(switch_, switch_->text())->setEnabled(!isTyped() || asClicks());
        orderTabsByLayout(*this);
        setFocusProxy(isTyped() ? static_cast<QWidget*>(formula_) : rows_.front());
    }

    QComboBox* drops_;
    QComboBox* joiner_;
    QPushButton* switch_;
    QPushButton* add_;
    QBoxLayout* clauseLayout_;
    FormulaField* formula_;
    QWidget* clicked_;
    QWidget* typed_;
    std::vector<ClauseRow*> rows_;
};

class CopiesEditor : public StepEditor {
public:
    CopiesEditor(OpenStudy& study, const StepInputPointer& input, const DropCopiesStep& step)
        : StepEditor(study, input), ignored_(new CheckList("Columns that may differ")) {
        ignored_->showChecks(table().names(), step.ignored);
        ignored_->setFixedHeight(2 * ignored_->sizeHint().height());
        QLabel* help = makeParagraph(
            "Of rows that are alike in every column, the first is kept. Tick any column in which "
            "copies may differ, such as a row number.",
            Tone::Muted);
        setLayout(makeRow({{ignored_, 1}, {makeColumn({help, Stretch()}), 1}}, 16));
        setFocusProxy(ignored_);
        connect(ignored_, &QListWidget::itemChanged, this, &StepEditor::edited);
    }

    StepDraft draft() const override { return {DropCopiesStep{ignored_->ticked()}}; }

private:
    CheckList* ignored_;
};

} // namespace

StepEditor* editorOf(OpenStudy& study, const StepInputPointer& input, const FilterStep& step) {
    return new FilterEditor(study, input, step);
}

StepEditor* editorOf(OpenStudy& study, const StepInputPointer& input, const DropCopiesStep& step) {
    return new CopiesEditor(study, input, step);
}

} // namespace claimlens
