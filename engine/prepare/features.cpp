#include "engine/prepare/features.h"

#include "engine/core/parallel.h"

namespace claimlens {

Features Features::select(std::span<const RowIndex> rows) const {
    Features selected{schema, std::vector<FeatureColumn>(columns.size()), rows.size()};
    parallelFor(columns.size(), [&](std::size_t index) {
        if (schema[index].isCategory())
            selected.columns[index].levels = gather(columns[index].levels, rows);
        else
            selected.columns[index].numbers = gather(columns[index].numbers, rows);
    });
    return selected;
}

} // namespace claimlens
