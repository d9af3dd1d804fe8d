#pragma once

#include "engine/core/job_control.h"
#include "engine/core/rows.h"

#include <QTemporaryFile>

#include <array>

namespace claimlens {

struct QueueFileFailed {
    QString cause;
};
QString inWords(const QueueFileFailed& fact, const Wording& wording);

/// Finds where a capacity ends among any number of flagged claims, in fixed memory: their places wait in a
/// temporary file, and the first that does not fit is selected digit by digit.
class ReviewQueue {
public:
    /// Lower is reviewed sooner: by worth, highest first, and then as `decide` breaks ties.
    using Place = std::array<std::uint16_t, 6>;
    static Place placeOf(double worth, RowIndex claim);
    static bool areTied(const Place& first, const Place& second);

    ReviewQueue();

    void add(std::span<const Place> places);
    /// Empty if all fit.
    std::optional<Place> firstLeftOut(std::size_t capacity, const JobControl& job = {});

private:
    void require(bool succeeded) const;

    QTemporaryFile file_;
    std::size_t size_ = 0;
};

} // namespace claimlens
