#include "engine/decide/business_costs.h"

#include "engine/core/errors.h"

#include <QRegularExpression>

namespace claimlens {

std::optional<BusinessCosts> BusinessCosts::of(const LossMatrix& losses) {
    if (losses.classCount() != 2)
        return std::nullopt;
    const BusinessCosts costs{losses.falseAlarm(), losses.missedClaim()};
    return costs.matrix() == losses ? std::optional(costs) : std::nullopt;
}

LossMatrix BusinessCosts::matrix() const {
    LossMatrix losses;
    losses.falseAlarm() = review;
    losses.at(1, 1) = review;
    losses.missedClaim() = recovery;
    return losses;
}

Loss parseRecovery(const QString& text, const QString& field, const QString& amountColumn,
                   DecimalHabits habits) {
    const bool isBareShare = text.trimmed().endsWith('%') && !text.contains(" of ");
    if (isBareShare && amountColumn.isEmpty())
        throw UsageError(ShareOfNoColumn{field, text.trimmed()});
    Loss recovery = Loss::parse(isBareShare ? text.trimmed() + " of " + amountColumn : text, field, habits);
    checkErrorCost(recovery, field);
    return recovery;
}

QString currencyTypedIn(const QString& text, const Loss& loss) {
    static const QRegularExpression currency(R"([A-Z]{0,2}\p{Sc}|(?<!\p{L})[A-Z]{3}(?!\p{L}))");
    // A column's name may hold what looks like one.
    const QString amounts = loss.varies() ? text.left(text.lastIndexOf(loss.column)) : text;
    return currency.match(amounts).captured();
}

QString textWithCurrency(const Loss& loss, const Wording& wording, DecimalHabits habits) {
    QString text = loss.text(habits);
    const bool isReadable = currencyTypedIn(wording.currency, {}) == wording.currency;
    if (wording.currency.isEmpty() || !isReadable || loss.fixed < 0 || (loss.varies() && loss.fixed == 0))
        return text;
    const bool isCode = wording.currency.back().isLetter();
    return wording.currency + (isCode ? " " : "") + text;
}

} // namespace claimlens
