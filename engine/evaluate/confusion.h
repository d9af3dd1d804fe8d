#pragma once

#include "engine/core/rows.h"

namespace claimlens {

struct BinaryCounts {
    std::uint64_t tp = 0;
    std::uint64_t fn = 0;
    std::uint64_t fp = 0;
    std::uint64_t tn = 0;

    bool operator==(const BinaryCounts&) const = default;
};

/// Claims counted by their actual class and the class decided on.
class ConfusionMatrix {
public:
    explicit ConfusionMatrix(std::size_t classCount = 2)
        : classCount_(static_cast<std::uint32_t>(classCount)), counts_(classCount * classCount) {}
    explicit ConfusionMatrix(const BinaryCounts& counts)
        : classCount_(2), counts_{counts.tn, counts.fp, counts.fn, counts.tp} {}

    void add(ClassIndex actual, ClassIndex decided) { ++counts_[actual * classCount_ + decided]; }

    std::size_t classCount() const { return classCount_; }
    std::uint64_t at(std::size_t actual, std::size_t decided) const {
        return counts_[actual * classCount_ + decided];
    }
    std::uint64_t total() const { return std::reduce(counts_.begin(), counts_.end()); }
    /// How many are off the diagonal.
    std::uint64_t errors() const;
    /// A row's total, and a column's.
    std::uint64_t actualTotal(std::size_t actual) const;
    std::uint64_t decidedTotal(std::size_t decided) const;
    /// The share on the diagonal. The matrix is not empty.
    double accuracy() const;

    /// One class against the rest.
    BinaryCounts counts(std::size_t positive = 1) const;

    bool isWellFormed() const {
        return classCount_ >= 2 && counts_.size() == std::size_t{classCount_} * classCount_;
    }
    bool operator==(const ConfusionMatrix&) const = default;
    static void fields(auto& self, auto& archive) {
        archive("classCount", self.classCount_);
        archive("counts", self.counts_);
    }

private:
    std::uint32_t classCount_;
    std::vector<std::uint64_t> counts_;
};

} // namespace claimlens
