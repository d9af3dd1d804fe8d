#pragma once

#include "widgets/tables/text_table.h"

#include <QObject>

class QTableView;

namespace claimlens {

/// Does for a window's tables what needs the application: writing files, and saying how it went.
class TableOutlet : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;

    /// `suffix` is csv, xlsx, tex or md.
    virtual void exportTable(const TextTable& table, const QString& suffix, QWidget* from) = 0;

Q_SIGNALS:
    void noted(const QString& message);
    void failed(const QString& message);
};

/// Ctrl+C copies the whole table, and a right click or the menu key offers the other ways out.
void addTableMenu(QTableView* view);

/// Of the table that is nearest to `widget` in the layout. False if none is on screen.
bool showNearestTableMenu(const QWidget* widget);

} // namespace claimlens
