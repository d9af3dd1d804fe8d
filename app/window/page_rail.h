#pragma once

#include "app/pages/common/page.h"

#include <QFrame>

class QButtonGroup;

namespace claimlens {

/// The column of page buttons at the window's left.
class PageRail : public QFrame {
    Q_OBJECT

public:
    PageRail();

    /// In the order of PageId.
    static QStringList titles();
    void showCurrent(PageId page);
    /// Gives the page that lists the rows this title.
    void nameRows(const QString& title);

Q_SIGNALS:
    void chosen(claimlens::PageId page);

private:
    QButtonGroup* buttons_;
};

} // namespace claimlens
