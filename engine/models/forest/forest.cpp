#include "engine/models/forest/forest.h"

#include "engine/core/archive.h"

namespace claimlens {
namespace {

void checkForestTree(const ForestTree& tree, const Binning& binning, std::size_t classCount) {
    const std::size_t width = classCount - 1;
    ArchiveReader::require(tree.suits(binning) && tree.shares.size() == tree.nodes.size() * width);
    ArchiveReader::require(tree.sizes.empty() || tree.sizes.size() == tree.nodes.size());
    for (std::size_t index = 0; index < tree.nodes.size(); ++index) {
        const std::uint32_t* shares = tree.shares.data() + index * width;
        ArchiveReader::require(std::accumulate(shares, shares + width, std::uint64_t{0}) <= wholeShare);
    }
}

void checkOutOfBag(const OutOfBag& outOfBag, std::size_t treeCount) {
    ArchiveReader::require(!outOfBag.rows.empty() && std::ranges::is_sorted(outOfBag.rows) &&
                           outOfBag.words.size() == treeCount);
    const std::size_t rowsInLastWord = outOfBag.rows.size() % OutOfBag::rowsPerWord;
    for (const std::vector<std::uint64_t>& words : outOfBag.words)
        ArchiveReader::require(words.size() == outOfBag.wordsPerTree() &&
                               (rowsInLastWord == 0 || words.back() >> rowsInLastWord == 0));
}

} // namespace

BinnedTrees Forest::binnedTrees() const {
    BinnedTrees all;
    all.reserve(trees.size());
    for (const ForestTree& tree : trees)
        all.push_back(&tree);
    return all;
}

void Forest::save(ArchiveWriter& archive) const {
    archive("options", options);
    archive("binning", binning);
    archive("trees", trees);
    archive("judged", judged);
}

Forest Forest::load(const ArchiveReader& archive, const Schema& schema, std::size_t classCount) {
    Forest forest{archive.take<ForestOptions>("options"), static_cast<std::uint32_t>(classCount),
                  Binning::load(archive.record("binning"), schema),
                  archive.take<std::vector<ForestTree>>("trees"),
                  archive.take<std::vector<OutOfBag>>("judged")};
    ArchiveReader::require(forest.options.trees > 0 && forest.options.trees == forest.trees.size() &&
                           forest.options.minLeaf > 0 && classCount >= 2);
    for (const ForestTree& tree : forest.trees)
        checkForestTree(tree, forest.binning, classCount);
    for (const OutOfBag& outOfBag : forest.judged)
        checkOutOfBag(outOfBag, forest.trees.size());
    return forest;
}

} // namespace claimlens
