#pragma once

#include "engine/models/neighbours/neighbourhood.h"
#include "engine/models/neighbours/rough_points.h"

namespace claimlens {

/// An exact search. Single precision only rules points in or out where rounding cannot matter, and double
/// precision settles the rest, so the neighbours are the same on every processor.
class NeighbourIndex {
public:
    /// It is laid out to be quickest up to `largestK` neighbours, and is exact for any number.
    NeighbourIndex(ReferenceRows reference, const Schema& schema, std::size_t largestK,
                   const JobControl& job);

    const ReferenceRows& reference() const { return reference_; }
    std::size_t rowCount() const { return reference_.rows.size(); }

    using Visitor = std::function<void(std::size_t place, Neighbourhood& neighbourhood)>;
    /// Calls `visit` once for each of `rows`, with its place among them, from several threads. `k` is from 1
    /// to the number of reference rows.
    void search(const Features& features, std::span<const RowIndex> rows, std::size_t k, const Visitor& visit,
                const JobControl& job) const;

private:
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
