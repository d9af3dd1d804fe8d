#pragma once

#include "engine/core/memory.h"
#include "engine/models/regression/design.h"

namespace claimlens {

/// A weighted X'X, laid out as addWeightedProducts leaves it, with rows Terms::denseCount apart.
using Products = std::vector<double>;

struct LikelihoodPoint {
    double logLikelihood = 0;
    std::vector<double> gradient;
    /// Whether every row's own class has strictly the highest probability, which proves complete separation.
    bool classifiesAll = false;
};

/// The weighted multinomial log-likelihood of a sample, and its derivatives.
class Likelihood {
public:
    Likelihood(const Sample& sample, const Terms& terms, JobControl job);

    LikelihoodPoint at(std::span<const double> coefficients);
    /// One block of the information matrix, at the coefficients that were last given.
    Products information(std::size_t equation, std::size_t other) const;
    /// With the class weights alone.
    Products plainProducts() const;

    const Terms& terms() const { return terms_; }
    const JobControl& job() const { return job_; }
    /// The weighted rows of each class that has any.
    const std::vector<double>& classTotals() const { return classTotals_; }
    double nullLogLikelihood() const;

    /// Rough work, in processor cycles, of `at` and of one `information`.
    double gradientCost() const;
    double productsCost() const;

private:
    void addPanel(const Panel& panel, std::size_t firstRow, std::span<const double> coefficients,
                  std::span<double> sums);
    template <class WeightOf>
    Products weightedProducts(WeightOf weightOf) const;
    double* probabilitiesOf(std::size_t equation) const {
        return &probabilities_[equation * sample_.rowCount()];
    }

    const Sample& sample_;
    const Terms& terms_;
    JobControl job_;
    Design design_;
    std::vector<double> classTotals_;
    /// By class, its place among those that have rows.
    std::vector<double> placeOf_;
    /// By equation and then row.
    LargeArray<double> probabilities_;
};

} // namespace claimlens
