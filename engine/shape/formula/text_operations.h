#pragma once

#include "engine/shape/formula/expression.h"

namespace claimlens {

/// One value. A number or date has its text too, and a gap has neither.
struct FormulaCell {
    double number = missingNumber;
    QString text{};
};

/// Whether it takes or gives text, and so is worked out once for each set of values, not for each row.
bool worksOnText(const Expression& expression);

FormulaCell applyToTexts(Operation operation, std::span<const FormulaCell> arguments);

} // namespace claimlens
