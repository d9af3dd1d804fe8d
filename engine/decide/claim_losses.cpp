#include "engine/decide/claim_losses.h"

#include "engine/core/errors.h"

#include <algorithm>
#include <map>

namespace claimlens {

CostAmounts costAmountsOf(const Column& column, std::span<const RowIndex> rows) {
    if (column.type() != ColumnType::Number)
        throw DataError(CostColumnIsNoNumber{column.name(), column.type()});
    std::vector<double> amounts = gather(column.numbers(), rows);
    const auto gap = std::ranges::find_if(amounts, [](double amount) { return std::isnan(amount); });
    if (gap != amounts.end())
        throw DataError(CostColumnHasGap{column.name(), rows[gap - amounts.begin()]});
    return std::make_shared<const std::vector<double>>(std::move(amounts));
}

ClaimLosses::ClaimLosses(const LossMatrix& losses, const Table& table, std::span<const RowIndex> rows)
    : ClaimLosses(losses, [&](const QString& column) { return costAmountsOf(table.column(column), rows); }) {}

ClaimLosses::ClaimLosses(const LossMatrix& losses, const std::function<CostAmounts(const QString&)>& amountsOf)
    : matrix_(losses) {
    static constexpr double noAmount = 0;
    std::map<QString, const double*> gathered{{QString(), &noAmount}};
    for (const Loss& loss : losses.cells()) {
        if (!gathered.contains(loss.column)) {
            amounts_.push_back(amountsOf(loss.column));
            gathered[loss.column] = amounts_.back()->data();
        }
        cells_.push_back({loss.fixed, loss.share, gathered[loss.column], loss.varies() ? 1U : 0U});
    }
}

double ClaimLosses::expected(std::span<const double> probabilities, std::size_t decided,
                             std::size_t claim) const {
    double loss = 0;
    for (std::size_t actual = 0; actual < probabilities.size(); ++actual)
        loss += probabilities[actual] * at(actual, decided, claim);
    return loss;
}

} // namespace claimlens
