#include "engine/study/leading_columns.h"

#include "engine/prepare/name_words.h"

namespace claimlens {

QStringList identifierColumnsOf(const StudyPlan& plan) {
    QStringList names;
    for (std::size_t index = 0; index < plan.uses.size(); ++index)
        if (plan.uses[index].role == Role::Identifier)
            names << plan.table.column(index).name();
    return names;
}

QString amountColumnOf(const StudyPlan& plan, const LossMatrix& steering) {
    for (const Loss& loss : steering.cells())
        if (loss.varies())
            return loss.column;
    QString found;
    for (const PredictorSource& source : plan.predictors) {
        const QStringList words = wordsOfName(source.column);
        if (source.columnType != ColumnType::Number || !(words.contains("amount") || words.contains("amt")))
            continue;
        if (words.contains("total"))
            return source.column;
        if (found.isEmpty())
            found = source.column;
    }
    return found;
}

} // namespace claimlens
