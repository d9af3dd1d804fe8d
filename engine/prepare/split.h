#pragma once

#include "engine/core/settings.h"
#include "engine/prepare/folds.h"
#include "engine/prepare/outcome.h"

namespace claimlens {

/// In the order of the setting's choices.
enum class SplitMethod { Stratified, Group, Time, Order, Cycle, Column, None };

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

/// Throws an Error if it leaves no validation rows, or training rows of fewer than two classes.
Split makeSplit(const Table& table, const Outcome& outcome, const Settings& settings);

/// For each row, the first row with its value. A row with no value is a group of its own.
Rows groupsOf(const Column& column);

/// The column that the split is made from, if it is made from one.
std::optional<std::size_t> splitColumnOf(const Table& table, const Settings& settings);

/// Folds of the training rows that follow the same rule as the split.
Folds makeFolds(const Table& table, const Outcome& outcome, const Rows& training, const Settings& settings);

QString describeSplit(const Split& split, const Outcome& outcome);

} // namespace claimlens
