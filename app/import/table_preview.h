#pragma once

#include "engine/table/read/read_table.h"
#include "widgets/tables/table_model.h"

#include <QWidget>

class QBoxLayout;
class QComboBox;
class QLineEdit;
class QTableView;

namespace claimlens {

/// The first rows as they were read, under the type and missing markers of the column that is selected.
class TablePreview : public QWidget {
    Q_OBJECT

public:
    TablePreview();

    void showTable(const ImportResult& result, const ImportOptions& options, SealedCells sealed);

Q_SIGNALS:
    void chosen(const QString& column, const claimlens::ColumnOptions& options);

private:
    class Model : public TableModel {
    public:
        QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    };

    void showColumn();
    void chooseType(int index);
    void chooseMarker(const QString& text, bool meansMissing);
    QString columnName() const;
    ColumnOptions columnOptions() const;
    /// Those found in the column, then any others that the user has named.
    std::vector<MarkerCount> markers() const;

    Model model_;
    std::map<QString, std::vector<MarkerCount>> found_;
    ImportOptions options_;
    QComboBox* column_;
    QComboBox* type_;
    QBoxLayout* switches_;
    QLineEdit* otherMarker_;
    QTableView* view_;
};

} // namespace claimlens
