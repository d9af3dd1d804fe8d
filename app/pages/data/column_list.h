#pragma once

#include "engine/explore/column_profile.h"

#include <QAbstractTableModel>
#include <QStyledItemDelegate>

namespace claimlens {

/// A row for each column of the table: its name, type, role, missing share and distribution.
class ColumnListModel : public QAbstractTableModel {
public:
    enum Field : std::uint8_t {
        NameField,
        TypeField,
        RoleField,
        MissingField,
        DistributionField,
        FieldCount
    };

    void showPlan(StudyPlanPointer plan, std::vector<ColumnProfile> profiles);
    const StudyPlanPointer& plan() const { return plan_; }
    const ColumnProfile& profile(int row) const { return profiles_[row]; }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& at, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    StudyPlanPointer plan_;
    std::vector<ColumnProfile> profiles_;
};

/// Adds the small histograms.
class ColumnListDelegate : public QStyledItemDelegate {
public:
    explicit ColumnListDelegate(const ColumnListModel& model) : model_(model) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& at) const override;

private:
    const ColumnListModel& model_;
};

/// In the order of ColumnType.
inline const QStringList typeLabels{"Number", "Category", "Date"};

} // namespace claimlens
