#pragma once

#include "engine/prepare/outcome.h"

namespace claimlens {

/// What the different values of an outcome column mean: which are spellings of one answer, such as Y and Yes,
/// and which give no answer yet, such as "pending".
class OutcomeValues {
public:
    OutcomeValues(QStringList values, ColumnType type);

    /// The indexes of the values that give the same answer as `wanted`.
    std::vector<std::size_t> sameAs(const QString& wanted) const;
    /// For each value 1, 0, or noClass where it is undecided.
    Labels classesUnder(const OutcomeDefinition& definition) const;
    QStringList valuesOf(ClassIndex label, const OutcomeDefinition& definition) const;
    /// The commonest spelling of each answer within each class, ascending.
    std::vector<std::size_t> representatives(const std::vector<std::size_t>& counts,
                                             const Labels& classes) const;

    /// `definition` after the user's tick or untick, which takes every spelling of that answer with it.
    OutcomeDefinition withTicked(OutcomeDefinition definition, const QStringList& ticked,
                                 bool undecidedAreNegative) const;
    /// `definition` with every value that it does not name as positive held to be negative.
    OutcomeDefinition takenLiterally(OutcomeDefinition definition) const;

private:
    QString spellingKey(const QString& value) const;
    QString answerKey(const QString& value) const;

    QStringList values_;
    bool holdsNumbers_;
    bool isYesOrNo_ = false;
    QStringList answers_;
};

} // namespace claimlens
