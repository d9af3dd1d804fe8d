#pragma once

#include "engine/shape/step_file.h"

#include <variant>

// The user's steps, which turn the table that was read into the one that is studied. docs/steps.md has the
// formula language.

namespace claimlens {

/// Keeps, or drops, the rows where a condition is true.
struct FilterStep {
    QString condition{};
    bool drops = false;

    bool operator==(const FilterStep&) const = default;
    static constexpr auto savedName = "filter";
    static void fields(auto& self, auto& archive) {
        archive("condition", self.condition);
        archive("drops", self.drops);
    }
};

/// Keeps the first of the rows that are alike. Scoring keeps them all.
struct DropCopiesStep {
    /// Columns in which copies may differ, such as a row number.
    QStringList ignored{};

    bool operator==(const DropCopiesStep&) const = default;
    static constexpr auto savedName = "dropCopies";
    static void fields(auto& self, auto& archive) { archive("ignored", self.ignored); }
};

struct FormulaStep {
    QString name{};
    QString formula{};
    /// Takes the place of the column `name`, whose old values the formula may read.
    bool replaces = false;

    bool operator==(const FormulaStep&) const = default;
    static constexpr auto savedName = "formula";
    static void fields(auto& self, auto& archive) {
        archive("name", self.name);
        archive("formula", self.formula);
        archive("replaces", self.replaces);
    }
};

/// Merges or renames levels of a category, in place.
struct MergeStep {
    QString column{};
    /// By old level. An empty name makes it a gap, and levels that are not here stay.
    std::map<QString, QString> newNames{};

    bool operator==(const MergeStep&) const = default;
    static constexpr auto savedName = "merge";
    static void fields(auto& self, auto& archive) {
        archive("column", self.column);
        archive("newNames", self.newNames);
    }
};

/// A new category of the bands of a number.
struct BandsStep {
    QString name{};
    QString column{};
    /// Ascending. Each begins a band.
    std::vector<double> cuts{};

    bool operator==(const BandsStep&) const = default;
    static constexpr auto savedName = "bands";
    static void fields(auto& self, auto& archive) {
        archive("name", self.name);
        archive("column", self.column);
        archive("cuts", self.cuts);
    }
};

/// A new column about the rows with the same keys and a strictly earlier time.
struct HistoryStep {
    enum class Measure : std::uint8_t { Count, Sum, DaysSinceLast };
    friend constexpr auto savedNames(Measure) { return std::array{"count", "sum", "daysSinceLast"}; }

    QString name{};
    Measure measure = Measure::Count;
    QStringList keys{};
    /// A date or a number.
    QString time{};
    /// The column that Sum adds up.
    QString amount{};
    /// How far back Count and Sum look, in days or in the time's own unit.
    std::optional<double> period{};

    bool operator==(const HistoryStep&) const = default;
    static constexpr auto savedName = "history";
    static void fields(auto& self, auto& archive) {
        archive("name", self.name);
        archive("measure", self.measure);
        archive("keys", self.keys);
        archive("time", self.time);
        archive("amount", self.amount);
        archive("period", self.period);
    }
};

/// How the joined rows that share a key become one. First and Last take that row's cells. The rest pass over
/// gaps, and give a category its commonest level. The Sum of dates is the latest.
enum class JoinSummary : std::uint8_t { First, Last, Sum, Mean, Least, Most };

constexpr auto savedNames(JoinSummary) {
    return std::array{"first", "last", "sum", "mean", "min", "max"};
}

/// A column of the study's table, and its counterpart in the joined one.
struct JoinKey {
    QString here;
    QString there;

    bool operator==(const JoinKey&) const = default;
    static void fields(auto& self, auto& archive) {
        archive("here", self.here);
        archive("there", self.there);
    }
};

struct JoinedColumn {
    /// Empty for the count of each row's matches.
    QString there;
    /// If empty, `there`, followed by the file's short name in brackets where that is taken.
    QString name{};
    /// In place of the step's.
    std::optional<JoinSummary> summary{};

    bool countsMatches() const { return there.isEmpty(); }

    bool operator==(const JoinedColumn&) const = default;
    static void fields(auto& self, auto& archive) {
        archive("there", self.there);
        archive("name", self.name);
        archive("summary", self.summary);
    }
};

/// Adds another table's columns. Every row stays, once, with gaps where nothing matches.
struct JoinStep {
    StepFile file{};
    std::vector<JoinKey> keys{};
    /// Without one, a key that repeats there is refused as RepeatedKey.
    std::optional<JoinSummary> summary{};
    /// If empty, all but the keys and, under a summary, the count of matches.
    std::vector<JoinedColumn> columns{};

    bool operator==(const JoinStep&) const = default;
    static constexpr auto savedName = "join";
    static void fields(auto& self, auto& archive) {
        archive("file", self.file);
        archive("keys", self.keys);
        archive("summary", self.summary);
        archive("columns", self.columns);
    }
};

/// Adds the rows of a file with the same columns, from StudyData::readToAppend. Scoring passes over it.
struct AppendStep {
    StepFile file{};

    bool operator==(const AppendStep&) const = default;
    static constexpr auto savedName = "append";
    static void fields(auto& self, auto& archive) { archive("file", self.file); }
};

struct Step {
    using Action = std::variant<FilterStep, DropCopiesStep, FormulaStep, MergeStep, BandsStep, HistoryStep,
                                JoinStep, AppendStep>;

    Action action{};
    bool isOn = true;

    /// Null if it is of another kind.
    template <class Kind>
    const Kind* as() const {
        return std::get_if<Kind>(&action);
    }
    /// Null unless it joins or appends.
    const StepFile* file() const;
    StepFile* file();
    /// What a formula, merge, bands or history step comes to.
    std::optional<FormulaStep> asFormula() const;

    bool operator==(const Step&) const = default;
    static void fields(auto& self, auto& archive) {
        archive("action", self.action);
        archive("isOn", self.isOn);
    }
};

using Steps = std::vector<Step>;

} // namespace claimlens
