#include "engine/models/regression/design.h"

#include "engine/core/parallel.h"

#include <algorithm>
#include <bit>

namespace claimlens {
namespace {

constexpr std::size_t rowsPerStripe = 4 * rowsPerPanel;

} // namespace

Design::Design(const Features& features, const Terms& terms, const JobControl& job)
    : rowCount_(features.rowCount), width_(terms.width), numbers_(largeArray<double>(rowCount_ * width_)),
      stripes_((rowCount_ + rowsPerStripe - 1) / rowsPerStripe) {
    parallelBlocks(rowCount_, rowsPerStripe, [&](std::size_t begin, std::size_t end) {
        job.throwIfCancelled();
        stripes_[begin / rowsPerStripe] = fillStripe(features, terms, begin, end);
    });
}

Design::Stripe Design::fillStripe(const Features& features, const Terms& terms, std::size_t begin,
                                  std::size_t end) {
    Stripe stripe{{0}, {}};
    double* const numbers = &numbers_[begin * width_];
    std::fill_n(numbers, (end - begin) * width_, 0);
    std::vector<std::size_t> categories;
    for (std::size_t index = 0; index < terms.features.size(); ++index) {
        const FeatureTerms& feature = terms.features[index];
        if (!feature.levelRows.empty()) {
            categories.push_back(index);
            continue;
        }
        const double* const values = features.columns[index].numbers.data();
        double* cell = numbers + feature.terms.front();
        for (std::size_t row = begin; row < end; ++row, cell += terms.width)
            *cell = (values[row] - feature.mean) * feature.scale;
    }
    std::ranges::sort(categories, {}, [&](std::size_t index) {
        return terms.features[index].terms[terms.features[index].reference == 0 ? 1 : 0];
    });

    std::vector<Term> dummies((end - begin) * categories.size());
    std::uint32_t size = 0;
    for (std::size_t row = begin; row < end; ++row) {
        numbers[(row - begin) * terms.width] = 1;
        for (const std::size_t index : categories) {
            dummies[size] = terms.features[index].terms[features.columns[index].levels[row]];
            size += dummies[size] != noTerm ? 1 : 0;
        }
        stripe.starts.push_back(size);
    }
    stripe.dummies.assign(dummies.begin(), dummies.begin() + size);
    return stripe;
}

double Design::dummiesPerRow() const {
    std::size_t count = 0;
    for (const Stripe& stripe : stripes_)
        count += stripe.dummies.size();
    return static_cast<double>(count) / static_cast<double>(rowCount_);
}

std::vector<double> Design::sumOverRows(std::size_t size, const PanelAdder& add,
                                        const JobControl& job) const {
    // Each share of the rows has sums of its own, so large sums get few shares.
    constexpr std::size_t cellsPerSum = 4;
    constexpr std::size_t mostSumsInAll = std::size_t{8} * 1024 * 1024;
    constexpr std::size_t mostShares = 32;
    const std::size_t worthwhile = std::min(rowCount_ * width_ / (cellsPerSum * size), mostSumsInAll / size);
    const std::size_t shares =
        std::min(stripes_.size(), std::bit_floor(std::clamp<std::size_t>(worthwhile, 2, mostShares)));
    std::vector<std::vector<double>> sums(shares);
    parallelFor(shares, [&](std::size_t share) {
        sums[share].resize(size);
        for (std::size_t index = share * stripes_.size() / shares;
             index < (share + 1) * stripes_.size() / shares; ++index) {
            const Stripe& stripe = stripes_[index];
            const std::size_t rows = stripe.starts.size() - 1;
            for (std::size_t first = 0; first < rows; first += rowsPerPanel) {
                job.throwIfCancelled();
                add({std::min(rowsPerPanel, rows - first), width_,
                     &numbers_[(index * rowsPerStripe + first) * width_], stripe.starts.data() + first,
                     stripe.dummies.data()},
                    index * rowsPerStripe + first, sums[share]);
            }
        }
    });
    for (const std::vector<double>& part : std::span(sums).subspan(1))
        std::ranges::transform(sums.front(), part, sums.front().begin(), std::plus());
    return std::move(sums.front());
}

} // namespace claimlens
