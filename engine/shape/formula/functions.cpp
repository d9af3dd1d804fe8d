#include "engine/shape/formula/functions.h"

#include <algorithm>

namespace claimlens {

std::span<const FunctionSignature> functionSignatures() {
    using enum Operation;
    constexpr std::size_t any = FunctionSignature::unlimited;
    static constexpr auto signatures = std::to_array<FunctionSignature>({
        {"ABS", Abs, "n", 'n', 1, 1},
        {"AND", And, "c", 'c', 1, any},
        {"AVERAGE", Average, "n", 'n', 1, any},
        {"BANDS", Bands, "n", 't', 2, any},
        {"BLANK", Constant, "a", 'a', 0, 0},
        {"CEILING", Ceiling, "n", 'n', 1, 2},
        {"COALESCE", Coalesce, "s", 's', 2, any},
        {"CONCAT", Concat, "a", 't', 1, any},
        {"CONTAINS", Contains, "a", 'c', 2, 2},
        {"DATE", Date, "n", 'd', 3, 3},
        {"DAY", Day, "d", 'n', 1, 1},
        {"DAYS", Days, "d", 'n', 2, 2},
        {"DAYS_SINCE_LAST", DaysSinceLast, "ao", 'n', 2, 2},
        {"EARLIER_COUNT", EarlierCount, "aon", 'n', 2, 3},
        {"EARLIER_SUM", EarlierSum, "aon", 'n', 3, 4},
        {"EXP", Exp, "n", 'n', 1, 1},
        {"FALSE", Constant, "a", 'c', 0, 0},
        {"FLOOR", Floor, "n", 'n', 1, 2},
        {"HOUR", Hour, "d", 'n', 1, 1},
        {"IF", If, "cs", 's', 2, 3},
        {"IFERROR", Coalesce, "s", 's', 2, 2},
        {"IN", In, "s", 'c', 2, any},
        {"INT", Floor, "n", 'n', 1, 1},
        {"ISBLANK", IsBlank, "a", 'c', 1, 1},
        {"KEY", Key, "a", 't', 1, any},
        {"LEFT", Left, "an", 't', 1, 2},
        {"LEN", Length, "a", 'n', 1, 1},
        {"LN", Ln, "n", 'n', 1, 1},
        {"LOG", Log10, "n", 'n', 1, 1},
        {"LOG10", Log10, "n", 'n', 1, 1},
        {"LOWER", Lower, "a", 't', 1, 1},
        {"MAX", Max, "r", 's', 1, any},
        {"MID", Mid, "an", 't', 3, 3},
        {"MIN", Min, "r", 's', 1, any},
        {"MOD", Mod, "n", 'n', 2, 2},
        {"MONTH", Month, "d", 'n', 1, 1},
        {"NOT", Not, "c", 'c', 1, 1},
        {"OR", Or, "c", 'c', 1, any},
        {"POWER", Power, "n", 'n', 2, 2},
        {"RECODE", Recode, "at", 't', 1, any},
        {"RIGHT", Right, "an", 't', 1, 2},
        {"ROUND", Round, "n", 'n', 1, 2},
        {"SQRT", Sqrt, "n", 'n', 1, 1},
        {"SUBSTITUTE", Substitute, "a", 't', 3, 3},
        {"SUM", Sum, "n", 'n', 1, any},
        {"TEXT", Concat, "a", 't', 1, 1},
        {"TRIM", Trim, "a", 't', 1, 1},
        {"TRUE", Constant, "a", 'c', 0, 0},
        {"UPPER", Upper, "a", 't', 1, 1},
        {"VALUE", Value, "a", 'n', 1, 1},
        {"WEEKDAY", Weekday, "dn", 'n', 1, 2},
        {"YEAR", Year, "d", 'n', 1, 1},
    });
    return signatures;
}

const FunctionSignature* functionNamed(const QString& name) {
    const std::string capitals = name.toUpper().toStdString();
    const auto signatures = functionSignatures();
    const auto found = std::ranges::find(signatures, capitals, &FunctionSignature::name);
    return found == signatures.end() ? nullptr : &*found;
}

} // namespace claimlens
