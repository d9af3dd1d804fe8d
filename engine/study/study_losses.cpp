#include "engine/study/study_losses.h"

#include "engine/decide/claim_losses.h"

namespace claimlens {

std::vector<double> classMeansOf(const StudyPlan& plan, const QString& column) {
    const Rows& rows = plan.split.studied();
    const CostAmounts amounts = costAmountsOf(plan.table.column(column), rows);
    const Labels labels = gather(plan.outcome.labels, rows);
    std::vector<double> means(plan.outcome.classCount());
    for (std::size_t claim = 0; claim < rows.size(); ++claim)
        means[labels[claim]] += amounts->values[claim];
    const std::vector<std::size_t> counts = countClasses(labels, means.size());
    for (std::size_t actual = 0; actual < means.size(); ++actual)
        means[actual] /= static_cast<double>(std::max<std::size_t>(1, counts[actual]));
    return means;
}

StudyLosses StudyLosses::of(const StudyPlan& plan, const LossMatrix& losses) {
    return of(plan, losses, [&](const QString& column) { return classMeansOf(plan, column); });
}

StudyLosses StudyLosses::of(const StudyPlan& plan, const LossMatrix& losses,
                            const std::function<std::vector<double>(const QString&)>& meansOf) {
    StudyLosses forms{losses, losses, losses};
    for (std::size_t actual = 0; actual < losses.classCount(); ++actual) {
        for (std::size_t decided = 0; decided < losses.classCount(); ++decided) {
            const Loss& loss = losses.at(actual, decided);
            if (!loss.varies())
                continue;
            forms.typical.at(actual, decided) = {loss.fixed + loss.share * meansOf(loss.column)[actual]};
            if (!plan.uses[plan.table.indexOf(loss.column)].isKnownAfterwards())
                continue;
            if (plan.split.training.empty())
                throw DataError(CostNeedsTrainingMean{loss.column});
            forms.steering.at(actual, decided) = forms.typical.at(actual, decided);
        }
    }
    checkLosses(forms.typical);
    return forms;
}

std::optional<double> StudyLosses::costRatio() const {
    const Regrets regrets = Regrets::of(typical);
    const bool exists = typical.classCount() == 2 && regrets.falseAlarm > 0 && regrets.missedClaim > 0;
    return exists ? std::optional(regrets.missedClaim / regrets.falseAlarm) : std::nullopt;
}

StudyLosses StudyLosses::withCostRatio(double ratio) const {
    const double wanted = typical.at(1, 1).fixed + ratio * Regrets::of(typical).falseAlarm;
    Loss missed = incurred.missedClaim();
    const double scale = (wanted - missed.fixed) / (typical.missedClaim().fixed - missed.fixed);
    missed.share *= scale;
    if (!missed.varies() || !std::isfinite(scale) || scale <= 0)
        missed = {wanted};
    StudyLosses moved = *this;
    moved.incurred.missedClaim() = missed;
    moved.steering.missedClaim() = steering.missedClaim().varies() ? missed : Loss{wanted};
    moved.typical.missedClaim() = {wanted};
    return moved;
}

std::optional<std::size_t> sizeColumnOf(const StudyPlan& plan, const DecisionSettings& settings) {
    if (!plan.outcome.isBinary())
        return std::nullopt;
    if (settings.sizeColumn.isEmpty()) {
        const LossMatrix losses = settings.lossesFor(2);
        for (const Loss& loss : losses.cells())
            if (loss.varies() && !plan.uses[plan.table.indexOf(loss.column)].isKnownAfterwards())
                return plan.table.indexOf(loss.column);
        return std::nullopt;
    }
    const std::size_t index = plan.table.indexOf(settings.sizeColumn);
    if (plan.table.column(index).type() != ColumnType::Number || plan.uses[index].isKnownAfterwards())
        throw DataError(UnusableSizeColumn{settings.sizeColumn});
    return index;
}

} // namespace claimlens
