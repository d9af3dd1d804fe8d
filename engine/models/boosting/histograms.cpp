#include "engine/models/boosting/histograms.h"

#include <array>
#include <utility>

namespace claimlens {
namespace {

/// Several columns in one pass share the cost of reading each row and its gradient.
template <std::size_t... Each>
void addToSideBySide(const HistogramColumn* group, std::span<const RowIndex> rows,
                     const GradientSum* gradients, std::index_sequence<Each...> /*places*/) {
    const std::array columns{group[Each]...};
    for (const RowIndex row : rows) {
        const GradientSum gradient = gradients[row];
        const std::array cells{std::size_t{columns[Each].cells[row]}...};
        ((columns[Each].sums[cells[Each]] += gradient), ...);
    }
}

} // namespace

void addToHistograms(std::span<const HistogramColumn> columns, std::span<const RowIndex> rows,
                     const GradientSum* gradients) {
    for (; columns.size() >= 4; columns = columns.subspan(4))
        addToSideBySide(columns.data(), rows, gradients, std::make_index_sequence<4>());
    if (columns.size() == 3)
        addToSideBySide(columns.data(), rows, gradients, std::make_index_sequence<3>());
    else if (columns.size() == 2)
        addToSideBySide(columns.data(), rows, gradients, std::make_index_sequence<2>());
    else if (columns.size() == 1)
        addToSideBySide(columns.data(), rows, gradients, std::make_index_sequence<1>());
}

} // namespace claimlens
