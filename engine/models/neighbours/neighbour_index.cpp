#include "engine/models/neighbours/neighbour_index.h"

#include "engine/core/parallel.h"

#include <atomic>
#include <cmath>

namespace claimlens {
namespace {

constexpr std::size_t queriesPerBatch = 64;
constexpr std::size_t blocksBetweenChecks = 256;

/// The points are in a scrambled order, so the share that has been scanned very seldom holds more of the k
/// nearest than this. Cutting the shortlist there, and not at k, saves most of the work of keeping it.
std::size_t likelyRank(std::size_t k, double shareScanned) {
    const double expected = static_cast<double>(k) * shareScanned;
    return std::min(k, static_cast<std::size_t>(expected + 3 * std::sqrt(expected) + 4));
}

} // namespace

bool Neighbourhood::open(std::size_t query, const ScanSink& sink, const Shortlist& shortlist, std::size_t k) {
    query_ = query;
    error_ = shortlist.error();
    rough_ = {sink.distances, sink.size};
    points_ = sink.points;
    std::size_t rowsWithinCut = 0;
    for (std::size_t index = 0; index < rough_.size(); ++index)
        rowsWithinCut +=
            index_.reference_.rowsAt(points_[index]) * (rough_[index] <= shortlist.cut() ? 1U : 0U);
    return rowsWithinCut >= k || std::isinf(error_.absolute);
}

double Neighbourhood::squaredDistanceTo(std::uint32_t point) const {
    const Points& points = index_.reference_.points;
    const std::span<const double> numbers = points.numbersOf(point);
    const std::span<const Level> levels = points.levelsOf(point);
    double sum = 0;
    for (std::size_t number = 0; number < numbers.size(); ++number) {
        const double step = (numbers[number] - queries_.numbersOf(query_)[number]) * index_.scales_[number];
        sum += step * step;
    }
    unsigned differing = 0;
    for (std::size_t category = 0; category < levels.size(); ++category)
        differing += levels[category] != queries_.levelsOf(query_)[category] ? 1 : 0;
    constexpr double farthest = 1e300;
    return sum < farthest ? sum + 2.0 * differing : farthest;
}

std::span<const std::uint32_t> Neighbourhood::narrowTo(std::size_t k) {
    const ReferenceRows& reference = index_.reference_;
    const auto [low, high] =
        rangeOfRank(rough_, k, [&](std::size_t at) { return reference.rowsAt(points_[at]); });
    const auto surelyIn = static_cast<float>(low - error_.around(low));
    const auto surelyOut = static_cast<float>(high + error_.around(high));

    doubts_.clear();
    for (std::size_t index = 0; index < rough_.size(); ++index)
        if (std::min(rough_[index] - surelyIn, surelyOut - rough_[index]) >= 0)
            doubts_.push_back({{squaredDistanceTo(points_[index]), points_[index]}, rough_[index]});
    std::ranges::sort(doubts_, {}, [](const Doubt& doubt) { return doubt.exact.squaredDistance; });

    std::size_t size = keepNearerThan(surelyIn, rough_, points_);
    std::size_t rows = 0;
    for (std::size_t index = 0; index < size; ++index)
        rows += reference.rowsAt(points_[index]);
    double reach = 0;
    for (const auto& [exact, rough] : doubts_) {
        if (rows < k)
            reach = exact.squaredDistance * (1 + tieTolerance);
        else if (exact.squaredDistance > reach)
            break;
        rows += reference.rowsAt(exact.point);
        rough_[size] = rough;
        points_[size++] = exact.point;
    }
    rough_ = rough_.first(size);
    return {points_, size};
}

std::span<const MeasuredPoint> Neighbourhood::measured() {
    measured_.clear();
    for (const std::uint32_t point : std::span(points_, rough_.size()))
        measured_.push_back({squaredDistanceTo(point), point});
    std::ranges::sort(measured_, {},
                      [](const MeasuredPoint& each) { return std::pair(each.squaredDistance, each.point); });
    return measured_;
}

NeighbourIndex::NeighbourIndex(ReferenceRows reference, const Schema& schema, const JobControl& job)
    : reference_(std::move(reference)), scales_(distanceScales(schema)), rough_(reference_, schema, job) {}

void NeighbourIndex::search(const Features& features, std::span<const RowIndex> rows, std::size_t k,
                            const Visitor& visit, const JobControl& job) const {
    std::atomic<std::size_t> done = 0;
    parallelBlocks(rows.size(), queriesPerBatch, [&](std::size_t begin, std::size_t end) {
        const Points queries = Points::of(features, rows.subspan(begin, end - begin));
        const Visitor visitInBatch = [&](std::size_t query, Neighbourhood& near) {
            visit(begin + query, near);
        };
        const Batch batch{queries, k, visitInBatch, job};
        if (const Rows missed = searchBatch(batch, allRows(end - begin), true); !missed.empty())
            searchBatch(batch, missed, false);
        job.advanceTo(static_cast<double>(done += end - begin) / static_cast<double>(rows.size()));
    });
}

Rows NeighbourIndex::searchBatch(const Batch& batch, std::span<const RowIndex> chosen, bool guesses) const {
    const RoughQueries queries = rough_.queries(batch.queries, chosen);
    std::vector<Shortlist> shortlists(chosen.size());
    std::vector<ScanSink> sinks;
    for (std::size_t query = 0; query < chosen.size(); ++query)
        sinks.push_back(shortlists[query].start(queries.errors[query]));
    while (sinks.size() % queriesPerTile != 0)
        sinks.push_back({.limit = -std::numeric_limits<float>::infinity()});

    const std::size_t blocks = rough_.blockCount();
    for (std::size_t block = 0; block < blocks;) {
        batch.job.throwIfCancelled();
        block =
            scanBlocks(rough_.input(queries), sinks, block, std::min(blocks, block + blocksBetweenChecks));
        const double share = guesses ? static_cast<double>(block) / static_cast<double>(blocks) : 1;
        const std::size_t rank = likelyRank(batch.k, share);
        for (std::size_t query = 0; query < chosen.size(); ++query)
            if (sinks[query].size >= sinks[query].fullAt)
                shortlists[query].tighten(sinks[query], rank);
    }

    Rows missed;
    Neighbourhood neighbourhood(*this, batch.queries);
    for (std::size_t query = 0; query < chosen.size(); ++query) {
        batch.job.throwIfCancelled();
        if (neighbourhood.open(chosen[query], sinks[query], shortlists[query], batch.k))
            batch.visit(chosen[query], neighbourhood);
        else
            missed.push_back(chosen[query]);
    }
    return missed;
}

} // namespace claimlens
