#pragma once

#include "engine/core/job_control.h"
#include "engine/shape/formula/expression.h"

namespace claimlens {

/// Given a call such as EARLIER_COUNT as written, and its keys, time and amount in the table's rows, gives
/// the same for rows from elsewhere that count too. They may be none.
using OtherEvents = std::function<Table(const QString& call, const Table& events)>;

struct FormulaValues {
    /// A truth is the number 1 or 0, and text is a category.
    Column column;
    std::vector<ZeroDivisions> zeroDivisions;
};

/// `expression` is typedFormula of `formula` and `table`.
FormulaValues evaluateFormula(const Expression& expression, const QString& formula, const Table& table,
                              const QString& name, const JobControl& job = {},
                              const OtherEvents& otherEvents = {});

/// A band of numbers, which includes its lower end. An end that is open is NaN.
struct BandName {
    double from = missingNumber;
    double below = missingNumber;
};
QString inWords(const BandName& fact, const Wording& wording);

} // namespace claimlens
