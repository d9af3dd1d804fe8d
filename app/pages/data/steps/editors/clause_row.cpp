#include "app/pages/data/steps/editors/clause_row.h"

#include "app/pages/data/steps/editors/level_counts.h"
#include "engine/core/text.h"
#include "widgets/kit/controls.h"
#include "widgets/kit/scaling.h"

namespace claimlens {
namespace {

/// Such as "18 to 90". Empty for a column of gaps.
QString rangeHintOf(const Column& column) {
    double least = missingNumber;
    double most = missingNumber;
    for (const double value : column.numbers()) {
        least = std::fmin(least, value);
        most = std::fmax(most, value);
    }
    const auto text = [&](double value) {
        return column.type() == ColumnType::Date ? formatDate(std::floor(value)) : formatNumber(value);
    };
    return std::isnan(least) ? QString() : text(least) + " to " + text(most);
}

} // namespace

ClauseRow::ClauseRow(int number, StepInputPointer input, const Clause& clause)
    : input_(std::move(input)),
      column_(makeCombo(QString("Column %1").arg(number), input_->table().names(), 16)),
      test_(makeCombo(QString("Test %1").arg(number), {}, 11)),
      level_(makeCombo(QString("Level %1").arg(number))),
      amount_(makeField(QString("Value %1").arg(number), 190)) {
    column_->setPlaceholderText("Choose a column…");
    column_->setCurrentIndex(column_->findText(clause.column));
    level_->setEditable(true);
    level_->setInsertPolicy(QComboBox::NoInsert);
    // Completing "A" to "Auto" would make a short level impossible to type.
    level_->setCompleter(nullptr);
    level_->lineEdit()->setPlaceholderText("Choose or type…");
    level_->setEditText(clause.value);
    setScaledWidth(level_, 190);
    amount_->setText(clause.value);
    QPushButton* remove =
        named(makeButton("Remove", ButtonKind::Link), QString("Remove condition %1").arg(number));
    setLayout(makeRow({column_, test_, level_, amount_, remove, Stretch()}));
    setFocusProxy(column_);
    showTests(clause.test);
    showValues(input_);

    connect(column_, &QComboBox::activated, this, [this] {
        showTests(this->clause().test);
        level_->clear();
        amount_->clear();
        showValues(input_);
        Q_EMIT edited();
    });
    connect(test_, &QComboBox::activated, this, [this] {
        showTests(this->clause().test);
        Q_EMIT edited();
    });
    connect(level_, &QComboBox::editTextChanged, this, &ClauseRow::edited);
    connect(amount_, &QLineEdit::textChanged, this, &ClauseRow::edited);
    for (const QLineEdit* field : {level_->lineEdit(), amount_})
        connect(field, &QLineEdit::returnPressed, this, &ClauseRow::submitted);
    connect(remove, &QPushButton::clicked, this, &ClauseRow::removalRequested);
}

Clause ClauseRow::clause() const {
    return {column_->currentText(), tests_[test_->currentIndex()],
            amount_->isHidden() ? level_->currentText() : amount_->text()};
}

void ClauseRow::markValue(bool isWrong) {
    markInvalid(amount_, isWrong);
}

void ClauseRow::showTests(Clause::Test wanted) {
    const int index = column_->currentIndex();
    const ColumnType type = index < 0 ? ColumnType::Number : input_->table().column(index).type();
    tests_ = clauseTestsFor(type);
    QStringList names;
    for (const Clause::Test test : tests_)
        names << clauseTestName(test, type);
    setItems(test_, names,
             static_cast<int>(std::max<qsizetype>(0, names.indexOf(clauseTestName(wanted, type)))));
    const bool needsValue = clause().needsValue();
    level_->setVisible(needsValue && type == ColumnType::Category);
    amount_->setVisible(needsValue && type != ColumnType::Category);
}

void ClauseRow::showValues(StepInputPointer input) {
    constexpr std::size_t mostOffered = 300;
    input_ = std::move(input);
    if (column_->currentIndex() < 0)
        return;
    const auto list = [source = input_, name = column_->currentText()](const Job&) {
        const auto column = source->visiblePart(name);
        QStringList levels;
        if (column->isCategory())
            for (const LevelCount& level : commonestLevels(*column, {}, mostOffered))
                levels << level.name;
        return std::pair(levels, rangeHintOf(*column));
    };
    listing_.start({}, list, [this](const std::pair<QStringList, QString>& values) {
        const QSignalBlocker quiet(level_);
        const QString typed = level_->currentText();
        setItems(level_, values.first, static_cast<int>(values.first.indexOf(typed)));
        level_->setEditText(typed);
        amount_->setPlaceholderText(values.second);
    });
}

} // namespace claimlens
