#pragma once

#include "engine/core/wording.h"
#include "engine/table/table.h"

#include <array>

namespace claimlens {

struct OutcomeDefinition {
    enum class Kind : std::uint8_t {
        Values,  ///< Positive where the column holds one of `positives`, however it is spelled.
        Above,   ///< Positive where it is strictly above `threshold`.
        Classes, ///< Each value is a class.
    };
    friend constexpr auto savedNames(Kind) { return std::array{"values", "above", "classes"}; }

    QString column{};
    Kind kind = Kind::Values;
    QStringList positives{};
    double threshold = 0;
    /// Values that are negative whatever they seem to say, such as "open".
    QStringList negatives{};

    bool operator==(const OutcomeDefinition&) const = default;
    static void fields(auto& self, auto& archive) {
        archive("column", self.column);
        archive("kind", self.kind);
        archive("positives", self.positives);
        archive("threshold", self.threshold);
        archive("negatives", self.negatives);
    }
};

/// The label of a row whose outcome is missing.
inline constexpr ClassIndex noClass = 255;

struct Outcome {
    std::uint32_t column = 0;
    /// Such as "fraud = Yes".
    QString description;
    QStringList classNames;
    /// One for each row of the table.
    Labels labels;
    std::vector<std::uint64_t> classCounts;
    std::uint64_t missingCount = 0;
    /// Values such as "pending", whose rows are among the missing.
    QStringList undecided{};
    std::uint64_t undecidedCount = 0;

    std::size_t classCount() const { return classNames.size(); }
    bool isBinary() const { return classCount() == 2; }

    static void fields(auto& self, auto& archive) {
        archive("column", self.column);
        archive("description", self.description);
        archive("classNames", self.classNames);
        archive("labels", self.labels);
        archive("classCounts", self.classCounts);
        archive("missingCount", self.missingCount);
        archive("undecided", self.undecided);
        archive("undecidedCount", self.undecidedCount);
    }
};

/// Throws DataError unless the definition gives rows of at least two classes.
Outcome defineOutcome(const Table& table, const OutcomeDefinition& definition);

/// A class that has no value of its own to be named by.
struct ClassLabel {
    enum class Kind : std::uint8_t { UpTo, Above, Not };
    Kind kind = Kind::Not;
    QString what;
};
QString inWords(const ClassLabel& fact, const Wording& wording);

/// What an outcome is called, such as "fraud = Yes".
struct OutcomeLabel {
    QString column;
    OutcomeDefinition::Kind kind = OutcomeDefinition::Kind::Values;
    /// The positive values, or the threshold.
    QString what{};
};
QString inWords(const OutcomeLabel& fact, const Wording& wording);

struct OutcomeProblem {
    enum class Kind : std::uint8_t {
        NoColumn,
        NoPositive,
        NotNumbers,
        UnknownValue,
        TooManyClasses,
        Empty,
        OneClass,
        OnlyUndecidedLeft
    };
    Kind kind = Kind::NoColumn;
    QString column{};
    /// The value or the column type at fault.
    QString value{};
    QStringList values{};
    std::size_t count = 0;
};
QString inWords(const OutcomeProblem& fact, const Wording& wording);

} // namespace claimlens
