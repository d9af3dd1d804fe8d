#include "engine/evaluate/confusion.h"

namespace claimlens {

std::uint64_t ConfusionMatrix::errors() const {
    std::uint64_t wrong = total();
    for (std::size_t label = 0; label < classCount_; ++label)
        wrong -= at(label, label);
    return wrong;
}

std::uint64_t ConfusionMatrix::actualTotal(std::size_t actual) const {
    const BinaryCounts ofClass = counts(actual);
    return ofClass.tp + ofClass.fn;
}

std::uint64_t ConfusionMatrix::decidedTotal(std::size_t decided) const {
    const BinaryCounts ofClass = counts(decided);
    return ofClass.tp + ofClass.fp;
}

double ConfusionMatrix::accuracy() const {
    std::uint64_t right = 0;
    for (std::size_t index = 0; index < classCount_; ++index)
        right += at(index, index);
    return static_cast<double>(right) / static_cast<double>(total());
}

BinaryCounts ConfusionMatrix::counts(std::size_t positive) const {
    BinaryCounts counts;
    for (std::size_t actual = 0; actual < classCount_; ++actual) {
        for (std::size_t decided = 0; decided < classCount_; ++decided) {
            const bool flagged = decided == positive;
            (actual == positive ? (flagged ? counts.tp : counts.fn) : (flagged ? counts.fp : counts.tn)) +=
                at(actual, decided);
        }
    }
    return counts;
}

} // namespace claimlens
