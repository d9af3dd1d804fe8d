#include "app/import/table_preview.h"

#include "engine/core/text.h"
#include "widgets/kit/controls.h"
#include "widgets/tables/figure_view.h"

#include <QCheckBox>
#include <QHeaderView>
#include <QTableView>

namespace claimlens {

QVariant TablePreview::Model::headerData(int section, Qt::Orientation orientation, int role) const {
    const QVariant plain = TableModel::headerData(section, orientation, role);
    if (orientation == Qt::Vertical || role != Qt::DisplayRole || !plain.isValid())
        return plain;
    return plain.toString() + " (" + typeName(table().column(section).type()) + ')';
}

TablePreview::TablePreview()
    : column_(makeCombo("Column", {}, 18)), type_(makeCombo("Column type", {}, 17)),
      switches_(makeRow({}, 12)), otherMarker_(makeField("Another text that means missing", 160)),
      view_(named(new QTableView, "First rows")) {
    view_->setModel(&model_);
    styleTable(view_);
    view_->setSelectionBehavior(QAbstractItemView::SelectColumns);
    view_->setSelectionMode(QAbstractItemView::SingleSelection);
    view_->horizontalHeader()->setSectionsClickable(true);
    view_->horizontalHeader()->setDefaultSectionSize(130);

    otherMarker_->setPlaceholderText("Add, such as -999");

    QBoxLayout* layout = makeColumn(
        {makeRow(
             {makeLabel("Column", Tone::Muted), column_, makeLabel("Type", Tone::Muted), type_, Stretch()}),
         makeRow({makeLabel("Missing if blank or", Tone::Muted), switches_, otherMarker_, Stretch()}, 12),
         {view_, 1}});
    setLayout(layout);

    connect(column_, &QComboBox::activated, view_, &QTableView::selectColumn);
    connect(view_->selectionModel(), &QItemSelectionModel::currentColumnChanged, this,
            [this](const QModelIndex& at) {
                if (!at.isValid())
                    return;
                setChoice(column_, at.column());
                showColumn();
            });
    connect(type_, &QComboBox::activated, this, &TablePreview::chooseType);
    connect(otherMarker_, &QLineEdit::editingFinished, this, [this] {
        const QString text = otherMarker_->text().trimmed();
        otherMarker_->clear();
        if (!text.isEmpty())
            chooseMarker(text, true);
    });
}

void TablePreview::showTable(const ImportResult& result, const ImportOptions& options, SealedCells sealed) {
    constexpr std::size_t rowsShown = 200;
    constexpr std::size_t mostColumnsFitted = 80;
    options_ = options;
    found_ = result.report.markers;
    const QStringList names = result.table.names();
    const auto current = static_cast<int>(std::max<qsizetype>(0, names.indexOf(column_->currentText())));
    model_.setTable(result.table.select(allRows(std::min(rowsShown, result.table.rowCount()))),
                    std::move(sealed));
    setItems(column_, names, current);
    if (result.table.columnCount() <= mostColumnsFitted) {
        view_->horizontalHeader()->setResizeContentsPrecision(20);
        view_->horizontalHeader()->setMaximumSectionSize(260);
        view_->resizeColumnsToContents();
        for (int column = 0; column < names.size(); ++column)
            view_->setColumnWidth(column, view_->columnWidth(column) + 14);
    }
    view_->selectColumn(current);
    showColumn();
}

QString TablePreview::columnName() const {
    return column_->currentText();
}

ColumnOptions TablePreview::columnOptions() const {
    const auto found = options_.columns.find(columnName());
    return found == options_.columns.end() ? ColumnOptions() : found->second;
}

std::vector<MarkerCount> TablePreview::markers() const {
    const auto found = found_.find(columnName());
    std::vector<MarkerCount> all = found == found_.end() ? std::vector<MarkerCount>() : found->second;
    if (const std::optional<QStringList> chosenTexts = columnOptions().missingMarkers) {
        for (MarkerCount& marker : all)
            marker.readAsMissing = chosenTexts->contains(marker.text);
        for (const QString& text : *chosenTexts)
            if (std::ranges::find(all, text, &MarkerCount::text) == all.end())
                all.push_back({text, 0, true});
    }
    return all;
}

void TablePreview::showColumn() {
    QString focused;
    while (QLayoutItem* item = switches_->takeAt(0)) {
        if (item->widget()->hasFocus())
            focused = item->widget()->objectName();
        item->widget()->hide();
        item->widget()->deleteLater();
        delete item;
    }
    if (column_->currentIndex() < 0)
        return;
    const std::optional<ColumnType> type = columnOptions().type;
    const QString found = typeName(model_.table().column(column_->currentIndex()).type());
    setItems(type_, {type ? "Automatic" : "Automatic: " + found, "Number", "Category", "Date"},
             type ? static_cast<int>(*type) + 1 : 0);
    QWidget* previous = type_;
    for (const MarkerCount& marker : markers()) {
        const QString label =
            QString(marker.text).replace('&', "&&") + " (" + formatCount(marker.count) + ')';
        auto* box = named(new QCheckBox(label), marker.text + " means missing");
        box->setChecked(marker.readAsMissing);
        switches_->addWidget(box);
        setTabOrder(std::exchange(previous, box), box);
        if (box->objectName() == focused)
            box->setFocus();
        connect(box, &QCheckBox::clicked, this,
                [this, text = marker.text](bool isOn) { chooseMarker(text, isOn); });
    }
}

void TablePreview::chooseType(int index) {
    ColumnOptions& options = options_.columns[columnName()];
    options.type = index == 0 ? std::nullopt : std::optional(static_cast<ColumnType>(index - 1));
    Q_EMIT chosen(columnName(), options);
}

void TablePreview::chooseMarker(const QString& text, bool meansMissing) {
    QStringList texts;
    for (const MarkerCount& marker : markers())
        if (marker.readAsMissing && marker.text != text)
            texts << marker.text;
    if (meansMissing)
        texts << text;
    ColumnOptions& options = options_.columns[columnName()];
    options.missingMarkers = texts;
    Q_EMIT chosen(columnName(), options);
}

} // namespace claimlens
