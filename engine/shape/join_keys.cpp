#include "engine/shape/join_keys.h"

#include "engine/shape/join.h"
#include "engine/shape/step_faults.h"

#include <algorithm>

namespace claimlens {
namespace {

/// Columns of one name and type or, with `byName` off, of one type where that there tells its rows apart.
std::vector<JoinKey> candidateKeys(const Table& here, const Table& there, bool byName,
                                   const JobControl& job) {
    constexpr std::size_t mostCandidates = 200;
    std::vector<JoinKey> candidates;
    const QStringList names = here.names();
    for (const auto& column : there.columns()) {
        job.throwIfCancelled();
        if (byName) {
            if (const auto index = findName(names, column->name());
                index && here.column(*index).type() == column->type())
                candidates.push_back({here.column(*index).name(), column->name()});
        } else if (kindsOfRows(Table(std::vector{column})).firstRows.size() == column->size()) {
            for (const auto& other : here.columns())
                if (other->type() == column->type())
                    candidates.push_back({other->name(), column->name()});
        }
    }
    candidates.resize(std::min(candidates.size(), mostCandidates));
    return candidates;
}

/// What a set of keys is worth: the share of rows that it matches, and how many keys those rows find. A small
/// code such as 0 or 1 matches every row of any table, but finds few.
double worthOfKeys(const Table& sample, const Table& there, const std::vector<JoinKey>& keys,
                   JoinCounts& counts) {
    const KeyMatching matching = matchKeys(sample, there, keys);
    counts = matching.counts;
    std::vector<bool> isFound(matching.rowsThere.size());
    for (const LevelCode key : matching.codes.other)
        isFound[key + 1] = matching.rowsThere[key + 1] > 0;
    const double share = static_cast<double>(counts.matched) / static_cast<double>(sample.rowCount());
    return share * share * static_cast<double>(std::ranges::count(isFound, true));
}

std::vector<JoinKey> bestKeysAmong(const std::vector<JoinKey>& candidates, const Table& sample,
                                   const Table& there, const JobControl& job) {
    constexpr std::size_t mostKeys = 4;
    constexpr double leastGain = 1.02;
    std::vector<JoinKey> chosen;
    double bestWorth = 0;
    JoinCounts best;
    do {
        const std::vector<JoinKey> soFar = chosen;
        const double worthToBeat = bestWorth * leastGain;
        for (const JoinKey& candidate : candidates) {
            job.throwIfCancelled();
            std::vector<JoinKey> keys = soFar;
            keys.push_back(candidate);
            JoinCounts counts;
            if (const double worth = worthOfKeys(sample, there, keys, counts);
                worth > std::max(bestWorth, worthToBeat)) {
                bestWorth = worth;
                best = counts;
                chosen = keys;
            }
        }
        if (chosen == soFar)
            break;
    } while (best.repeated > 0 && chosen.size() < mostKeys);
    return chosen;
}

} // namespace

KeyMatching matchKeys(const Table& here, const Table& there, const std::vector<JoinKey>& keys) {
    if (keys.empty())
        throw DataError(StepFault::NoKeys);
    std::vector<std::shared_ptr<const Column>> keysHere;
    std::vector<std::shared_ptr<const Column>> keysThere;
    for (const JoinKey& key : keys) {
        const Column& ours = *keysHere.emplace_back(here.columns()[requireStepColumn(here, key.here)]);
        const Column& theirs =
            *keysThere.emplace_back(there.columns()[requireStepColumn(there, key.there, true)]);
        if (ours.type() != theirs.type())
            throw DataError(KeyTypesDiffer{ours.name(), ours.type(), theirs.name(), theirs.type()});
    }
    KeyMatching matching{Table(keysHere), Table(keysThere)};
    matching.codes = keyCodesOf(matching.there, matching.here);
    matching.rowsThere.resize(matching.codes.limit + 1);
    for (const LevelCode key : matching.codes.own)
        ++matching.rowsThere[key + 1];
    matching.rowsThere.front() = 0;
    std::size_t matched = 0;
    std::size_t repeated = 0;
    for (const LevelCode key : matching.codes.other) {
        matched += matching.rowsThere[key + 1] > 0 ? 1 : 0;
        repeated += matching.rowsThere[key + 1] > 1 ? 1 : 0;
    }
    matching.counts = {matched, here.rowCount() - matched, repeated};
    return matching;
}

JoinCounts countMatches(const Table& here, const Table& there, const std::vector<JoinKey>& keys) {
    return matchKeys(here, there, keys).counts;
}

std::vector<JoinKey> suggestKeys(const Table& here, const Table& there, const JobControl& job) {
    constexpr std::size_t rowsLookedAt = 20'000;
    const Table sample = here.select(sampleRows(here.rowCount(), rowsLookedAt, 1));
    const auto named = bestKeysAmong(candidateKeys(sample, there, true, job), sample, there, job);
    if (!named.empty() && countMatches(sample, there, named).repeated == 0)
        return named;
    // A shared region or year is less likely to be the key than a policy number under another name.
    const auto unnamed = bestKeysAmong(candidateKeys(sample, there, false, job), sample, there, job);
    if (named.empty() || unnamed.empty())
        return named.empty() ? unnamed : named;
    constexpr double clearlyMore = 2;
    JoinCounts counts;
    const double worthOfNamed = worthOfKeys(sample, there, named, counts);
    return worthOfKeys(sample, there, unnamed, counts) > clearlyMore * worthOfNamed ? unnamed : named;
}

} // namespace claimlens
