#include "engine/models/regression/design.h"

#include "engine/core/parallel.h"
#include "engine/models/aligned_array.h"

#include <algorithm>
#include <bit>

namespace claimlens {
namespace {

constexpr std::size_t rowsPerStripe = 4 * rowsPerPanel;

} // namespace

Design::Design(const Features& features, const Terms& terms, const JobControl& job)
    : rowCount_(features.rowCount), width_(terms.width),
      stripes_((rowCount_ + rowsPerStripe - 1) / rowsPerStripe) {
    Rows order = allRows(terms.features.size());
    std::ranges::sort(order, {},
                      [&](RowIndex index) { return std::ranges::min(terms.features[index].terms); });
    Rows categories;
    for (const RowIndex index : order) {
        if (const FeatureTerms& feature = terms.features[index]; feature.levelRows.empty())
            numbers_.push_back({features.columns[index].numbers, feature.mean, feature.scale});
        else
            categories.push_back(index);
    }
    parallelBlocks(rowCount_, rowsPerStripe, [&](std::size_t begin, std::size_t end) {
        job.throwIfCancelled();
        stripes_[begin / rowsPerStripe] = dummiesOf(features, terms, categories, begin, end);
    });
}

Design::Stripe Design::dummiesOf(const Features& features, const Terms& terms, const Rows& categories,
                                 std::size_t begin, std::size_t end) {
    Stripe stripe{std::vector<std::uint32_t>(end - begin + 1), {}};
    std::vector<Term> dummies((end - begin) * categories.size());
    std::uint32_t size = 0;
    for (std::size_t row = begin; row < end; ++row) {
        for (const RowIndex index : categories) {
            dummies[size] = terms.features[index].terms[features.columns[index].levels[row]];
            size += dummies[size] != noTerm ? 1 : 0;
        }
        stripe.starts[row - begin + 1] = size;
    }
    stripe.dummies.assign(dummies.begin(), dummies.begin() + size);
    return stripe;
}

void Design::addStripes(std::size_t begin, std::size_t end, const PanelAdder& add, std::span<double> sums,
                        const JobControl& job) const {
    const AlignedArray<double> numbers = alignedArray<double>(width_ * rowsPerPanel);
    std::fill_n(numbers.get(), rowsPerPanel, 1);
    std::fill(&numbers[(1 + numbers_.size()) * rowsPerPanel], &numbers[width_ * rowsPerPanel], 0);
    for (std::size_t index = begin; index < end; ++index) {
        const Stripe& stripe = stripes_[index];
        const std::size_t rows = stripe.starts.size() - 1;
        for (std::size_t first = 0; first < rows; first += rowsPerPanel) {
            job.throwIfCancelled();
            const std::size_t firstRow = index * rowsPerStripe + first;
            standardiseRows(numbers_, firstRow, &numbers[rowsPerPanel]);
            add({std::min(rowsPerPanel, rows - first), width_, numbers.get(), stripe.starts.data() + first,
                 stripe.dummies.data()},
                firstRow, sums);
        }
    }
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
        addStripes(share * stripes_.size() / shares, (share + 1) * stripes_.size() / shares, add, sums[share],
                   job);
    });
    for (const std::vector<double>& part : std::span(sums).subspan(1))
        std::ranges::transform(sums.front(), part, sums.front().begin(), std::plus());
    return std::move(sums.front());
}

} // namespace claimlens
