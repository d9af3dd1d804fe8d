#pragma once

#include "engine/core/finding.h"
#include "engine/core/settings.h"
#include "engine/prepare/folds.h"
#include "engine/prepare/outcome.h"

namespace claimlens {

/// In the order of the setting's choices.
enum class SplitMethod { Auto, Stratified, Group, Time, Order, Cycle, Column, None, CrossValidation };

extern const SettingSpec splitMethodSetting;
extern const SettingSpec splitColumnSetting;
extern const SettingSpec validationShareSetting;
extern const SettingSpec testShareSetting;
extern const SettingSpec trainingRowsSetting;
extern const SettingSpec foldsSetting;
extern const SettingSpec seedSetting;

SettingSpecs splitSpecs();
/// Those that have an effect under this method.
SettingSpecs splitSpecs(SplitMethod method);

/// Under None and CrossValidation every row is judged, and any model is fitted to them all.
bool setsNoRowsAside(const Settings& settings);
/// Whether the user has named the column whose values the split and its folds keep together.
bool groupsByColumn(const Settings& settings);

/// Rows of the table, ascending. A row with no outcome, or with no time under a time split, is in no part.
struct Split {
    Rows training;
    Rows validation;
    Rows test;

    /// The rows that show what a column is like: the training rows or, where scores are only judged and there
    /// are none, the validation rows.
    const Rows& studied() const { return training.empty() ? validation : training; }

    bool operator==(const Split&) const = default;
    static void fields(auto& self, auto& archive) {
        archive("training", self.training);
        archive("validation", self.validation);
        archive("test", self.test);
    }
};

enum class SplitFault : std::uint8_t { NoColumnChosen, ColumnIsOutcome, NoTrainingRows };
QString inWords(SplitFault fact, const Wording& wording);

struct SharesLeaveNoTraining {
    std::size_t validationPercent = 0;
    std::size_t testPercent = 0;
};
QString inWords(const SharesLeaveNoTraining& fact, const Wording& wording);

struct TimeIsCategory {
    QString column;
};
QString inWords(const TimeIsCategory& fact, const Wording& wording);

/// A cell of the split column names no part. `text` is empty for a gap.
struct UnknownPart {
    QString column;
    QString text;
    RowIndex row = 0;
};
QString inWords(const UnknownPart& fact, const Wording& wording);

struct NoValidationRows {
    std::size_t rowCount = 0;
};
QString inWords(const NoValidationRows& fact, const Wording& wording);

struct OneClassInTraining {
    std::size_t rowCount = 0;
    QString className;
};
QString inWords(const OneClassInTraining& fact, const Wording& wording);

/// The rows that have an outcome.
Rows labelledRows(const Outcome& outcome);

/// Rows that share one of `groups`, which is empty or numbers every row, stay together in what is drawn at
/// random, unless the split is a plain one. Throws an Error if it leaves no validation rows, or training rows
/// of fewer than two classes.
Split makeSplit(const Table& table, const Outcome& outcome, const Settings& settings,
                const Rows& groups = {});

/// For each row, the first row with its value. A row with no value is a group of its own.
Rows groupsOf(const Column& column);

/// The column that the split is made from, if it is made from one.
std::optional<std::size_t> splitColumnOf(const Table& table, const Settings& settings);

/// Folds of the training rows that follow the same rule as the split, with `groups` as for makeSplit.
Folds makeFolds(const Table& table, const Outcome& outcome, const Rows& training, const Settings& settings,
                const Rows& groups = {});

} // namespace claimlens
