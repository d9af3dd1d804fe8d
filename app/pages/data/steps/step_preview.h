#pragma once

#include "engine/shape/apply_steps.h"
#include "engine/study/study_plan.h"
#include "engine/table/row_query.h"

// What the Steps tab works out in the background. Nothing here gives a sealed cell away.

namespace claimlens {

/// The table that one step starts from.
struct StepInput {
    ShapedTable shaped;
    SealedCells sealed;
    /// Those outside the sealed test set.
    Rows openRows;

    const Table& table() const { return shaped.table; }
    bool isSealed(const QString& column) const;
    bool isWhollySealed(const QString& column) const;
    /// The column, less its sealed cells.
    std::shared_ptr<const Column> visiblePart(const QString& column) const;
};

using StepInputPointer = std::shared_ptr<const StepInput>;

StepInput stepInputOf(const Table& read, const Steps& earlier, const ChosenTypes& types,
                      const std::vector<StudyPlanPointer>& sealedPlans, const JobControl& job = {});

/// Some rows that show what a step does.
struct PreviewRows {
    enum class Kind : std::uint8_t { Whole, Before, Result, Dropped, Added, Unmatched, Changed, Gaps };

    Kind kind = Kind::Before;
    /// With the columns that the step makes and reads first.
    Table table{};
    SealedCells sealed{};
    Rows rows{};
    bool omitsTestRows = false;
};

struct StepPreview {
    std::optional<StepProblem> problem{};
    StepEffect effect{};
    /// The rows that `effect` and `views` speak of. It is not all where the step reads a sealed column.
    enum class Scope : std::uint8_t { AllRows, OutsideTestSet, NoRows };
    Scope scope = Scope::AllRows;
    /// At least one.
    std::vector<PreviewRows> views{};
};

/// Whether the counts of an applied step, such as the cells that it changed, tell of sealed cells.
bool countsSealedCells(const StepEffect& effect, const Table& table, const SealedCells& sealed);

/// Of no step: the table as it stands.
StepPreview previewOf(const StepInput& input);
StepPreview previewOf(const StepInput& input, const Step& step, const ChosenTypes& types,
                      const JobControl& job = {});

} // namespace claimlens
