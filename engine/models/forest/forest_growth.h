#pragma once

#include "engine/models/forest/bag_source.h"
#include "engine/models/forest/forest.h"
#include "engine/prepare/training_set.h"

namespace claimlens {

enum class NodeSizes { Drop, Keep };

/// A sample, binned once for any number of forests.
struct BinnedSample {
    BinnedSample(const Sample& source, const JobControl& job)
        : sample(source), binning(Binning::fit(source.features, job)),
          rows(binning.apply(source.features, job)), bags(source, binning, rows, job) {}

    const Sample& sample;
    Binning binning;
    BinnedRows rows;
    BagSource bags;
};

/// Forest::judged gets an entry for each list of `judgedRows`.
Forest growForest(const BinnedSample& binned, const ForestOptions& options, const JobControl& job,
                  NodeSizes sizes = NodeSizes::Drop, std::vector<Rows> judgedRows = {});

/// Where out-of-bag scores would not be honest, each fold has a forest of its own of at most this many trees.
inline constexpr std::uint32_t mostFoldTrees = 60;

Forest growFoldForest(const Fold& fold, std::size_t index, ForestOptions options, const JobControl& job,
                      NodeSizes sizes = NodeSizes::Drop);

} // namespace claimlens
