#pragma once

#include "engine/core/job_control.h"
#include "engine/prepare/sample.h"

// Glossary. A *term* is one column of the design: the intercept, a standardised number, or a level's dummy.
// An *equation* gives the log-odds of one class against the first, so two classes have one equation.
// Coefficients are stored equation by equation.

namespace claimlens {

using Term = std::uint32_t;
inline constexpr Term noTerm = ~Term{0};

/// How one feature enters the design, and what a look at it alone shows.
struct FeatureTerms {
    /// One for a number. For a category, one for each level, with noTerm for the reference.
    std::vector<Term> terms{};

    double mean = 0;
    /// One over the standard deviation, or 0 for a constant.
    double scale = 0;
    /// The largest size of a value in the design.
    double reach = 1;

    Level reference = 0;
    std::vector<std::size_t> levelRows{};

    /// By term and then equation: whether the likelihood has no maximum in this coefficient, as when a level
    /// has only one outcome.
    std::vector<bool> isUnbounded{};
    /// Whether this feature alone tells every row's class.
    bool separates = false;
};

/// The terms stand in this order: the intercept and the numbers, padded with zeros to `width`; the dummies,
/// up to `denseCount`; and last the dummies of one large category, whose structure the solver exploits.
struct Terms {
    /// Those that have rows.
    std::vector<ClassIndex> classes;
    std::vector<FeatureTerms> features;
    std::size_t width = 0;
    std::size_t denseCount = 0;
    std::size_t count = 0;

    static Terms of(const Sample& sample, const JobControl& job);

    std::size_t equations() const { return classes.size() - 1; }
    std::size_t coefficientCount() const { return equations() * count; }
    std::size_t indexOf(std::size_t equation, Term term) const { return equation * count + term; }
};

} // namespace claimlens
