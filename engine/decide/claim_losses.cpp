#include "engine/decide/claim_losses.h"

#include "engine/core/errors.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace claimlens {

CostAmounts costAmountsOf(const Column& column, std::span<const RowIndex> rows) {
    if (column.type() != ColumnType::Number)
        throw DataError(CostColumnIsNoNumber{column.name(), column.type()});
    std::vector<double> amounts = gather(column.numbers(), rows);
    const auto gap = std::ranges::find_if(amounts, [](double amount) { return std::isnan(amount); });
    if (gap != amounts.end())
        throw DataError(CostColumnHasGap{column.name(), rows[gap - amounts.begin()]});
    double largest = 0;
    for (const double amount : amounts)
        largest = std::max(largest, std::abs(amount));
    return std::make_shared<const CostColumn>(CostColumn{std::move(amounts), largest});
}

ClaimLosses::ClaimLosses(const LossMatrix& losses, const Table& table, std::span<const RowIndex> rows)
    : ClaimLosses(losses, [&](const QString& column) { return costAmountsOf(table.column(column), rows); }) {}

ClaimLosses::ClaimLosses(const LossMatrix& losses,
                         const std::function<CostAmounts(const QString&)>& amountsOf)
    : matrix_(losses) {
    static const CostColumn noAmount{{0}};
    std::map<QString, const CostColumn*> gathered{{QString(), &noAmount}};
    for (const Loss& loss : losses.cells()) {
        if (!gathered.contains(loss.column))
            gathered[loss.column] = amounts_.emplace_back(amountsOf(loss.column)).get();
        const CostColumn& column = *gathered[loss.column];
        cells_.push_back({loss.fixed, loss.share, column.values.data(), loss.varies() ? 1U : 0U});
        regretBound_ += std::abs(loss.fixed) + std::abs(loss.share) * column.largest;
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
