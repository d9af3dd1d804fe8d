#include "engine/models/forest/routing.h"

#include "engine/core/parallel.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <thread>

namespace claimlens {
namespace {

/// Sends a block of rows down one tree at a time.
class BlockRouter {
public:
    BlockRouter(const BinnedRows& rows, std::size_t begin, std::size_t end)
        : rows_(rows), begin_(static_cast<RowIndex>(begin)), size_(static_cast<RowIndex>(end - begin)),
          bins_(rows.row(begin), rows.row(end)) {
        // A leaf reads the first bin and ignores it, even if there are no features.
        bins_.push_back(0);
    }

    void chooseAll() {
        arrivals_.resize(size_);
        for (RowIndex row = 0; row < size_; ++row)
            arrivals_[row] = {row, 0};
    }

    void choose(std::span<const std::uint64_t> bits) {
        arrivals_.clear();
        for (RowIndex first = 0; first < size_; first += 64)
            for (std::uint64_t word = bits[(begin_ + first) / 64]; word != 0; word &= word - 1)
                arrivals_.push_back({first + std::countr_zero(word), 0});
    }

    std::span<const Arrival> route(const ForestTree& tree) {
        binLevelsFor(tree);
        moving_ = arrivals_;
        // Reading a tree into the cache in order is far quicker than fetching its nodes as rows reach them.
        const bool isWorthCopying = arrivals_.size() * 32 > tree.nodes.size();
        const ForestNode* nodes = (isWorthCopying ? nodes_ = tree.nodes : tree.nodes).data();
        Arrival* arrived = arrivals_.data();
        for (std::size_t count = moving_.size(); count > 0;) {
            // The last lanes are filled with rows at the root, whose steps are ignored.
            moving_.resize(count);
            moving_.resize((count + lanes - 1) / lanes * lanes);
            advance(nodes);
            Arrival* kept = moving_.data();
            for (const Arrival at : std::span(moving_).first(count)) {
                const std::size_t isAtLeaf = nodes[at.leaf].isLeaf();
                *arrived = *kept = at;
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

    /// Takes every row a few steps on. Several rows step side by side, and no branch depends on their paths.
    void advance(const ForestNode* nodes) {
        constexpr int steps = 6;
        for (std::size_t first = 0; first < moving_.size(); first += lanes) {
            std::array<const Bin*, lanes> bins{};
            std::array<std::size_t, lanes> at{};
            for (std::size_t lane = 0; lane < lanes; ++lane) {
                bins[lane] = &bins_[moving_[first + lane].row * rows_.width()];
                at[lane] = moving_[first + lane].leaf;
            }
            for (int step = 0; step < steps; ++step)
                for (std::size_t lane = 0; lane < lanes; ++lane)
                    at[lane] += nodes[at[lane]].stepFor(bins[lane]);
            for (std::size_t lane = 0; lane < lanes; ++lane)
                moving_[first + lane].leaf = static_cast<std::uint32_t>(at[lane]);
        }
    }

    void binLevelsFor(const ForestTree& tree) {
        constexpr std::size_t rowsInCache = 256;
        const std::size_t width = rows_.width();
        const bool hasEveryRow = arrivals_.size() == size_;
        for (std::size_t first = 0; first < arrivals_.size(); first += rowsInCache) {
            const std::size_t end = std::min(arrivals_.size(), first + rowsInCache);
            for (std::size_t feature = 0; feature < width; ++feature) {
                if (tree.levelBins[feature].empty())
                    continue;
                const Bin* levelBins = tree.levelBins[feature].data();
                const Level* levels = rows_.levels[feature].data() + begin_;
                Bin* bins = bins_.data() + feature;
                if (hasEveryRow)
                    for (std::size_t row = first; row < end; ++row)
                        bins[row * width] = levelBins[levels[row]];
                else
                    for (const Arrival arrival : std::span(arrivals_).subspan(first, end - first))
                        bins[arrival.row * width] = levelBins[levels[arrival.row]];
            }
        }
    }

    const BinnedRows& rows_;
    RowIndex begin_;
    RowIndex size_;
    std::vector<Bin> bins_;
    std::vector<ForestNode> nodes_;
    std::vector<Arrival> arrivals_;
    std::vector<Arrival> moving_;
};

/// Large, to share the cost of fetching each tree, but within the cache and two or more to a core. The size
/// cannot change a result, since shares are summed as whole numbers.
std::size_t rowsPerBlock(const BinnedRows& rows) {
    const std::size_t round = std::size_t{2} * std::max(1U, std::thread::hardware_concurrency());
    const std::size_t mostRows = (std::size_t{384} << 10U) / (rows.width() + 32) + 1;
    const std::size_t blocks = (rows.rowCount / mostRows / round + 1) * round;
    return std::max<std::size_t>(rows.rowCount / blocks / 64 + 1, 4) * 64;
}

} // namespace

void routeRows(const Forest& forest, const BinnedRows& rows, const OutOfBag* outOfBag,
               const LeafVisitor& visit, const JobControl& job, TreeRange trees) {
    std::atomic<std::size_t> routed = 0;
    parallelBlocks(rows.rowCount, rowsPerBlock(rows), [&](std::size_t begin, std::size_t end) {
        BlockRouter router(rows, begin, end);
        for (std::size_t tree = trees.begin; tree < std::min(trees.end, forest.trees.size()); ++tree) {
            job.throwIfCancelled();
            if (outOfBag != nullptr)
                router.choose(outOfBag->of(tree));
            else
                router.chooseAll();
            visit(tree, router.route(forest.trees[tree]));
        }
        job.advanceTo(static_cast<double>(routed += end - begin) / static_cast<double>(rows.rowCount));
    });
}

void ShareTotals::add(std::span<const std::uint32_t> shares, std::span<const Arrival> arrivals) {
    const auto addAll = [&](auto width) {
        for (const Arrival arrival : arrivals) {
            std::uint64_t* sums = &sums_[arrival.row * (1 + width)];
            ++sums[0];
            for (std::size_t place = 0; place < width; ++place)
                sums[1 + place] += shares[arrival.leaf * width + place];
        }
    };
    if (width_ == 1)
        addAll(std::integral_constant<std::size_t, 1>{});
    else
        addAll(width_);
}

void ShareTotals::add(const ShareTotals& other) {
    std::ranges::transform(sums_, other.sums_, sums_.begin(), std::plus{});
}

HeldOutScores ShareTotals::means(std::size_t variant) const {
    const std::size_t rowCount = sums_.size() / (1 + width_);
    HeldOutScores means{.scores = Scores::zeros(rowCount, classCount_)};
    for (RowIndex row = 0; row < rowCount; ++row) {
        const std::uint64_t whole = sums_[row * (1 + width_)] * wholeShare;
        if (whole == 0)
            continue;
        const std::uint64_t* sums = &sums_[row * (1 + width_) + variant * (classCount_ - 1)];
        const std::uint64_t first = whole - std::accumulate(sums + 1, sums + classCount_, std::uint64_t{0});
        const std::span<double> scores = means.scores.row(means.rows.size());
        for (std::size_t label = 0; label < classCount_; ++label)
            scores[label] =
                static_cast<double>(label == 0 ? first : sums[label]) / static_cast<double>(whole);
        means.rows.push_back(row);
    }
    means.scores.values.resize(means.rows.size() * classCount_);
    return means;
}

HeldOutScores scoreRows(const Forest& forest, const BinnedRows& rows, const OutOfBag* outOfBag,
                        const JobControl& job) {
    ShareTotals totals(rows.rowCount, forest.classCount);
    const auto addShares = [&](std::size_t tree, std::span<const Arrival> arrivals) {
        totals.add(forest.trees[tree].shares, arrivals);
    };
    routeRows(forest, rows, outOfBag, addShares, job);
    return totals.means();
}

} // namespace claimlens
