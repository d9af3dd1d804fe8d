#include "widgets/decision/band_runs.h"

#include <algorithm>
#include <span>

namespace claimlens {
namespace {

BandRun runBetween(const WinnerBand& band, std::size_t first, std::size_t end) {
    const auto stops = std::span(band).subspan(first, end - first);
    const auto winsOf = [&](const std::optional<BandWinner>& winner) {
        return static_cast<std::size_t>(std::ranges::count(stops, winner));
    };
    const std::optional<BandWinner>& leader = *std::ranges::max_element(stops, {}, winsOf);
    const std::size_t wins = winsOf(leader);
    if (2 * wins <= stops.size())
        return {first, end, "Mixed"};
    const QString label = wins == stops.size() ? nameOf(leader)
                          : leader             ? "Mostly " + leader->name
                                               : "Mostly no saving";
    return {first, end, label, leader ? std::optional(leader->ink) : std::nullopt};
}

} // namespace

QString nameOf(const std::optional<BandWinner>& winner) {
    return winner ? winner->name : "No saving";
}

std::vector<BandRun> labelledRuns(const WinnerBand& band,
                                  const std::function<double(const QString&)>& stopsNeeded) {
    std::vector<BandRun> runs;
    for (std::size_t first = 0, end = 0; first < band.size(); first = end) {
        while (end < band.size() && band[end] == band[first])
            ++end;
        runs.push_back(runBetween(band, first, end));
    }
    const auto lengthOf = [](const BandRun& run) { return static_cast<double>(run.end - run.first); };
    const auto roomIn = [&](const BandRun& run) { return lengthOf(run) / stopsNeeded(run.label); };
    while (runs.size() > 1) {
        auto left = std::ranges::adjacent_find(runs, {}, &BandRun::label);
        if (left == runs.end()) {
            const auto tightest = std::ranges::min_element(runs, {}, roomIn);
            if (roomIn(*tightest) >= 1)
                break;
            // The shorter neighbour, so that slivers gather and long runs stay exact.
            const bool joinsLeft =
                tightest + 1 == runs.end() ||
                (tightest != runs.begin() && lengthOf(tightest[-1]) < lengthOf(tightest[1]));
            left = joinsLeft ? tightest - 1 : tightest;
        }
        *left = runBetween(band, left->first, left[1].end);
        runs.erase(left + 1);
    }
    return runs;
}

} // namespace claimlens
