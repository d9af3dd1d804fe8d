#include "engine/models/regression/estimation.h"

#include <algorithm>
#include <limits>

namespace claimlens {
namespace {

using Treatment = Estimate::Treatment;

/// Each round penalises the runaways of the one before.
constexpr int mostRounds = 8;

/// The terms that are empty or made up of earlier ones.
std::vector<std::size_t> aliasedTerms(const Terms& terms, const Products& plain, const JobControl& job) {
    const auto blockOf = [&](std::size_t, std::size_t) { return plain; };
    return Curvature(terms, 1, blockOf, std::vector<double>(terms.count), job).dependent();
}

std::vector<Treatment> firstTreatments(const Terms& terms, std::span<const std::size_t> aliased) {
    std::vector<Treatment> treatments(terms.coefficientCount(), Treatment::Free);
    for (std::size_t equation = 0; equation < terms.equations(); ++equation) {
        for (const FeatureTerms& feature : terms.features)
            for (std::size_t at = 0; at < feature.terms.size(); ++at)
                if (feature.terms[at] != noTerm && feature.isUnbounded[at * terms.equations() + equation])
                    treatments[terms.indexOf(equation, feature.terms[at])] = Treatment::Unbounded;
        for (const std::size_t term : aliased)
            treatments[equation * terms.count + term] = Treatment::Aliased;
    }
    return treatments;
}

/// Where every coefficient is penalised, aliased terms have a best value too, and so they are kept.
std::vector<double> penaltiesOf(Estimate& estimate, double ridge) {
    const double general =
        std::max(ridge, estimate.isSeparated || estimate.isTooLarge ? steadyingPenalty : 0);
    if (general > 0)
        std::ranges::replace(estimate.treatments, Treatment::Aliased, Treatment::Free);
    std::vector<double> penalties;
    for (const Treatment treatment : estimate.treatments) {
        if (treatment == Treatment::Aliased)
            penalties.push_back(std::numeric_limits<double>::infinity());
        else if (treatment == Treatment::Free)
            penalties.push_back(penalties.size() % estimate.terms.count == 0 ? 0 : general);
        else
            penalties.push_back(std::max(general, steadyingPenalty));
    }
    return penalties;
}

} // namespace

Estimate estimateRegression(const Sample& sample, const EstimationOptions& options, const JobControl& job) {
    Estimate estimate{Terms::of(sample, job)};
    const Terms& terms = estimate.terms;
    if (terms.equations() == 0)
        return estimate;

    Likelihood likelihood(sample, terms, job);
    estimate.nullLogLikelihood = likelihood.nullLogLikelihood();
    estimate.isSeparated = std::ranges::any_of(terms.features, &FeatureTerms::separates);
    estimate.isTooLarge = !Curvature::isAffordable(terms);
    Products plain;
    std::vector<std::size_t> aliased;
    if (!estimate.isTooLarge) {
        plain = likelihood.plainProducts();
        aliased = aliasedTerms(terms, plain, job);
        estimate.degreesOfFreedom = terms.equations() * (terms.count - aliased.size() - 1);
    }
    estimate.treatments = firstTreatments(terms, aliased);
    job.advanceTo(0.2);

    for (int round = 0; round < mostRounds; ++round) {
        const bool seeksSeparation = !estimate.isSeparated && round + 1 < mostRounds;
        estimate.maximum = {};
        estimate.maximum = maximise(likelihood, {penaltiesOf(estimate, options.ridge),
                                                 estimate.isTooLarge ? nullptr : &plain, options.isForTests,
                                                 seeksSeparation});
        if (seeksSeparation && estimate.maximum.point.classifiesAll)
            estimate.isSeparated = true;
        else if (estimate.maximum.runaways.empty())
            break;
        for (const std::size_t index : estimate.maximum.runaways)
            estimate.treatments[index] = Treatment::Runaway;
    }
    job.advanceTo(1);
    return estimate;
}

} // namespace claimlens
