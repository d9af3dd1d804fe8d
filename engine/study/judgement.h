#pragma once

#include "engine/study/baselines.h"

namespace claimlens {

/// With fewer claims than this of the rarer class, no figure or interval means much.
inline constexpr std::size_t fewestToJudge = 10;

/// The class that is too rare among these claims for models to be judged on them. With more than two classes,
/// it is enough that two are common.
std::optional<ClassIndex> tooRareClass(const ScoredClaims& claims);

/// A score column whose low scores go with the positive outcome.
struct ReversedScore {
    QString column;
    double auc = 0;
};
QString inWords(const ReversedScore& fact, const Wording& wording);

/// What a comparison shows, and how surely.
struct Verdict {
    enum class Kind : std::uint8_t {
        TooFewToJudge,
        NoThreshold,
        NoSaving,
        /// Nothing is claimed about rivals: there are none, there are doubts, or the intervals are not in
        /// yet.
        Saving,
        UnsureSaving,
        /// Its own interval is above zero, but the best of so many models could do as well by luck.
        LuckySaving,
        CloseRivals,
        ClearLead,
    };

    Kind kind = Kind::Saving;
    /// Empty for the first two kinds.
    std::optional<std::size_t> cheapest{};
    std::optional<Interval> savingInterval{};
    /// The nearest first: those that are too close to call or, under a clear lead, all of them.
    std::vector<std::size_t> rivals{};
    Findings doubts{};
    std::vector<ReversedScore> reversed{};
};

/// `intervals` are those of bootstrapSavings, or none. Quick enough for every move of the slider.
Verdict judge(const Comparison& comparison, std::span<const SavingIntervals> intervals = {});

} // namespace claimlens
