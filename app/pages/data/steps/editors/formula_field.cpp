#include "app/pages/data/steps/editors/formula_field.h"

#include "engine/table/table.h"
#include "widgets/kit/controls.h"
#include "widgets/kit/scaling.h"
#include "widgets/theme/theme.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QPainter>
#include <QRegularExpression>
#include <QStandardItemModel>
#include <QStyledItemDelegate>

namespace claimlens {
namespace {

constexpr int nameRemarkRole = Qt::AccessibleDescriptionRole;

/// The name of the innermost function that an unfinished formula has left open. May be empty.
QString openFunctionIn(const QString& typed) {
    static const QRegularExpression part(R"re("[^"]*"?|\[[^\]]*\]?|(\w*)\(|\))re");
    QStringList open;
    for (const QRegularExpressionMatch& match : part.globalMatch(typed)) {
        if (match.hasCaptured(1))
            open << match.captured(1);
        else if (match.captured() == ")" && !open.isEmpty())
            open.removeLast();
    }
    open.removeAll(QString());
    return open.isEmpty() ? QString() : open.back().toUpper();
}

/// A name, with its remark at the right.
class FormulaNamePainter : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& at) const override {
        QStyledItemDelegate::paint(painter, option, at);
        const int nameWidth = option.fontMetrics.horizontalAdvance(at.data().toString());
        const QRect room = option.rect.adjusted(nameWidth + theme().scaled(24), 0, -theme().scaled(8), 0);
        painter->setPen(theme().mutedText);
        painter->drawText(
            room, Qt::AlignVCenter | Qt::AlignRight,
            option.fontMetrics.elidedText(at.data(nameRemarkRole).toString(), Qt::ElideRight, room.width()));
    }
};

} // namespace

FormulaField::FormulaField(const QString& name, const Table& table, const Wording& wording)
    : columns_(table.names()), functions_(formulaFunctions(wording)),
      hint_(named(makeParagraph({}, Tone::Muted), "Formula hint")), matches_(new QStandardItemModel(this)),
      completer_(new QCompleter(matches_, this)) {
    for (const auto& column : table.columns())
        remarks_[formulaName(column->name())] = typeName(column->type());
    for (const FunctionHelp& function : functions_)
        remarks_[function.name + '('] = function.help;
    named(this, name);
    setProperty("kind", "formula");
    setTabChangesFocus(true);
    followScale(this, [this] { setFixedHeight(theme().scaled(54)); });
    completer_->setWidget(this);
    completer_->setCompletionMode(QCompleter::UnfilteredPopupCompletion);
    completer_->setMaxVisibleItems(9);
    QAbstractItemView* popup = named(completer_->popup(), "Names to complete");
    popup->setProperty("kind", "boxed");
    popup->setItemDelegate(new FormulaNamePainter(popup));
    connect(completer_, qOverload<const QModelIndex&>(&QCompleter::activated), this, &FormulaField::complete);
    connect(this, &QPlainTextEdit::cursorPositionChanged, this, &FormulaField::showHint);
    connect(this, &QPlainTextEdit::textChanged, this, [this] {
        setExtraSelections({});
        setStyleProperty(this, "invalid", false);
    });
    showHint();
}

void FormulaField::markError(FormulaPlace place) {
    const qsizetype size = toPlainText().size();
    const qsizetype first = std::max<qsizetype>(0, std::min(place.start, size - 1));
    QTextEdit::ExtraSelection mark{textCursor(), {}};
    mark.cursor.setPosition(static_cast<int>(first));
    mark.cursor.setPosition(static_cast<int>(std::min(size, first + std::max<qsizetype>(1, place.length))),
                            QTextCursor::KeepAnchor);
    mark.format.setBackground(theme().errorWash);
    mark.format.setForeground(theme().error);
    mark.format.setUnderlineColor(theme().error);
    mark.format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
    setExtraSelections({mark});
    setStyleProperty(this, "invalid", true);
}

void FormulaField::showHint() {
    const QString name = openFunctionIn(toPlainText().left(textCursor().position()));
    const auto function = std::ranges::find(functions_, name, &FunctionHelp::name);
    hint_->setText(
        function == functions_.end()
            ? "Write it as in a spreadsheet. Names complete as you type, and Ctrl+Space lists them all."
            : function->usage + "   " + function->help);
}

bool FormulaField::event(QEvent* event) {
    // With no typing to take back, Undo is the window's.
    if (event->type() == QEvent::ShortcutOverride) {
        const auto* key = static_cast<QKeyEvent*>(event);
        if ((key->matches(QKeySequence::Undo) && !document()->isUndoAvailable()) ||
            (key->matches(QKeySequence::Redo) && !document()->isRedoAvailable()))
            return false;
    }
    // Tab never reaches keyPressEvent, since it moves the focus.
    if (event->type() == QEvent::KeyPress && completer_->popup()->isVisible()) {
        const int key = static_cast<QKeyEvent*>(event)->key();
        if (key == Qt::Key_Tab || key == Qt::Key_Return || key == Qt::Key_Enter) {
            complete(completer_->popup()->currentIndex());
            return true;
        }
    }
    return QPlainTextEdit::event(event);
}

void FormulaField::keyPressEvent(QKeyEvent* event) {
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (isEnter && event->modifiers().testFlag(Qt::ShiftModifier)) {
        insertPlainText("\n");
    } else if (isEnter) {
        Q_EMIT submitted();
    } else if (event->keyCombination() == (Qt::CTRL | Qt::Key_Space)) {
        offerEverything();
    } else {
        const std::pair before(toPlainText(), textCursor().position());
        QPlainTextEdit::keyPressEvent(event);
        if (toPlainText() != before.first) {
            const Completions found = completions();
            // After a whole name, Enter must submit the formula and not lengthen the name.
            const bool isWhole =
                found.choices.contains(toPlainText().mid(found.start, found.length), Qt::CaseInsensitive);
            offer(isWhole ? QStringList() : found.choices);
        } else if (textCursor().position() != before.second) {
            offer({});
        }
    }
}

Completions FormulaField::completions() const {
    return completionsAt(toPlainText(), textCursor().position(), columns_);
}

void FormulaField::offerEverything() {
    setFocus();
    QStringList choices = completions().choices;
    if (choices.isEmpty()) {
        for (const QString& column : columns_)
            choices << formulaName(column);
        for (const FunctionHelp& function : functions_)
            choices << function.name + '(';
    }
    offer(choices);
}

void FormulaField::offer(const QStringList& choices) {
    if (choices.isEmpty()) {
        completer_->popup()->hide();
        return;
    }
    QList<QStandardItem*> entries;
    for (const QString& choice : choices)
        entries.emplace_back(new QStandardItem(choice))->setData(remarks_.value(choice), nameRemarkRole);
    matches_->clear();
    matches_->appendColumn(entries);
    QRect place = cursorRect().adjusted(0, 0, 0, theme().scaled(8));
    place.setWidth(theme().scaled(460));
    completer_->complete(place);
    completer_->popup()->setCurrentIndex(completer_->completionModel()->index(0, 0));
}

void FormulaField::complete(const QModelIndex& choice) {
    completer_->popup()->hide();
    QTextCursor cursor = textCursor();
    if (const Completions begun = completions(); !begun.choices.isEmpty()) {
        cursor.setPosition(static_cast<int>(begun.start));
        cursor.setPosition(static_cast<int>(begun.start + begun.length), QTextCursor::KeepAnchor);
    }
    cursor.insertText(choice.data().toString());
    setTextCursor(cursor);
}

} // namespace claimlens
