#include "app/pages/claims/marked_text_view.h"

#include "widgets/kit/controls.h"
#include "widgets/theme/theme.h"

#include <QEvent>
#include <QtMath>

namespace claimlens {
namespace {

/// In log-odds.
constexpr double faintestMark = 0.1;
constexpr double strongestMark = 1.5;

/// What raises the score is underlined too, so that colour is not all that tells them apart.
QTextCharFormat formatOfMark(double effect) {
    constexpr double leastTint = 0.12;
    constexpr double mostTint = 0.42;
    const Theme& look = theme();
    const double tint = std::lerp(leastTint, mostTint, std::min(std::abs(effect) / strongestMark, 1.0));
    QTextCharFormat format;
    format.setBackground(blended(look.surface, effect > 0 ? look.warning : look.accent, tint));
    format.setFontUnderline(effect > 0);
    return format;
}

} // namespace

MarkedTextView::MarkedTextView() {
    named(this, "Marked text");
    setReadOnly(true);
    setUndoRedoEnabled(false);
    setTabChangesFocus(true);
    setToolTip("Underlined words raise the score, and other marked words lower it.");
    hide();
}

void MarkedTextView::showTexts(std::vector<MarkedText> texts) {
    texts_ = std::move(texts);
    setVisible(!texts_.empty());
    paintMarks();
}

void MarkedTextView::paintMarks() {
    constexpr int linesShown = 2;
    clear();
    QTextCursor cursor(document());
    QTextCharFormat muted;
    muted.setForeground(theme().mutedText);
    for (const MarkedText& each : texts_) {
        if (!cursor.atStart())
            cursor.insertBlock();
        cursor.insertText(each.column + ": ", muted);
        qsizetype written = 0;
        for (const WordMark& mark : each.marks) {
            if (std::abs(mark.effect) < faintestMark)
                continue;
            cursor.insertText(each.text.mid(written, mark.start - written), {});
            cursor.insertText(each.text.mid(mark.start, mark.length), formatOfMark(mark.effect));
            written = mark.start + mark.length;
        }
        cursor.insertText(each.text.mid(written), {});
    }
    moveCursor(QTextCursor::Start);
    setFixedHeight(linesShown * fontMetrics().lineSpacing() + qCeil(3 * document()->documentMargin()));
}

void MarkedTextView::changeEvent(QEvent* event) {
    QPlainTextEdit::changeEvent(event);
    if (event->type() == QEvent::StyleChange)
        paintMarks();
}

} // namespace claimlens
