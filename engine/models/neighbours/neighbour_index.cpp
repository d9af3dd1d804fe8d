#include "engine/models/neighbours/neighbour_index.h"

#include "engine/core/parallel.h"

#include <atomic>
#include <cmath>

namespace claimlens {
namespace {

constexpr std::size_t blocksBetweenChecks = 256;

/// The points are in a scrambled order, so the share that has been scanned very seldom holds more of the k
/// nearest than this. Cutting the shortlist there, and not at k, saves most of the work of keeping it.
std::size_t likelyRank(std::size_t k, double shareScanned) {
    constexpr double standardDeviations = 3;
    constexpr double marginForFew = 4;
    const double expected = static_cast<double>(k) * shareScanned;
    return std::min(
        k, static_cast<std::size_t>(expected + standardDeviations * std::sqrt(expected) + marginForFew));
}

} // namespace

NeighbourIndex::NeighbourIndex(ReferenceRows reference, const Schema& schema, std::size_t largestK,
                               const JobControl& job)
    : reference_(std::move(reference)), scales_(distanceScales(schema)),
      rough_(reference_, schema, largestK, job) {}

void NeighbourIndex::search(const Features& features, std::span<const RowIndex> rows, std::size_t k,
                            const Visitor& visit, const JobControl& job) const {
    std::atomic<std::size_t> done = 0;
    parallelBlocks(rows.size(), mostQueriesPerScan, [&](std::size_t begin, std::size_t end) {
        const Points queries = Points::of(features, rows.subspan(begin, end - begin));
        const Visitor visitInBatch = [&](std::size_t query, Neighbourhood& near) {
            visit(begin + query, near);
        };
        const Batch batch{queries, k, visitInBatch, job};
        if (const Rows missed = searchBatch(batch, allRows(end - begin), true); !missed.empty())
            searchBatch(batch, missed, false);
        done += end - begin;
        job.advanceTo(static_cast<double>(done) / static_cast<double>(rows.size()));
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
    Neighbourhood neighbourhood(reference_, scales_, batch.queries);
    for (std::size_t query = 0; query < chosen.size(); ++query) {
        batch.job.throwIfCancelled();
        if (shortlists[query].finish(sinks[query], batch.k)) {
            neighbourhood.open(chosen[query], sinks[query], queries.errors[query]);
            batch.visit(chosen[query], neighbourhood);
        } else {
            missed.push_back(chosen[query]);
        }
    }
    return missed;
}

} // namespace claimlens
