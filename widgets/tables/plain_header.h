#pragma once

#include <QHeaderView>

namespace claimlens {

/// The space between a cell's edge and its text.
inline constexpr int cellPadding = 6;

/// Headings that line up with their cells. Under a style sheet, Qt's own keep room for a sort arrow in every
/// one.
class PlainHeader : public QHeaderView {
public:
    using QHeaderView::QHeaderView;

protected:
    void paintSection(QPainter* painter, const QRect& area, int section) const override;
    QSize sectionSizeFromContents(int section) const override;
};

} // namespace claimlens
