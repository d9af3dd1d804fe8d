#include "app/pages/claims/value_editor.h"

#include "widgets/kit/controls.h"
#include "widgets/tables/figure_view.h"
#include "widgets/tables/table_model.h"
#include "widgets/theme/theme.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QStyledItemDelegate>

namespace claimlens {
namespace {

/// Reports an edit, and leaves the cell to be filled once the edit has been accepted.
class ValueDelegate : public QStyledItemDelegate {
public:
    explicit ValueDelegate(ValueEditor* table) : QStyledItemDelegate(table), table_(table) {}

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem&,
                          const QModelIndex& at) const override {
        const ClaimValue& value = table_->values()[at.row()];
        QWidget* editor = nullptr;
        if (value.choices.isEmpty()) {
            QLineEdit* field = makeField("New value");
            field->setText(value.text);
            editor = field;
        } else {
            QComboBox* combo = makeCombo("New value", value.choices);
            combo->setEditable(true);
            combo->setInsertPolicy(QComboBox::NoInsert);
            combo->setCurrentIndex(static_cast<int>(value.choices.indexOf(value.text)));
            combo->setEditText(value.text);
            combo->lineEdit()->selectAll();
            connect(combo, &QComboBox::activated, this,
                    [this, combo, at = QPersistentModelIndex(at)] { setModelData(combo, nullptr, at); });
            editor = combo;
        }
        editor->setParent(parent);
        return editor;
    }

    void setEditorData(QWidget*, const QModelIndex&) const override {}

    void setModelData(QWidget* editor, QAbstractItemModel*, const QModelIndex& at) const override {
        const auto* combo = qobject_cast<QComboBox*>(editor);
        const QString text = combo ? combo->currentText() : static_cast<QLineEdit*>(editor)->text();
        Q_EMIT table_->edited(table_->values()[at.row()].column, text.trimmed());
    }

private:
    ValueEditor* table_;
};

} // namespace

ValueEditor::ValueEditor() : QTableWidget(0, 2) {
    named(this, "Values of the claim");
    styleTable(this);
    setAlternatingRowColors(true);
    setItemDelegateForColumn(1, new ValueDelegate(this));
    setEditTriggers(EditKeyPressed | AnyKeyPressed);
    horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    horizontalHeader()->hide();
    connect(this, &QTableWidget::cellClicked, this, [this](int row) {
        setCurrentCell(row, 1);
        editItem(item(row, 1));
    });
}

void ValueEditor::showValues(std::vector<ClaimValue> values, const ClaimEdits& edits, QStringList followed) {
    // An editor that is open belongs to the claim or the column that it was opened on.
    if (!std::ranges::equal(values, values_, {}, &ClaimValue::column, &ClaimValue::column))
        setRowCount(0);
    values_ = std::move(values);
    edits_ = edits;
    followed_ = std::move(followed);
    fill();
}

void ValueEditor::fill() {
    const Theme& look = theme();
    setRowCount(static_cast<int>(values_.size()));
    for (int row = 0; row < rowCount(); ++row) {
        const ClaimValue& value = values_[row];
        if (!item(row, 0)) {
            setItem(row, 0, new QTableWidgetItem(value.column));
            setItem(row, 1, new QTableWidgetItem);
            item(row, 0)->setFlags(Qt::ItemIsEnabled);
            item(row, 0)->setToolTip(plainToolTip(value.column));
        }
        const bool isEdited = edits_.contains(value.column);
        const bool hasChanged = isEdited || followed_.contains(value.column);
        QTableWidgetItem& cell = *item(row, 1);
        item(row, 0)->setForeground(look.mutedText);
        const QString text = value.choices.isEmpty() ? withFewerDecimals(value.text) : value.text;
        cell.setText(text.isEmpty() ? "missing" : value.takenAs ? "⚠ " + text : text);
        cell.setFont(look.font(13, isEdited ? QFont::Bold : QFont::Normal));
        cell.setForeground(value.takenAs          ? look.warning
                           : hasChanged           ? look.accent
                           : value.text.isEmpty() ? look.faintText
                                                  : look.text);
    }
}

void ValueEditor::changeEvent(QEvent* event) {
    QTableWidget::changeEvent(event);
    if (event->type() == QEvent::StyleChange)
        fill();
}

void ValueEditor::keyPressEvent(QKeyEvent* event) {
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (currentColumn() == 0)
        setCurrentCell(currentRow(), 1);
    if (isEnter && state() != EditingState && currentItem())
        editItem(currentItem());
    else
        QTableWidget::keyPressEvent(event);
}

} // namespace claimlens
