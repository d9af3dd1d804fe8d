#include "app/help/manual_view.h"

#include "app/help/manual.h"
#include "widgets/kit/controls.h"
#include "widgets/theme/theme.h"

#include <QAbstractTextDocumentLayout>
#include <QEvent>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextTable>

namespace claimlens {
namespace {

constexpr int manualPictureWidth = 640;

void styleManualTable(QTextTable& table) {
    QTextTableFormat format = table.format();
    format.setBorderCollapse(true);
    format.setBorder(1);
    format.setBorderBrush(theme().border);
    format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
    format.setCellPadding(6);
    format.setWidth(QTextLength(QTextLength::PercentageLength, 100));
    format.setTopMargin(4);
    format.setBottomMargin(10);
    table.setFormat(format);
}

void styleManualBlock(const QTextBlock& block) {
    QTextCursor cursor(block);
    QTextBlockFormat format = block.blockFormat();
    const int level = format.headingLevel();
    if (format.hasProperty(QTextFormat::BlockCodeFence)) {
        format.setBackground(theme().stripe);
        format.setNonBreakableLines(false);
    } else if (!cursor.currentTable()) {
        format.setTopMargin(level > 1 ? 20 : 0);
        format.setBottomMargin(block.textList() ? 4 : 10);
        format.setLineHeight(3, QTextBlockFormat::LineDistanceHeight);
    }
    cursor.setBlockFormat(format);

    for (const QTextLayout::FormatRange& range : block.textFormats()) {
        QTextCharFormat text = range.format;
        if (text.isAnchor())
            text.setForeground(theme().accent);
        if (level > 0) {
            text.clearProperty(QTextFormat::FontSizeAdjustment);
            text.setFont(theme().font(level == 1 ? 22 : level == 2 ? 16 : 14, QFont::DemiBold));
        }
        if (text.isImageFormat())
            text.setProperty(QTextFormat::ImageWidth, double{manualPictureWidth});
        cursor.setPosition(block.position() + range.start);
        cursor.setPosition(block.position() + range.start + range.length, QTextCursor::KeepAnchor);
        cursor.setCharFormat(text);
    }
}

} // namespace

ManualView::ManualView() {
    named(this, "Manual");
    setOpenLinks(false);
    setFrameShape(QFrame::NoFrame);
    document()->setDocumentMargin(16);
    document()->setUndoRedoEnabled(false);
    connect(this, &QTextBrowser::anchorClicked, this, [this](const QUrl& link) {
        if (link.isRelative())
            showAddress(resolved(link));
    });
}

QString ManualView::resolved(const QUrl& link) const {
    return QUrl('/' + page_).resolved(link).toString().mid(1);
}

QVariant ManualView::loadResource(int /*type*/, const QUrl& name) {
    const QImage picture(":/docs/" + resolved(name));
    // Qt's own scaling of a document's pictures is too coarse to read.
    return picture.isNull() ? picture
                            : picture.scaledToWidth(qRound(manualPictureWidth * devicePixelRatioF()),
                                                    Qt::SmoothTransformation);
}

void ManualView::changeEvent(QEvent* event) {
    QTextBrowser::changeEvent(event);
    if (event->type() != QEvent::PaletteChange || page_.isEmpty())
        return;
    const int position = verticalScrollBar()->value();
    setPage(page_);
    verticalScrollBar()->setValue(position);
}

void ManualView::setPage(const QString& page) {
    page_ = page;
    document()->setMarkdown(manualPageText(page),
                            QTextDocument::MarkdownFeatures(QTextDocument::MarkdownDialectGitHub) |
                                QTextDocument::MarkdownNoHTML);
    QTextCursor editing(document());
    editing.beginEditBlock();
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next())
        styleManualBlock(block);
    for (QTextFrame* frame : document()->rootFrame()->childFrames())
        if (auto* table = qobject_cast<QTextTable*>(frame))
            styleManualTable(*table);
    editing.endEditBlock();
}

void ManualView::showAddress(const QString& address, const QStringList& marked) {
    const QString page = address.section('#', 0, 0);
    if (manualPageText(page).isEmpty())
        return;
    setPage(page);
    markWords(marked);
    QTextBlock heading = document()->begin();
    for (QTextBlock block = heading; block.isValid(); block = block.next())
        if (block.blockFormat().headingLevel() > 0 && anchorOf(block.text()) == address.section('#', 1))
            heading = block;
    setTextCursor(QTextCursor(heading));
    // Asking for its size lays the whole page out, so that the scroll bar can reach the heading.
    verticalScrollBar()->setMaximum(qRound(document()->size().height()) - viewport()->height());
    const QRectF place = document()->documentLayout()->blockBoundingRect(heading);
    verticalScrollBar()->setValue(qRound(place.top() - document()->documentMargin()));
    Q_EMIT pageShown();
}

void ManualView::markWords(const QStringList& words) {
    QTextCharFormat mark;
    mark.setBackground(blended(theme().surface, theme().warning, 0.3));
    QList<ExtraSelection> marks;
    for (const QString& word : words)
        for (QTextCursor found = document()->find(word); !found.isNull();
             found = document()->find(word, found))
            marks.push_back({found, mark});
    setExtraSelections(marks);
}

} // namespace claimlens
