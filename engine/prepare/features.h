#pragma once

#include "engine/core/rows.h"

#include <QString>
#include <QStringList>

#include <memory>

namespace claimlens {

/// An index into a feature's levels.
using Level = std::uint16_t;

/// One input of the models: a number without gaps, or a category of at least two levels.
struct Feature {
    QString name;
    /// The predictor that it comes from. A number and its was-missing indicator, a category, share one.
    std::uint32_t predictor = 0;
    /// Empty for a number. The most frequent in training comes first.
    QStringList levels{};
    /// Numbers stay in their own units. Distances use (x - centre) / spread.
    double centre = 0;
    double spread = 1;

    bool isCategory() const { return !levels.isEmpty(); }

    bool operator==(const Feature&) const = default;
    static void fields(auto& self, auto& archive) {
        archive("name", self.name);
        archive("predictor", self.predictor);
        archive("levels", self.levels);
        archive("centre", self.centre);
        archive("spread", self.spread);
    }
};

using Schema = std::vector<Feature>;

/// The values of one feature: `numbers` or `levels`, by its kind.
struct FeatureColumn {
    std::vector<double> numbers{};
    std::vector<Level> levels{};

    bool operator==(const FeatureColumn&) const = default;
    static void fields(auto& self, auto& archive) {
        archive("numbers", self.numbers);
        archive("levels", self.levels);
    }
};

/// Prepared rows, column by column.
struct Features {
    Schema schema;
    std::vector<FeatureColumn> columns;
    std::size_t rowCount = 0;

    Features select(std::span<const RowIndex> rows) const;
};

} // namespace claimlens
