#pragma once

#include "engine/core/wording.h"

#include <limits>
#include <optional>
#include <vector>

// Numbers as people type them into a field, an option or a lesson: 1200, 1,200.50, 1.200,50, 1 200, 1'200,
// 0,5, 1e3 or £350. Only one form has two readings: a single mark before exactly three digits, as in 1.200.

namespace claimlens {

/// The decimal marks that a user can be expected to type: their locale's, and that of the study's file.
struct DecimalHabits {
    bool point = false;
    bool comma = false;

    static DecimalHabits ofLocale();
};

/// What a field can hold. A reading that it cannot hold is never the one meant.
struct NumberRange {
    double minimum = std::numeric_limits<double>::lowest();
    double maximum = std::numeric_limits<double>::max();
    bool isWhole = false;
};

struct AmbiguousNumber {
    QString typed;
    double asDecimal = 0;
    double asThousands = 0;
};
QString inWords(const AmbiguousNumber& fact, const Wording& wording);

/// None, one, or the decimal reading and then the one in thousands.
std::vector<double> readingsOf(const QString& typed);

/// Empty unless `typed` is a number within `range`. Throws UsageError where two readings stand.
std::optional<double> parseTypedNumber(const QString& typed, const NumberRange& range = {},
                                       DecimalHabits habits = DecimalHabits::ofLocale());

/// Gives 35 exactly as 0.35 reads, which a division does not always do.
double shareOfPercent(double percent);

/// Text that reads back as exactly `value` under `habits`. With none given, it does so under any.
QString formatTyped(double value, DecimalHabits habits = {});

} // namespace claimlens
