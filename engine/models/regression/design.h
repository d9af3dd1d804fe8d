#pragma once

#include "engine/core/memory.h"
#include "engine/models/regression/products_simd.h"
#include "engine/models/regression/terms.h"

namespace claimlens {

/// The design matrix, with the numbers in full and only those dummies that are 1.
class Design {
public:
    Design(const Features& features, const Terms& terms, const JobControl& job);

    std::size_t rowCount() const { return rowCount_; }
    double dummiesPerRow() const;

    using PanelAdder = std::function<void(const Panel& panel, std::size_t firstRow, std::span<double> sums)>;
    /// The sums, `size` of them, that `add` makes over all rows. The order of adding does not depend on the
    /// number of threads.
    std::vector<double> sumOverRows(std::size_t size, const PanelAdder& add, const JobControl& job) const;

private:
    struct Stripe {

        std::vector<std::uint32_t> starts;
        std::vector<Term> dummies;
    };
    Stripe fillStripe(const Features& features, const Terms& terms, std::size_t begin, std::size_t end);

    std::size_t rowCount_;
    std::size_t width_;
    /// Row by row.
    LargeArray<double> numbers_;
    std::vector<Stripe> stripes_;
};

} // namespace claimlens
