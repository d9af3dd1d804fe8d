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

constexpr NumberRange lossRange{-largestLoss, largestLoss};

std::optional<Loss> parseVaryingLoss(const QString& text, DecimalHabits habits) {
    static const QString number =
        R"((?:[A-Z]{0,2}\p{Sc}|[A-Z]{3})?\s*[\d.,]+(?:[\h'’]\d[\d.,]*)*(?:[eE][+-]?\d+)?(?:\s*\p{Sc})?)";
    static const QRegularExpression form(
        "^(?:(?<fixed>[+-]?" + number + R"()\s*(?=[+-]))?(?<sign>[+-])?\s*(?<share>)" + number +
        R"()\s*(?:(?<percent>%)\s*(?:of\s|[*×]|x\s)?|of\s|[*×]|x\s)\s*(?<column>\S.*)$)");
    const QRegularExpressionMatch match = form.match(text);
    if (!match.hasMatch())
        return std::nullopt;
    const auto fixed =
        match.hasCaptured("fixed") ? parseTypedNumber(match.captured("fixed"), lossRange, habits) : 0.0;
    const auto share = parseTypedNumber(match.captured("sign") + match.captured("share"), lossRange, habits);
    if (!fixed || !share)
        return std::nullopt;
    return Loss{*fixed, match.hasCaptured("percent") ? shareOfPercent(*share) : *share,
                match.captured("column")};
}

} // namespace

Loss Loss::parse(const QString& text, const QString& field, DecimalHabits habits) {
    if (const auto amount = parseTypedNumber(text, lossRange, habits))
        return {*amount};
    if (const auto loss = parseVaryingLoss(text.trimmed().replace(u'\u2212', '-'), habits))
        return *loss;
    throw UsageError(UnreadableLoss{field, text});
}

QString Loss::text(DecimalHabits habits) const {
    if (!varies())
        return formatTyped(fixed, habits);
    const double size = std::abs(share);
    const double percent = QString::number(100 * size, 'g', 12).toDouble();
    const QString part = (shareOfPercent(percent) == size ? formatTyped(percent, habits) + "% of "
                                                          : formatTyped(size, habits) + " * ") +
                         column;
    if (fixed == 0)
        return (share < 0 ? "-" : "") + part;
    return formatTyped(fixed, habits) + (share < 0 ? " - " : " + ") + part;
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
