#include "widgets/tables/plain_header.h"

#include "widgets/theme/theme.h"

#include <QPainter>

namespace claimlens {
namespace {

QFont headingFont(Qt::Orientation orientation) {
    return theme().font(12, orientation == Qt::Horizontal ? QFont::DemiBold : QFont::Normal);
}

} // namespace

void PlainHeader::paintSection(QPainter* painter, const QRect& area, int section) const {
    const Theme& look = theme();
    const bool isAcross = orientation() == Qt::Horizontal;
    const bool isSorted = isSortIndicatorShown() && sortIndicatorSection() == section;
    painter->fillRect(area, look.surface);
    if (isAcross)
        painter->fillRect(area.adjusted(0, area.height() - 1, 0, 0), look.strongBorder);

    QString text = model()->headerData(section, orientation()).toString();
    if (isSorted)
        text += sortIndicatorOrder() == Qt::AscendingOrder ? " ↑" : " ↓";
    const QVariant alignment = model()->headerData(section, orientation(), Qt::TextAlignmentRole);
    const QRect inner = area.adjusted(cellPadding, 0, -cellPadding, 0);
    painter->setFont(headingFont(orientation()));
    painter->setPen(isSorted ? look.accent : isAcross ? look.mutedText : look.faintText);
    painter->drawText(inner,
                      static_cast<int>(Qt::TextSingleLine) |
                          (alignment.isValid() ? alignment.toInt() : Qt::AlignVCenter),
                      painter->fontMetrics().elidedText(text, Qt::ElideMiddle, inner.width()));
}

QSize PlainHeader::sectionSizeFromContents(int section) const {
    const int text = QFontMetrics(headingFont(orientation()))
                         .horizontalAdvance(model()->headerData(section, orientation()).toString());
    return {text + 2 * cellPadding + theme().scaled(4), theme().scaled(27)};
}

} // namespace claimlens
