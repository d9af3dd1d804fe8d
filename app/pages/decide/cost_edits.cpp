#include "app/pages/decide/cost_edits.h"

#include "engine/core/typed_number.h"
#include "engine/decide/business_costs.h"

namespace claimlens {

void setLosses(DecisionSettings& decision, const LossMatrix& losses) {
    if (losses != decision.losses && decision.origin == ThresholdOrigin::Hand)
        decision.origin = ThresholdOrigin::Formula;
    decision.losses = losses;
}

QString spelledOutCost(const QString& typed, const Table& table) {
    const std::optional<std::size_t> column = table.find(typed.trimmed());
    return column && readingsOf(typed).empty() ? Loss{0, 1, table.column(*column).name()}.text() : typed;
}

void takeCurrency(DecisionSettings& decision, const QString& typed, const Loss& cost, const StudyData& data) {
    QString& currency = decision.wording.currency;
    if (const QString sign = currencyTypedIn(typed, cost); !sign.isEmpty())
        currency = sign;
    else if (currency.isEmpty() && cost.varies())
        currency = data.currency(cost.column);
}

} // namespace claimlens
