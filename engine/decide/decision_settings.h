#pragma once

#include "engine/core/wording.h"
#include "engine/decide/grouping.h"
#include "engine/decide/losses.h"
#include "engine/decide/volume.h"
#include "engine/evaluate/metrics.h"
#include "engine/evaluate/ranking.h"

#include <array>

namespace claimlens {

enum class ThresholdOrigin : std::uint8_t {
    Formula,
    TrainingMinimum, ///< The least cost on held-out training scores.
    Target,          ///< A rate reached on held-out training scores.
    Hand,
};

constexpr auto savedNames(ThresholdOrigin) {
    return std::array{"formula", "trainingMinimum", "target", "hand"};
}

struct RateTarget {
    static constexpr std::array metrics{Metric::Sensitivity, Metric::Specificity, Metric::Precision};

    Metric metric = Metric::Sensitivity;
    double atLeast = 0.8;

    /// Reads "80%", "0.8" or "80". Throws UsageError.
    static double parseRate(const QString& text);

    /// The threshold that reaches the rate and gives up least: the highest for sensitivity, else the lowest.
    /// Empty if none reaches it.
    std::optional<double> thresholdIn(const Ranking& ranking) const;

    bool operator==(const RateTarget&) const = default;
    static void fields(auto& self, auto& archive) {
        archive("metric", self.metric);
        archive("atLeast", self.atLeast);
    }
};

/// How many claims can be reviewed.
struct Capacity {
    double amount = 0;
    bool isPercent = false;
    /// Set where the amount is so many in a period.
    std::optional<CalendarUnit> period{};

    /// One that never fills. A rule depends on whether there is a capacity, and not on its size.
    static Capacity everyClaim() { return {.amount = 100, .isPercent = true}; }
    /// Reads "150", "5%" or "40 a week". Throws UsageError.
    static Capacity parse(const QString& text);
    QString text() const;
    std::optional<Pace> pace() const { return period ? std::optional(Pace{amount, *period}) : std::nullopt; }
    /// With a period, it is for as long as these claims take to arrive, and throws UsageError without a
    /// volume.
    std::size_t among(std::size_t claims, const std::optional<Volume>& volume = {}) const;

    bool operator==(const Capacity&) const = default;
    static void fields(auto& self, auto& archive) {
        archive("amount", self.amount);
        archive("isPercent", self.isPercent);
        archive("period", self.period);
    }
};

/// Rounds down, since a part of a review cannot be made.
std::size_t wholeReviews(double reviews);

struct CapacityNeedsVolume {
    QString capacity;
};
QString inWords(const CapacityNeedsVolume& fact, const Wording& wording);

/// Everything that comes after the scores. Changing it refits nothing.
struct DecisionSettings {
    LossMatrix losses{};
    ThresholdOrigin origin = ThresholdOrigin::Formula;
    double handThreshold = 0.5;
    RateTarget target{};
    std::optional<Capacity> capacity{};
    /// Orders the baseline "largest claims first". If empty, a cost column that is known in time does.
    QString sizeColumn{};
    Wording wording{};
    /// How many claims arrive. If empty, they are counted from their dates.
    std::optional<Pace> volume{};
    /// When each claim arrived. If empty, a column whose name says so.
    QString dateColumn{};
    /// How many claims one reviewer gets through.
    Pace reviewer{20, CalendarUnit::Week};
    /// The groups that are set against each other on screen, and others that the report keeps.
    Grouping breakdown{};
    std::vector<Grouping> keptBreakdowns{};

    /// All of those, each once.
    std::vector<Grouping> breakdowns() const;
    /// The capacity that carries over to new files: one with a period.
    std::optional<Capacity> lastingCapacity() const {
        return capacity && capacity->period ? capacity : std::nullopt;
    }
    /// Whether the two differ only in how results are told.
    bool decidesAs(DecisionSettings other) const;

    /// The default matrix stands in for one that was made for another number of classes. While errors are
    /// counted, `losses` is only kept for later.
    LossMatrix lossesFor(std::size_t classCount) const {
        if (wording.countsErrors)
            return LossMatrix::zeroOne(classCount);
        return losses.classCount() == classCount ? losses : LossMatrix(classCount);
    }

    bool operator==(const DecisionSettings&) const = default;
    static void fields(auto& self, auto& archive) {
        archive("losses", self.losses);
        archive("origin", self.origin);
        archive("handThreshold", self.handThreshold);
        archive("target", self.target);
        archive("capacity", self.capacity);
        archive("sizeColumn", self.sizeColumn);
        archive("wording", self.wording);
        archive("volume", self.volume);
        archive("dateColumn", self.dateColumn);
        archive("reviewer", self.reviewer);
        archive("breakdown", self.breakdown);
        archive("keptBreakdowns", self.keptBreakdowns);
    }
};

/// Reads a number, "nothing" or "everything". Throws UsageError.
double parseThreshold(const QString& text, DecimalHabits habits = DecimalHabits::ofLocale());

struct UnreadableDecisionText {
    enum class Field : std::uint8_t { Target, Capacity, Threshold };

    Field field;
    QString text;
};
QString inWords(const UnreadableDecisionText& fact, const Wording& wording);

} // namespace claimlens
