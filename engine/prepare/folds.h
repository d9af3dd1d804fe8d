#pragma once

#include "engine/core/rows.h"

#include <array>

namespace claimlens {

class ArchiveReader;

/// Which training rows each cross-validation fold fits on and holds out.
class Folds {
public:
    /// Each fold has its share of every class. There are fewer folds than `count` only if there are fewer
    /// rows.
    static Folds stratified(std::span<const ClassIndex> labels, std::size_t count, std::uint64_t seed);
    /// Rows of one group are held out together. Given `labels`, the folds also share out each class's groups.
    static Folds byGroup(std::span<const std::uint32_t> groups, std::size_t count, std::uint64_t seed,
                         std::span<const ClassIndex> labels = {});
    /// Each fold fits on earlier rows and holds out the next period, so the first period is never held out.
    static Folds byTime(std::span<const double> times, std::size_t count);

    std::size_t count() const { return count_; }
    Rows fitted(std::size_t fold) const;
    Rows heldOut(std::size_t fold) const;
    bool isByTime() const { return kind_ == Kind::Time; }
    bool rowsAreIndependent() const { return kind_ == Kind::Stratified; }

    static Folds load(const ArchiveReader& archive, std::size_t trainingRows);
    static void fields(auto& self, auto& archive) {
        archive("kind", self.kind_);
        archive("blockOf", self.blockOf_);
    }

private:
    enum class Kind { Stratified, Group, Time };
    friend constexpr auto savedNames(Kind) { return std::array{"stratified", "group", "time"}; }
    Folds(Kind kind, std::vector<std::uint8_t> blockOf);

    Kind kind_;
    std::vector<std::uint8_t> blockOf_;
    std::size_t count_;
};

} // namespace claimlens
