#include "engine/decide/grouping.h"

#include "engine/core/errors.h"

#include <QRegularExpression>

#include <set>

namespace claimlens {

Grouping Grouping::parse(const QString& column, const QString& cuts, DecimalHabits habits) {
    static const QRegularExpression above(R"(^\s*(over|above|>(?!=)))",
                                          QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression below(R"(^\s*(under|below|from|>=|<(?!=)))",
                                          QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression between(R"([,;]?\s+|;)");
    static const QRegularExpression thousands(R"(^\D*\d{1,3}(,\d{3})+(\.\d*)?$)");
    std::set<double> values;
    for (const QString& part : QString(cuts).remove(above).remove(below).split(between, Qt::SkipEmptyParts)) {
        const bool isOneNumber = habits.comma || part.contains(thousands);
        for (const QString& typed : isOneNumber ? QStringList(part) : part.split(',')) {
            const std::optional<double> value = parseTypedNumber(typed, {}, habits);
            if (!value || values.size() == mostGroupCuts)
                throw UsageError(UnreadableCuts{cuts});
            values.insert(*value);
        }
    }
    return {column, {values.begin(), values.end()}, !values.empty() && cuts.contains(above)};
}

QString Grouping::cutsText() const {
    QStringList values;
    for (const double cut : cuts)
        values << formatTyped(cut);
    return (cutsAbove ? "over " : "") + values.join("; ");
}

} // namespace claimlens
