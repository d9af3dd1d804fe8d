#pragma once

#include "engine/core/settings.h"
#include "engine/prepare/training_set.h"

namespace claimlens {

struct Neighbour {
    /// An index into TrainingSet::whole(), which is the training rows in order unless they were resampled.
    /// Loading a model cannot check it.
    RowIndex row = 0;
    /// In scaled units.
    double distance = 0;
    ClassIndex label = 0;

    bool operator==(const Neighbour&) const = default;
};

/// The share of rows whose most probable class is wrong, for each k.
struct NeighbourErrors {
    std::vector<std::size_t> ks{};
    /// With each row among its own neighbours.
    std::vector<double> training{};
    /// Leave-one-out, or out of fold where that would not be honest. Empty if no row could be held out.
    std::vector<double> heldOut{};
    /// Empty if there are no such rows.
    std::vector<double> validation{};
};

struct NeighbourErrorsRequest {
    /// Those that the model was fitted with.
    const TrainingSet& training;
    const Settings& settings;
    const Features& validation;
    const Labels& validationLabels;
    JobControl job{};
};

/// A vote among the k training rows nearest to a row, and all that tie with the k-th.
class NearestRows {
public:
    virtual ~NearestRows() = default;

    virtual std::size_t k() const = 0;
    /// The rows that give this row its score, nearest first: k of them, or more where there are ties.
    virtual std::vector<Neighbour> neighboursOf(const Features& features, RowIndex row) const = 0;
    /// Over the values of k that tuning tries, and the model's own.
    virtual NeighbourErrors errorsByK(const NeighbourErrorsRequest& request) const = 0;
};

} // namespace claimlens
