#pragma once

#include "engine/table/table.h"

#include <array>

namespace claimlens {

struct OutcomeDefinition {
    enum class Kind : std::uint8_t {
        Values,  ///< Positive where the column holds one of `positives`.
        Above,   ///< Positive where it is strictly above `threshold`.
        Classes, ///< Each value is a class.
    };
    friend constexpr auto savedNames(Kind) { return std::array{"values", "above", "classes"}; }

    QString column{};
    Kind kind = Kind::Values;
    QStringList positives{};
    double threshold = 0;

    bool operator==(const OutcomeDefinition&) const = default;
    static void fields(auto& self, auto& archive) {
        archive("column", self.column);
        archive("kind", self.kind);
        archive("positives", self.positives);
        archive("threshold", self.threshold);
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

    std::size_t classCount() const { return classNames.size(); }
    bool isBinary() const { return classCount() == 2; }

    static void fields(auto& self, auto& archive) {
        archive("column", self.column);
        archive("description", self.description);
        archive("classNames", self.classNames);
        archive("labels", self.labels);
        archive("classCounts", self.classCounts);
        archive("missingCount", self.missingCount);
    }
};

/// Throws DataError unless the definition gives rows of at least two classes.
Outcome defineOutcome(const Table& table, const OutcomeDefinition& definition);

/// The class counts in a sentence, with the rows that are left out.
QString describeOutcome(const Outcome& outcome);

/// The likeliest reading of a column: of two values the yes or else the rarer, of a few each as a class, and
/// of an amount about its top tenth.
OutcomeDefinition suggestOutcome(const Column& column);

/// The column that looks most like an outcome, if any does, for the user to confirm.
std::optional<OutcomeDefinition> suggestOutcome(const Table& table);

} // namespace claimlens
