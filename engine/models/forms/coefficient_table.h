#pragma once

#include "engine/core/rows.h"
#include "engine/models/fit_note.h"
#include "engine/models/forms/chi_square.h"

#include <QString>
#include <QStringList>

#include <cmath>
#include <optional>

namespace claimlens {

struct WaldTest {
    double standardError = 0;
    double z = 0;
    /// Two-sided.
    double p = 1;
    /// The 95% interval of the estimate. That of the odds ratio runs from exp(low) to exp(high).
    double low = 0;
    double high = 0;

    /// Exact even where p itself is too small for a double.
    double log10P() const { return log10ChiSquareTail(z * z, 1); }

    bool operator==(const WaldTest&) const = default;
    static void fields(auto& self, auto& archive) {
        archive("standardError", self.standardError);
        archive("z", self.z);
        archive("p", self.p);
        archive("low", self.low);
        archive("high", self.high);
    }
};

struct Coefficient {
    /// "(Intercept)", "age" or "region: North".
    QString term;
    /// The class whose log-odds, against the table's reference class, this is part of.
    ClassIndex outcome = 1;
    /// For one of a number's own units, or for a level against the reference level.
    double estimate = 0;
    bool isPenalised = false;
    /// Withheld where only a penalty keeps the estimate finite. The table's notes say why.
    std::optional<WaldTest> test{};

    double oddsRatio() const { return std::exp(estimate); }

    bool operator==(const Coefficient&) const = default;
    static void fields(auto& self, auto& archive) {
        archive("term", self.term);
        archive("outcome", self.outcome);
        archive("estimate", self.estimate);
        archive("isPenalised", self.isPenalised);
        archive("test", self.test);
    }
};

/// Of the whole model against the intercepts alone.
struct LikelihoodRatioTest {
    double statistic = 0;
    std::uint64_t degreesOfFreedom = 0;
    double p = 1;

    double log10P() const { return log10ChiSquareTail(statistic, static_cast<double>(degreesOfFreedom)); }

    bool operator==(const LikelihoodRatioTest&) const = default;
    static void fields(auto& self, auto& archive) {
        archive("statistic", self.statistic);
        archive("degreesOfFreedom", self.degreesOfFreedom);
        archive("p", self.p);
    }
};

/// For comparing fits to the same rows. Every estimated coefficient counts, the intercepts too.
struct FitCriteria {
    std::uint64_t residualDegreesOfFreedom = 0;
    double aic = 0;
    double bic = 0;
};

struct CoefficientTable {
    /// Class by class; within each, the intercept and then the features in order.
    std::vector<Coefficient> coefficients{};
    /// The first class that has training rows.
    ClassIndex referenceClass = 0;
    /// One for each category, written as terms are.
    QStringList referenceLevels{};
    /// Terms that were dropped because they are made up of others, or have no rows.
    QStringList aliased{};

    std::uint64_t rows = 0;
    double logLikelihood = 0;
    double nullLogLikelihood = 0;
    std::optional<LikelihoodRatioTest> likelihoodRatio{};
    /// On penalties, withheld tests and dropped terms, to be shown with the table.
    FitNotes notes{};

    /// McFadden's R squared.
    std::optional<double> pseudoRSquared() const {
        return nullLogLikelihood < 0 ? std::optional(1 - logLikelihood / nullLogLikelihood) : std::nullopt;
    }

    /// Absent where every term is penalised, since a shrunken coefficient is less than one free parameter.
    std::optional<FitCriteria> criteria() const;

    static void fields(auto& self, auto& archive) {
        archive("coefficients", self.coefficients);
        archive("referenceClass", self.referenceClass);
        archive("referenceLevels", self.referenceLevels);
        archive("aliased", self.aliased);
        archive("rows", self.rows);
        archive("logLikelihood", self.logLikelihood);
        archive("nullLogLikelihood", self.nullLogLikelihood);
        archive("likelihoodRatio", self.likelihoodRatio);
        archive("notes", self.notes);
    }
};

} // namespace claimlens
