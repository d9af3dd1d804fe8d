#include "app/pages/data/column_list.h"

#include "engine/core/text.h"
#include "widgets/theme/theme.h"

#include <QPainter>

namespace claimlens {

void ColumnListModel::showPlan(StudyPlanPointer plan, std::vector<ColumnProfile> profiles) {
    const bool sameRows = !profiles.empty() && profiles.size() == profiles_.size();
    if (!sameRows)
        beginResetModel();
    plan_ = std::move(plan);
    profiles_ = std::move(profiles);
    if (sameRows)
        Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, FieldCount - 1));
    else
        endResetModel();
}

int ColumnListModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(profiles_.size());
}

int ColumnListModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : FieldCount;
}

QVariant ColumnListModel::data(const QModelIndex& at, int role) const {
    if (!at.isValid())
        return {};
    const Column& column = plan_->table.column(at.row());
    const Role use = plan_->uses[at.row()].role;
    const ColumnProfile& shown = profiles_[at.row()];
    if (role == Qt::DisplayRole) {
        const QString missing = shown.missingShare == 0      ? "–"
                                : shown.missingShare < 0.001 ? "< 0.1%"
                                                             : formatPercent(shown.missingShare);
        return QStringList{column.name(), typeLabels[static_cast<int>(column.type())], roleName(use), missing}
            .value(at.column());
    }
    if (role == Qt::AccessibleTextRole && at.column() == DistributionField)
        return inWords(shown.summary, {});
    if (role == Qt::ForegroundRole && at.column() == RoleField && !isPredicting(use))
        return use == Role::Outcome      ? theme().accent
               : use == Role::Afterwards ? theme().warning
                                         : theme().faintText;
    return {};
}

QVariant ColumnListModel::headerData(int section, Qt::Orientation orientation, int role) const {
    static const QStringList headings{"Column", "Type", "Role", "Missing", "Distribution"};
    if (role == Qt::TextAlignmentRole)
        return static_cast<int>(Qt::AlignLeft | Qt::AlignVCenter);
    return orientation == Qt::Horizontal && role == Qt::DisplayRole ? headings.value(section) : QVariant();
}

void ColumnListDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                               const QModelIndex& at) const {
    QStyledItemDelegate::paint(painter, option, at);
    if (at.column() != ColumnListModel::DistributionField)
        return;
    const ColumnProfile& profile = model_.profile(at.row());
    std::vector<double> totals(profile.bands.size());
    for (const std::vector<double>& counts : profile.counts)
        std::ranges::transform(totals, counts, totals.begin(), std::plus());
    if (totals.empty())
        return;
    const QRectF area = option.rect.adjusted(3, 4, -6, -4);
    const double width = std::min(22.0, area.width() / static_cast<double>(totals.size()));
    const double perRow = area.height() / std::max(1.0, std::ranges::max(totals));
    for (std::size_t band = 0; band < totals.size(); ++band) {
        double top = area.bottom();
        // The last class goes at the foot, where a rare one is easiest to see.
        for (std::size_t classIndex = profile.counts.size(); classIndex-- > 0;) {
            const double height = profile.counts[classIndex][band] * perRow;
            painter->fillRect(
                QRectF(area.left() + static_cast<double>(band) * width, top -= height, width - 1.5, height),
                theme().colourOf(Ink::ofClass(classIndex)));
        }
    }
}

} // namespace claimlens
