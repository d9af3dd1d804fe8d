#pragma once

#include "engine/core/typed_number.h"
#include "engine/evaluate/ranking.h"

#include <QString>
#include <QStringList>

namespace claimlens {

/// What one decision costs on one kind of claim: a fixed amount, plus a share of a column. A profit is
/// negative.
struct Loss {
    double fixed = 0;
    double share = 0;
    QString column{};

    /// Reads "200", "50 + 40% of amount", "-0.8 * amount" and the like. Throws UsageError, naming `field`.
    static Loss parse(const QString& text, const QString& field,
                      DecimalHabits habits = DecimalHabits::ofLocale());
    /// Reads back exactly.
    /// Under the same habits. By default, as the program prints numbers.
    QString text(DecimalHabits habits = {.point = true}) const;
    bool varies() const { return !column.isEmpty(); }

    bool operator==(const Loss&) const = default;
    static void fields(auto& self, auto& archive) {
        archive("fixed", self.fixed);
        archive("share", self.share);
        archive("column", self.column);
    }
};

/// A loss for each actual class and decided class. With two classes, deciding on class 1 is a review.
class LossMatrix {
public:
    /// For two classes, 200 a false alarm and 1,200 a missed claim. For more, 1 a mistake.
    explicit LossMatrix(std::size_t classCount = 2);
    static LossMatrix ofErrors(double falseAlarm, double missedClaim);
    /// 1 for any mistake.
    static LossMatrix zeroOne(std::size_t classCount) {
        return classCount == 2 ? ofErrors(1, 1) : LossMatrix(classCount);
    }

    std::size_t classCount() const { return classCount_; }
    Loss& at(std::size_t actual, std::size_t decided) { return cells_[actual * classCount_ + decided]; }
    const Loss& at(std::size_t actual, std::size_t decided) const {
        return cells_[actual * classCount_ + decided];
    }
    const std::vector<Loss>& cells() const { return cells_; }

    Loss& falseAlarm() { return at(0, 1); }
    const Loss& falseAlarm() const { return at(0, 1); }
    Loss& missedClaim() { return at(1, 0); }
    const Loss& missedClaim() const { return at(1, 0); }

    bool varies() const;
    /// Two classes, and right decisions cost nothing.
    bool hasOnlyErrorCosts() const;

    bool isWellFormed() const {
        return classCount_ >= 2 && cells_.size() == std::size_t{classCount_} * classCount_;
    }
    bool operator==(const LossMatrix&) const = default;
    static void fields(auto& self, auto& archive) {
        archive("classCount", self.classCount_);
        archive("cells", self.cells_);
    }

private:
    std::uint32_t classCount_;
    std::vector<Loss> cells_;
};

/// How much more each mistake costs than the right decision would have, with two classes.
struct Regrets {
    double falseAlarm = 0;
    double missedClaim = 0;

    /// From the fixed amounts.
    static Regrets of(const LossMatrix& losses);

    /// The threshold of least expected loss: 0 where review is never worse, flagNothing where it is never
    /// better.
    double threshold() const {
        if (missedClaim <= 0 && falseAlarm >= 0)
            return flagNothing;
        return falseAlarm <= 0 ? 0 : falseAlarm / (falseAlarm + missedClaim);
    }
    double expectedSaving(double probability) const {
        return probability * missedClaim - (1 - probability) * falseAlarm;
    }
    /// By the threshold and not the saving, whose rounding can disagree with it.
    bool favoursReview(double probability) const {
        // A claim whose own amounts make both mistakes pay has no threshold: low scores are the ones to
        // review.
        if (falseAlarm < 0 && missedClaim < 0)
            return expectedSaving(probability) >= 0;
        return isFlagged(probability, threshold());
    }
};

/// Throws UsageError where fixed amounts leave nothing to decide, or have mistakes cheaper than right
/// decisions.
void checkLosses(const LossMatrix& losses);

/// Throws UsageError for an error cost below zero: only the full matrix holds profits.
void checkErrorCost(const Loss& cost, const QString& field);

struct UnreadableLoss {
    QString field;
    QString text;
};
QString inWords(const UnreadableLoss& fact, const Wording& wording);

enum class ImpossibleLosses : std::uint8_t { NothingToChoose, MistakesPay };
QString inWords(ImpossibleLosses fact, const Wording& wording);

struct NegativeErrorCost {
    QString field;
};
QString inWords(const NegativeErrorCost& fact, const Wording& wording);

} // namespace claimlens
