// Any text, as a formula, must give a column or a fault with its place inside the text.

#include "engine/shape/apply_steps.h"
#include "engine/shape/formula/writing.h"

#include <cstdlib>

using namespace claimlens;

namespace {

Table awkwardTable() {
    return Table({Column::ofNumbers("a", {0, -1.5, 1e308, missingNumber, 3, 3}),
                  Column::ofNumbers("b", {2, 0, -1e308, 1, missingNumber, 1e-300}),
                  Column::ofDates("d", {0, 19'000.5, -719'162, 2'932'896, missingNumber, 1}),
                  Column::ofTexts("t", {"x", "", "12", "é😀", "x", " X "}),
                  Column::ofTexts("Claim type", {"Theft", "Fire", "Theft", "", "2020-01-31", "Theft"})});
}

void requireThat(bool condition) {
    if (!condition)
        std::abort();
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const Table table = awkwardTable();
    const QString formula =
        QString::fromUtf8(reinterpret_cast<const char*>(data), static_cast<qsizetype>(size));
    const Completions completions = completionsAt(formula, formula.size() / 2, table.names());
    requireThat(completions.start >= 0 && completions.start + completions.length <= formula.size());

    const auto [made, shaping] = draftSteps(table, {{FormulaStep{"made", formula}}, {FilterStep{formula}}});
    if (const std::optional<StepProblem>& problem = shaping.problem) {
        const FormulaPlace place = problem->place.value_or(FormulaPlace());
        requireThat(place.start >= 0 && place.length >= 0 && place.start + place.length <= formula.size());
        requireThat(!inWords(*problem, {}).isEmpty());
    }
    for (const auto& column : made.columns()) {
        requireThat(column->size() == made.rowCount());
        for (std::size_t row = 0; row < column->size(); ++row) {
            requireThat(column->isCategory() || !std::isinf(column->numbers()[row]));
            requireThat(column->text(row).isEmpty() == column->isMissing(row));
        }
    }
    return 0;
}
