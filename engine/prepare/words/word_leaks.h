#pragma once

#include "engine/prepare/predictors.h"

namespace claimlens {

/// What the leak check makes of the words of one column.
struct WordCheck {
    /// To be taken out of its texts.
    QStringList ignored{};
    /// The words that only one class has, if there are any, as something that the user can put back.
    std::optional<DerivedUse> tellingWords{};
};

/// Looks among `rows` for words that give the outcome away, and tries the rest alone, which settles `use`.
/// `groups` is empty, or numbers every row of the column.
WordCheck checkWords(const Column& column, ColumnUse& use, const Settings& settings, const Outcome& outcome,
                     const Rows& rows, const Rows& groups, const JobControl& job = {});

} // namespace claimlens
