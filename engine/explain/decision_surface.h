#pragma once

#include "engine/study/comparison.h"

namespace claimlens {

/// One predictor, cut into cells of equal width. A category's levels stand at 0, 1, 2 and so on.
struct SurfaceAxis {
    /// A place in the schema.
    std::size_t feature = 0;
    QString name;
    /// The most frequent levels of a category. Empty for a number.
    QStringList levels{};
    double low = 0;
    double high = 1;
    std::size_t cells = 1;
    /// Each cell is one level or one whole number.
    bool isDiscrete = false;

    double centreOf(std::size_t cell) const {
        return low + (high - low) / static_cast<double>(cells) * (static_cast<double>(cell) + 0.5);
    }
};

/// A validation claim on the surface. Along a discrete axis it is moved a little, so that claims do not hide
/// each other.
struct SurfaceClaim {
    double x = 0;
    double y = 0;
    ClassIndex label = 0;
};

/// Where the predictors that are not drawn are held.
enum class HeldValues : std::uint8_t {
    /// Those of the training claim whose decisions best divide the plane where the model's mean probability
    /// does. A typical claim is often far from any boundary.
    BorderlineClaim,
    /// Each at its training median or its most frequent level.
    Typical,
};

struct HeldValue {
    QString predictor;
    /// Rounded for reading. Empty where it is missing.
    QString value;
};

/// A model's probabilities over two predictors, with every other one held still. Costs only help to choose
/// the held values, so it is made once and `decideSurface` follows the slider.
struct DecisionSurface {
    SurfaceAxis x;
    SurfaceAxis y;
    /// A row for each cell, row by row from the lowest y.
    Scores probabilities{};
    /// The other predictors.
    std::vector<HeldValue> held{};
    std::vector<SurfaceClaim> claims{};
};

/// The model is fitted, and the two features differ.
DecisionSurface decisionSurface(const Comparison& comparison, std::size_t model, std::size_t xFeature,
                                std::size_t yFeature, HeldValues held, const JobControl& job = {});

/// The decision in each cell. A cost that varies with a column follows it if it is an axis, and is otherwise
/// that of an average claim.
Labels decideSurface(const DecisionSurface& surface, const Comparison& comparison, std::size_t model);
/// How far each cell is from another decision. Empty where the boundary can only follow the cells' edges.
std::vector<float> marginsOf(const DecisionSurface& surface, std::optional<double> threshold);

/// The two axes, with a row for each cell.
std::vector<Column> cellColumns(const DecisionSurface& surface);

} // namespace claimlens
