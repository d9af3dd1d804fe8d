#include "engine/models/neighbours/neighbourhood.h"

#include <cmath>
#include <utility>

namespace claimlens {

void Neighbourhood::open(std::size_t query, std::span<const Candidate> candidates, RoughError error) {
    query_ = query;
    error_ = error;
    given_ = 0;
    rows_ = 0;
    constexpr std::size_t mostBuckets = 4096;
    starts_.assign(std::min(candidates.size() + 1, mostBuckets), 0);
    const Buckets buckets(candidates, starts_.size());
    buckets_ = buckets;
    for (const Candidate& candidate : candidates)
        ++starts_[buckets.of(candidate.rough)];
    std::exclusive_scan(starts_.begin(), starts_.end(), starts_.begin(), 0U);
    candidates_.resize(candidates.size());
    for (const Candidate& candidate : candidates)
        candidates_[starts_[buckets.of(candidate.rough)]++] = candidate;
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

    // Sorting the buckets around the k-th row finds its rough distance.
    const double bucket = buckets_.of(all[kth].rough);
    constexpr double ownBucketWithMargin = 1.1;
    const double bucketsAround =
        ownBucketWithMargin + error_.around(all[kth].rough + buckets_.width()) / buckets_.width();
    spreadWhile([&](float rough) { return std::abs(buckets_.of(rough) - bucket) <= bucketsAround; });
    std::ranges::sort(all.subspan(begin, end - begin), {}, &Candidate::rough);
    kth = begin = countUpTo(k, begin);
    end = kth + 1;

    const double middle = all[kth].rough;
    spreadWhile([&](float rough) { return std::abs(rough - middle) <= error_.around(middle); });
    const std::size_t first = std::exchange(given_, begin + settle(all.subspan(begin, end - begin), k));
    return all.subspan(first, given_ - first);
}

std::size_t Neighbourhood::countUpTo(std::size_t k, std::size_t place) {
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
    MeasuredPoint last{};
    double reach = 0;
    for (const MeasuredPoint& each : measure(doubtful)) {
        if (rows_ < k)
            reach = each.squaredDistance * (1 + tieTolerance);
        else if (each.squaredDistance > reach)
            break;
        rows_ += reference_.rowsAt(each.point);
        last = each;
    }
    if (last.point == measured_.back().point)
        return doubtful.size();
    const auto farther = std::stable_partition(doubtful.begin(), doubtful.end(), [&](const Candidate& each) {
        return squaredDistanceTo(each.point) <= reach;
    });
    return static_cast<std::size_t>(farther - doubtful.begin());
}

std::span<const MeasuredPoint> Neighbourhood::measure(std::span<const Candidate> points) {
    measured_.clear();
    for (const Candidate& each : points)
        measured_.push_back({squaredDistanceTo(each.point), each.point});
    std::ranges::sort(measured_, {},
                      [](const MeasuredPoint& each) { return std::pair(each.squaredDistance, each.point); });
    return measured_;
}

double Neighbourhood::squaredDistanceTo(std::uint32_t point) const {
    const std::span<const double> numbers = reference_.points.numbersOf(point);
    const std::span<const Level> levels = reference_.points.levelsOf(point);
    double sum = 0;
    for (std::size_t number = 0; number < numbers.size(); ++number) {
        const double step = (numbers[number] - queries_.numbersOf(query_)[number]) * scales_[number];
        sum += step * step;
    }
    unsigned differing = 0;
    for (std::size_t category = 0; category < levels.size(); ++category)
        differing += levels[category] != queries_.levelsOf(query_)[category] ? 1 : 0;
    constexpr double farthest = 1e300;
    return sum < farthest ? sum + 2.0 * differing : farthest;
}

} // namespace claimlens
