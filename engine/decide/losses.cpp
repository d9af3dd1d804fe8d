#include "engine/decide/losses.h"

#include "engine/core/errors.h"
#include "engine/core/text.h"
#include "engine/evaluate/ranking.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace claimlens {
namespace {

constexpr double largestLoss = 1e15;

/// With thousands separators where they lose nothing.
QString amountText(double amount) {
    return amount == std::floor(amount) ? formatFixed(amount, 0) : formatExact(amount);
}

std::optional<double> parseAmount(const QString& text) {
    const std::optional<double> amount = parseTypedAmount(text);
    return amount && std::abs(*amount) <= largestLoss ? amount : std::nullopt;
}

std::optional<Loss> parseVaryingLoss(const QString& text) {
    static const QString number = R"(\p{Sc}?[\d.,]+(?:[eE][+-]?\d+)?)";
    static const QRegularExpression form(
        "^(?:(?<fixed>[+-]?" + number + R"()\s*(?=[+-]))?(?<sign>[+-])?\s*(?<share>)" + number +
        R"()\s*(?:(?<percent>%)\s*(?:of\s|[*×]|x\s)?|of\s|[*×]|x\s)\s*(?<column>\S.*)$)");
    const QRegularExpressionMatch match = form.match(text);
    const auto fixed = match.hasCaptured("fixed") ? parseAmount(match.captured("fixed")) : 0.0;
    // Shifting the exponent gives 35% exactly as 0.35 reads, which a division does not always do.
    const auto share = parseAmount(match.captured("sign") + match.captured("share") +
                                   (match.hasCaptured("percent") ? "e-2" : ""));
    if (!match.hasMatch() || !fixed || !share)
        return std::nullopt;
    return Loss{*fixed, *share, match.captured("column")};
}

} // namespace

Loss Loss::parse(const QString& text, const QString& field) {
    if (const auto amount = parseAmount(text))
        return {*amount};
    if (const auto loss = parseVaryingLoss(text.trimmed().replace(u'\u2212', '-')))
        return *loss;
    throw UsageError(UnreadableLoss{field, text});
}

QString Loss::text() const {
    if (!varies())
        return amountText(fixed);
    const double size = std::abs(share);
    const QString percent = QString::number(100 * size, 'g', 12);
    const QString part =
        ((percent + "e-2").toDouble() == size ? percent + "% of " : formatExact(size) + " * ") + column;
    if (fixed == 0)
        return (share < 0 ? "-" : "") + part;
    return amountText(fixed) + (share < 0 ? " - " : " + ") + part;
}

LossMatrix::LossMatrix(std::size_t classCount)
    : classCount_(static_cast<std::uint32_t>(classCount)), cells_(classCount * classCount, Loss{1}) {
    for (std::size_t index = 0; index < classCount; ++index)
        at(index, index) = {};
    if (classCount == 2) {
        falseAlarm() = {200};
        missedClaim() = {1200};
    }
}

LossMatrix LossMatrix::ofErrors(double falseAlarm, double missedClaim) {
    LossMatrix losses;
    losses.falseAlarm() = {falseAlarm};
    losses.missedClaim() = {missedClaim};
    return losses;
}

bool LossMatrix::varies() const {
    return std::ranges::any_of(cells_, &Loss::varies);
}

bool LossMatrix::hasOnlyErrorCosts() const {
    return classCount_ == 2 && at(0, 0) == Loss() && at(1, 1) == Loss();
}

Regrets Regrets::of(const LossMatrix& losses) {
    return {losses.falseAlarm().fixed - losses.at(0, 0).fixed,
            losses.missedClaim().fixed - losses.at(1, 1).fixed};
}

void checkLosses(const LossMatrix& losses) {
    bool decisionMatters = false;
    bool wrongAlwaysPays = true;
    for (std::size_t actual = 0; actual < losses.classCount(); ++actual) {
        for (std::size_t decided = 0; decided < losses.classCount(); ++decided) {
            const double regret = losses.at(actual, decided).fixed - losses.at(actual, actual).fixed;
            decisionMatters |= regret != 0;
            wrongAlwaysPays &= regret < 0 || decided == actual;
        }
    }
    if (!decisionMatters)
        throw UsageError(ImpossibleLosses::NothingToChoose);
    if (wrongAlwaysPays)
        throw UsageError(ImpossibleLosses::MistakesPay);
}

void checkErrorCost(const Loss& cost, const QString& field) {
    if (cost.fixed < 0 || cost.share < 0)
        throw UsageError(NegativeErrorCost{field});
}

} // namespace claimlens
