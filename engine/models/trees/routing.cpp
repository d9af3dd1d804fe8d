#include "engine/models/trees/routing.h"

#include "engine/core/parallel.h"
#include "engine/models/trees/level_bins_simd.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <thread>

namespace claimlens {
namespace {

constexpr RowIndex rowsPerWord = 64;
static_assert(rowsPerWord % rowsPerTile == 0, "A block starts with a tile.");

/// Sends a block of rows down one tree at a time.
class BlockRouter {
public:
    BlockRouter(const BinnedRows& rows, std::size_t begin, std::size_t end)
        : rows_(rows), begin_(static_cast<RowIndex>(begin)), size_(static_cast<RowIndex>(end - begin)),
          tiles_((size_ + rowsPerTile - 1) / rowsPerTile), tileBytes_(rows.width() * rowsPerTile),
          shared_(rows.bins.data() + rows.placeOf(begin, 0)), bins_(shared_, shared_ + tiles_ * tileBytes_) {
        // A leaf reads the first bin and ignores it, even if there are no features.
        bins_.resize(std::max(bins_.size(), rowsPerTile));
    }

    void chooseAll() {
        arrivals_.resize(size_);
        for (RowIndex row = 0; row < size_; ++row)
            arrivals_[row] = {row, 0};
    }

    void choose(std::span<const std::uint64_t> bits) {
        arrivals_.clear();
        for (RowIndex first = 0; first < size_; first += rowsPerWord)
            for (std::uint64_t word = bits[(begin_ + first) / rowsPerWord]; word != 0; word &= word - 1)
                arrivals_.push_back({first + std::countr_zero(word), 0});
    }

    std::span<const Arrival> route(const BinnedTree& tree) {
        binLevelsFor(tree);
        moving_ = arrivals_;
        // Reading a tree into the cache in order is far quicker than fetching its nodes as rows reach them.
        const bool isWorthCopying = arrivals_.size() * nodesCopiedPerFetch > tree.nodes.size();
        if (isWorthCopying)
            nodes_ = tree.nodes;
        const BinnedNode* nodes = isWorthCopying ? nodes_.data() : tree.nodes.data();
        Arrival* arrived = arrivals_.data();
        for (std::size_t count = moving_.size(); count > 0;) {
            // The last lanes are filled with rows at the root, whose steps are ignored.
            moving_.resize(count);
            moving_.resize((count + lanes - 1) / lanes * lanes);
            advance(nodes);
            Arrival* kept = moving_.data();
            for (const Arrival at : std::span(moving_).first(count)) {
                const std::size_t isAtLeaf = nodes[at.leaf].isLeaf();
                *arrived = at;
                *kept = at;
                arrived += isAtLeaf;
                kept += 1 - isAtLeaf;
            }
            count = kept - moving_.data();
        }
        for (Arrival& arrival : arrivals_)
            arrival.row += begin_;
        return arrivals_;
    }

private:
    static constexpr std::size_t lanes = 8;
    /// Copying so many nodes in order costs about what one row spends on fetching its own.
    static constexpr std::size_t nodesCopiedPerFetch = 32;

    /// Takes every row a few steps on. Several rows step side by side, and no branch depends on their paths.
    void advance(const BinnedNode* nodes) {
        constexpr int steps = 6;
        for (std::size_t first = 0; first < moving_.size(); first += lanes) {
            std::array<const Bin*, lanes> bins{};
            std::array<std::size_t, lanes> at{};
            for (std::size_t lane = 0; lane < lanes; ++lane) {
                bins[lane] = &bins_[offsetOf(moving_[first + lane].row)];
                at[lane] = moving_[first + lane].leaf;
            }
            for (int step = 0; step < steps; ++step)
                for (std::size_t lane = 0; lane < lanes; ++lane)
                    at[lane] += nodes[at[lane]].stepFor(bins[lane][nodes[at[lane]].feature() * rowsPerTile]);
            for (std::size_t lane = 0; lane < lanes; ++lane)
                moving_[first + lane].leaf = static_cast<std::uint32_t>(at[lane]);
        }
    }

    void binLevelsFor(const BinnedTree& tree) {
        for (std::size_t feature = 0; feature < rows_.width(); ++feature) {
            const std::span<const Bin> binOfLevel = tree.levelBins[feature];
            if (binOfLevel.empty())
                continue;
            Bin* const bins = &bins_[feature * rowsPerTile];
            if (rows_.levels[feature].empty()) {
                lookUpLevels(binOfLevel, shared_ + feature * rowsPerTile, bins, tiles_, tileBytes_);
                continue;
            }
            const Level* const levels = &rows_.levels[feature][begin_];
            for (const Arrival arrival : arrivals_)
                bins[offsetOf(arrival.row)] = binOfLevel[levels[arrival.row]];
        }
    }

    std::size_t offsetOf(std::size_t row) const { return row / rowsPerTile * tileBytes_ + row % rowsPerTile; }

    const BinnedRows& rows_;
    RowIndex begin_;
    RowIndex size_;
    std::size_t tiles_;
    std::size_t tileBytes_;
    const Bin* shared_;
    /// As `shared_`, with one tree's bins in place of levels.
    std::vector<Bin> bins_;
    std::vector<BinnedNode> nodes_;
    std::vector<Arrival> arrivals_;
    std::vector<Arrival> moving_;
};

/// Large, to share the cost of fetching each tree, but within the cache and two or more to a core. The size
/// cannot change a result, since each row meets the trees in order.
std::size_t rowsPerBlock(const BinnedRows& rows, const BinnedTrees& trees) {
    constexpr std::size_t cacheBytes = std::size_t{384} * 1024;
    // A tree that outgrows the cache costs more to fetch than the rows do, since they are read in order.
    constexpr std::size_t bytesPerNode = 3 * sizeof(BinnedNode);
    const std::size_t bytes = std::max(cacheBytes, trees.empty() ? 0 : trees[0]->nodes.size() * bytesPerNode);
    // Beside its bins, a row has its two Arrivals and the visitor's sums.
    constexpr std::size_t overheadBytesPerRow = 32;
    constexpr std::size_t blocksPerCore = 2;
    constexpr std::size_t fewestWords = 4;
    const std::size_t round = blocksPerCore * std::max(1U, std::thread::hardware_concurrency());
    const std::size_t mostRows = bytes / (rows.width() + overheadBytesPerRow) + 1;
    const std::size_t blocks = (rows.rowCount / mostRows / round + 1) * round;
    const std::size_t words = rows.rowCount / blocks / rowsPerWord + 1;
    return std::max(words, fewestWords) * rowsPerWord;
}

} // namespace

void routeRows(const BinnedTrees& trees, const BinnedRows& rows, const RowChooser& choose,
               const LeafVisitor& visit, const JobControl& job, TreeRange range) {
    std::atomic<std::size_t> routed = 0;
    parallelBlocks(rows.rowCount, rowsPerBlock(rows, trees), [&](std::size_t begin, std::size_t end) {
        BlockRouter router(rows, begin, end);
        for (std::size_t tree = range.begin; tree < std::min(range.end, trees.size()); ++tree) {
            job.throwIfCancelled();
            if (choose)
                router.choose(choose(tree));
            else
                router.chooseAll();
            visit(tree, router.route(*trees[tree]));
        }
        routed += end - begin;
        job.advanceTo(static_cast<double>(routed) / static_cast<double>(rows.rowCount));
    });
}

} // namespace claimlens
