#pragma once

#include "engine/models/neighbours/rough_points.h"

namespace claimlens {

/// Squared distances within this share of each other are tied, so that 0.1 and 0.3 are equally far from 0.2.
inline constexpr double tieTolerance = 1e-9;

struct MeasuredPoint {
    double squaredDistance;
    std::uint32_t point;
};

class NeighbourIndex;

/// The points around one query, which can be narrowed to ever smaller k.
class Neighbourhood {
public:
    explicit Neighbourhood(const NeighbourIndex& index, const Points& queries)
        : index_(index), queries_(queries) {}

    /// The points that hold the k nearest rows and every row tied with the k-th, in no particular order. `k`
    /// is no larger than in the search or in the call before.
    std::span<const std::uint32_t> narrowTo(std::size_t k);

    /// The points that are left, nearest first.
    std::span<const MeasuredPoint> measured();

private:
    friend class NeighbourIndex;
    /// Returns false if the shortlist was cut too early to be sure of k rows.
    bool open(std::size_t query, const ScanSink& sink, const Shortlist& shortlist, std::size_t k);
    double squaredDistanceTo(std::uint32_t point) const;

    struct Doubt {
        MeasuredPoint exact;
        float rough;
    };

    const NeighbourIndex& index_;
    const Points& queries_;
    std::size_t query_ = 0;
    RoughError error_;
    std::span<float> rough_;
    std::uint32_t* points_ = nullptr;
    std::vector<Doubt> doubts_;
    std::vector<MeasuredPoint> measured_;
};

/// An exact search. Single precision only rules points in or out where rounding cannot matter, and double
/// precision settles the rest, so the neighbours are the same on every processor.
class NeighbourIndex {
public:
    NeighbourIndex(ReferenceRows reference, const Schema& schema, const JobControl& job);

    const ReferenceRows& reference() const { return reference_; }
    std::size_t rowCount() const { return reference_.rows.size(); }

    using Visitor = std::function<void(std::size_t place, Neighbourhood& neighbourhood)>;
    /// Calls `visit` once for each of `rows`, with its place among them, from several threads. `k` is from 1
    /// to the number of reference rows.
    void search(const Features& features, std::span<const RowIndex> rows, std::size_t k, const Visitor& visit,
                const JobControl& job) const;

private:
    friend class Neighbourhood;

    struct Batch {
        const Points& queries;
        std::size_t k;
        const Visitor& visit;
        const JobControl& job;
    };
    /// Returns the queries for which guessing went wrong.
    Rows searchBatch(const Batch& batch, std::span<const RowIndex> chosen, bool guesses) const;

    ReferenceRows reference_;
    std::vector<double> scales_;
    RoughPoints rough_;
};

} // namespace claimlens
