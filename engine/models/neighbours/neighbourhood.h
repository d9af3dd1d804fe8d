#pragma once

#include "engine/models/neighbours/reference_rows.h"
#include "engine/models/neighbours/shortlist.h"

#include <utility>

namespace claimlens {

/// Squared distances within this share of each other are tied, so that 0.1 and 0.3 are equally far from 0.2.
inline constexpr double tieTolerance = 1e-9;

struct Candidate {
    float rough;
    std::uint32_t point;
};

/// Equal steps from the least rough distance in a sink to the greatest.
class Buckets {
public:
    Buckets() = default;
    /// The sink is not empty.
    Buckets(const ScanSink& sink, std::size_t count);

    std::int32_t of(float rough) const { return static_cast<std::int32_t>((rough - least_) * scale_); }
    /// The first and the last that may hold a rough distance within `reach` of this one.
    std::pair<std::int32_t, std::int32_t> around(double rough, double reach) const;

private:
    float least_ = 0;
    float most_ = 0;
    float scale_ = 1;
};

struct MeasuredPoint {
    double squaredDistance;
    Candidate candidate;
};

/// Hands out the points around one query, for ever larger k.
class Neighbourhood {
public:
    Neighbourhood(const ReferenceRows& reference, std::span<const double> scales, const Points& queries)
        : reference_(reference), scales_(scales), queries_(queries) {}

    /// Starts again, around another query.
    void open(std::size_t query, const ScanSink& found, RoughError error);

    /// The points, not handed out before, that hold the k nearest rows and every row tied with the k-th. They
    /// are in no particular order. `k` is no larger than the search's.
    std::span<const Candidate> widenTo(std::size_t k);

    /// The rows of all the points that have been handed out.
    std::size_t rowsGiven() const { return rows_; }

    /// These points with their exact distances, nearest first. Valid until the next call of any kind.
    std::span<const MeasuredPoint> measure(std::span<const Candidate> points);

private:
    /// Counts in the rows of the candidates from `place` on, and stops at the one that would make them k.
    std::size_t countUpTo(std::size_t k, std::size_t place);
    void countOut(std::size_t begin, std::size_t end);
    /// Counts in those of these candidates that are neighbours, moves them to the front and returns their
    /// number.
    std::size_t settle(std::span<Candidate> doubtful, std::size_t k);
    double squaredDistanceTo(std::uint32_t point) const;

    const ReferenceRows& reference_;
    std::span<const double> scales_;
    const Points& queries_;

    std::size_t query_ = 0;
    RoughError error_;
    Buckets buckets_;
    /// The first `given_` have been handed out and hold `rows_` rows. The rest are in order of bucket.
    std::span<Candidate> candidates_;
    std::vector<Candidate> room_;
    std::size_t given_ = 0;
    std::size_t rows_ = 0;
    std::vector<std::int32_t> bucketOf_;
    std::vector<std::uint32_t> starts_;
    std::vector<MeasuredPoint> measured_;
};

} // namespace claimlens
