#include "app/pages/common/table_browser.h"

#include "widgets/kit/controls.h"
#include "widgets/tables/figure_view.h"

#include <QHeaderView>

namespace claimlens {

TableBrowser::TableBrowser(const QString& name) {
    named(this, name);
    setModel(&model_);
    styleTable(this);
    setAlternatingRowColors(true);
    QHeaderView* header = horizontalHeader();
    header->setSectionsClickable(true);
    header->setSortIndicatorShown(true);
    header->setSortIndicatorClearable(true);
    header->setSortIndicator(-1, Qt::AscendingOrder);
    // Left to measure the rows in sight, a table that is hidden would measure them all.
    constexpr int rowsMeasured = 40;
    header->setResizeContentsPrecision(rowsMeasured);
    header->setMaximumSectionSize(320);
    connect(header, &QHeaderView::sortIndicatorChanged, this, [this](int column, Qt::SortOrder order) {
        query_.sortColumn = column < 0 ? std::nullopt : std::optional<std::size_t>(column);
        query_.descending = order == Qt::DescendingOrder;
        runQuery();
    });
}

void TableBrowser::showTable(const Table& table, SealedCells sealed) {
    constexpr int mostColumnsMeasured = 60;
    const bool sameColumns = table.names() == model_.table().names();
    model_.setTable(table, std::move(sealed));
    query_.among = nullptr;
    if (!sameColumns) {
        horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
        for (int column = 0; column < std::min(mostColumnsMeasured, model_.columnCount()); ++column)
            setColumnWidth(column, 16 + std::max(horizontalHeader()->sectionSizeHint(column),
                                                 sizeHintForColumn(column)));
    }
    if (query_ == RowQuery()) {
        querying_.cancel();
        Q_EMIT rowsChanged();
    } else {
        runQuery();
    }
}

void TableBrowser::showOnly(Rows rows) {
    query_.among = std::make_shared<const Rows>(rows);
    model_.setRows(std::move(rows));
    runQuery();
}

void TableBrowser::search(const QString& text) {
    query_.search = text.trimmed();
    runQuery();
}

void TableBrowser::runQuery() {
    querying_.start(
        {},
        [table = model_.table(), query = query_, sealed = model_.sealed()](const Job& job) {
            return queryRows(table, query, sealed, job);
        },
        [this](Rows rows) {
            model_.setRows(std::move(rows));
            Q_EMIT rowsChanged();
        });
}

} // namespace claimlens
