#pragma once

#include "engine/models/regression/products_simd.h"
#include "engine/models/regression/terms.h"

namespace claimlens {

/// The design matrix. It keeps only the dummies that are 1, and reads the numbers from the features, which
/// must outlive it: a copy would cost more than standardising them at each pass.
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
    /// `categories` are features, in the order of their terms.
    static Stripe dummiesOf(const Features& features, const Terms& terms, const Rows& categories,
                            std::size_t begin, std::size_t end);
    void addStripes(std::size_t begin, std::size_t end, const PanelAdder& add, std::span<double> sums,
                    const JobControl& job) const;

    std::size_t rowCount_;
    std::size_t width_;
    /// The terms that follow the intercept.
    std::vector<NumberTerm> numbers_;
    std::vector<Stripe> stripes_;
};

} // namespace claimlens
