#include "engine/models/neighbours/neighbourhood.h"

#include "engine/models/neighbours/sink_simd.h"

#include <cmath>
#include <numeric>
#include <tuple>
#include <utility>

namespace claimlens {

Buckets::Buckets(const ScanSink& sink, std::size_t count) {
    constexpr float leastRange = 1e-30F;
    std::tie(least_, most_) = roughRange(sink);
    scale_ = static_cast<float>(count - 1) / std::max(most_ - least_, leastRange);
}

std::pair<std::int32_t, std::int32_t> Buckets::around(double rough, double reach) const {
    return {of(static_cast<float>(std::max<double>(rough - reach, least_))),
            of(static_cast<float>(std::min<double>(rough + reach, most_)))};
}

void Neighbourhood::open(std::size_t query, const ScanSink& found, RoughError error) {
    query_ = query;
    error_ = error;
    given_ = 0;
    rows_ = 0;
    constexpr std::size_t mostBuckets = 4096;
    const std::size_t size = found.size;
    starts_.clear();
    starts_.resize(std::min(size / 2 + 2, mostBuckets));
    const Buckets buckets(found, starts_.size());
    buckets_ = buckets;
    if (room_.size() < size) {
        room_.resize(size);
        bucketOf_.resize(size);
    }
    candidates_ = std::span(room_).first(size);
    for (std::size_t place = 0; place < size; ++place)
        bucketOf_[place] = buckets.of(found.roughs[place]);
    for (std::size_t place = 0; place < size; ++place)
        ++starts_[bucketOf_[place]];
    std::exclusive_scan(starts_.begin(), starts_.end(), starts_.begin(), 0U);
    for (std::size_t place = 0; place < size; ++place)
        candidates_[starts_[bucketOf_[place]]++] = {found.roughs[place], found.points[place]};
}

std::span<const Candidate> Neighbourhood::widenTo(std::size_t k) {
    if (rows_ >= k)
        return {};
    const std::span<Candidate> all = candidates_;
    std::size_t kth = countUpTo(k, given_);
    std::size_t begin = kth;
    std::size_t end = kth + 1;
    const auto spreadWhile = [&](auto isClose) {
        while (begin > given_ && isClose(all[begin - 1].rough))
            --begin;
        while (end < all.size() && isClose(all[end].rough))
            ++end;
        countOut(begin, kth);
    };

    const auto sortBuckets = [&](std::int32_t first, std::int32_t last) {
        spreadWhile([&](float rough) { return buckets_.of(rough) >= first && buckets_.of(rough) <= last; });
        std::ranges::sort(all.subspan(begin, end - begin), {}, &Candidate::rough);
        kth = begin = countUpTo(k, begin);
        end = kth + 1;
    };

    // Sorting its own bucket finds the k-th row's rough distance. Those that rounding leaves in doubt seldom
    // reach into the next.
    const std::int32_t own = buckets_.of(all[kth].rough);
    sortBuckets(own, own);
    const double middle = all[kth].rough;
    const double doubt = error_.around(middle);
    if (const auto [nearest, farthest] = buckets_.around(middle, doubt); nearest != farthest)
        sortBuckets(nearest, farthest);
    spreadWhile([&](float rough) { return std::abs(rough - middle) <= doubt; });
    const std::size_t first = std::exchange(given_, begin + settle(all.subspan(begin, end - begin), k));
    return all.subspan(first, given_ - first);
}

std::size_t Neighbourhood::countUpTo(std::size_t k, std::size_t place) {
    if (!reference_.hasEqualRows())
        return place + (k - 1) - std::exchange(rows_, k - 1);
    std::size_t rows = rows_;
    for (; rows + reference_.rowsAt(candidates_[place].point) < k; ++place)
        rows += reference_.rowsAt(candidates_[place].point);
    rows_ = rows;
    return place;
}

void Neighbourhood::countOut(std::size_t begin, std::size_t end) {
    for (std::size_t place = begin; place < end; ++place)
        rows_ -= reference_.rowsAt(candidates_[place].point);
}

std::size_t Neighbourhood::settle(std::span<Candidate> doubtful, std::size_t k) {
    if (doubtful.size() == 1) {
        rows_ += reference_.rowsAt(doubtful.front().point);
        return 1;
    }
    const std::span<const MeasuredPoint> measured = measure(doubtful);
    std::size_t taken = 0;
    for (double reach = 0; taken < measured.size(); ++taken) {
        if (rows_ < k)
            reach = measured[taken].squaredDistance * (1 + tieTolerance);
        else if (measured[taken].squaredDistance > reach)
            break;
        rows_ += reference_.rowsAt(measured[taken].candidate.point);
    }
    std::ranges::transform(measured, doubtful.begin(), &MeasuredPoint::candidate);
    std::ranges::sort(doubtful.subspan(taken), {}, &Candidate::rough);
    return taken;
}

std::span<const MeasuredPoint> Neighbourhood::measure(std::span<const Candidate> points) {
    measured_.clear();
    for (const Candidate& each : points)
        measured_.push_back({squaredDistanceTo(each.point), each});
    std::ranges::sort(measured_, {}, [](const MeasuredPoint& each) {
        return std::pair(each.squaredDistance, each.candidate.point);
    });
    return measured_;
}

double Neighbourhood::squaredDistanceTo(std::uint32_t point) const {
    const std::span<const double> numbers = reference_.points.numbersOf(point);
    const std::span<const Level> levels = reference_.points.levelsOf(point);
    const double sum = scaledSquaredDistance(numbers, queries_.numbersOf(query_), scales_);
    unsigned differing = 0;
    for (std::size_t category = 0; category < levels.size(); ++category)
        differing += levels[category] != queries_.levelsOf(query_)[category] ? 1 : 0;
    constexpr double farthest = 1e300;
    return sum < farthest ? sum + 2.0 * differing : farthest;
}

} // namespace claimlens
