#pragma once

#include "engine/models/note_of.h"

namespace claimlens {

struct RegressionSummary {
    static constexpr auto savedName = "logistic.summary";
    std::size_t coefficients = 0;
    double ridge = 0;

    static void fields(auto& self, auto& archive) {
        archive("coefficients", self.coefficients);
        archive("ridge", self.ridge);
    }
};
QString inWords(const RegressionSummary& fact, const Wording& wording);

/// Terms that were not estimated in the usual way.
struct NotedTerms {
    static constexpr auto savedName = "logistic.notedTerms";
    enum class Why : std::uint8_t {
        /// Of categories whose commonest level lacks an outcome.
        OtherReference,
        Aliased,
        /// With two classes.
        OneOutcomeLevel,
        /// With more.
        LevelLacksOutcome,
        DividingNumber,
        RunawayTogether,
    };
    friend constexpr auto savedNames(Why) {
        return std::array{"otherReference",    "aliased",        "oneOutcomeLevel",
                          "levelLacksOutcome", "dividingNumber", "runawayTogether"};
    }

    Why why = Why::Aliased;
    QStringList names{};

    static void fields(auto& self, auto& archive) {
        archive("why", self.why);
        archive("names", self.names);
    }
};
QString inWords(const NotedTerms& fact, const Wording& wording);

struct CompleteSeparation {
    static constexpr auto savedName = "logistic.separation";
    QStringList columns{};
    /// Otherwise they are the leading columns of a combination that separates.
    bool doesEachAlone = false;

    static void fields(auto& self, auto& archive) {
        archive("columns", self.columns);
        archive("doesEachAlone", self.doesEachAlone);
    }
};
QString inWords(const CompleteSeparation& fact, const Wording& wording);

struct TooManyCoefficients {
    static constexpr auto savedName = "logistic.tooManyCoefficients";
    std::size_t count = 0;

    static void fields(auto& self, auto& archive) { archive("count", self.count); }
};
QString inWords(const TooManyCoefficients& fact, const Wording& wording);

struct StoppedShortOfMaximum {
    static constexpr auto savedName = "logistic.stoppedShort";
};
QString inWords(const StoppedShortOfMaximum& fact, const Wording& wording);

struct ShrunkByRidge {
    static constexpr auto savedName = "logistic.ridge";
    double penalty = 0;

    static void fields(auto& self, auto& archive) { archive("penalty", self.penalty); }
};
QString inWords(const ShrunkByRidge& fact, const Wording& wording);

struct TableOfResampledRows {
    static constexpr auto savedName = "logistic.resampled";
    bool isWeighted = false;

    static void fields(auto& self, auto& archive) { archive("isWeighted", self.isWeighted); }
};
QString inWords(const TableOfResampledRows& fact, const Wording& wording);

struct ClassWithoutRows {
    static constexpr auto savedName = "logistic.classWithoutRows";
};
QString inWords(const ClassWithoutRows& fact, const Wording& wording);

} // namespace claimlens
