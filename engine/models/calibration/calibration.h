#pragma once

#include "engine/core/settings.h"
#include "engine/core/wording.h"
#include "engine/models/calibration/isotonic_curve.h"
#include "engine/models/calibration/logistic_curve.h"
#include "engine/models/scores.h"

namespace claimlens {

class ArchiveReader;

/// In the order of the setting's choices: on, isotonic, off.
enum class CalibrationMethod { Logistic, Isotonic, Off };

extern const SettingSpec calibrationSetting;

/// Turns scores into probabilities that mean what they say. One made by default changes nothing.
class Calibration {
public:
    /// One of the two, or neither for a score that is left as it is.
    struct Curve {
        std::optional<LogisticCurve> logistic{};
        std::optional<IsotonicCurve> isotonic{};

        static Curve fit(CalibrationMethod method, std::span<const ScoreGroup> groups, ScoreScale scale);
        double operator()(double score) const;

        bool operator==(const Curve&) const = default;
        static void fields(auto& self, auto& archive) {
            archive("logistic", self.logistic);
            archive("isotonic", self.isotonic);
        }
    };

    /// `labels` has one class for each row of `heldOut`. With more than two classes, each is calibrated
    /// against the rest, and a row is then scaled to add up to 1. A class that has all the rows or none is
    /// left as it is.
    static Calibration fit(CalibrationMethod method, const Scores& heldOut,
                           std::span<const ClassIndex> labels);
    Scores apply(Scores scores) const;

    /// For a two-class score on any scale, higher meaning more likely positive. Such a score cannot be left
    /// as it is, so Off is taken as Logistic. Throws DataError without rows of both classes.
    static Calibration fitToVendorScore(CalibrationMethod method, std::span<const double> scores,
                                        std::span<const ClassIndex> labels);
    Scores applyToVendorScore(std::span<const double> scores) const;

    const std::vector<Curve>& curves() const { return curves_; }
    bool isIdentity() const { return curves_.empty(); }

    static Calibration load(const ArchiveReader& archive, std::size_t classCount);
    bool operator==(const Calibration&) const = default;
    static void fields(auto& self, auto& archive) { archive("curves", self.curves_); }

private:
    /// With two classes, only the positive one has a curve.
    std::vector<Curve> curves_;
};

struct CalibrationNeedsBothOutcomes {};
QString inWords(const CalibrationNeedsBothOutcomes& fact, const Wording& wording);

} // namespace claimlens
