#pragma once

#include "engine/core/job_control.h"
#include "engine/models/splitting/partition.h"
#include "engine/prepare/sample.h"

#include <hwy/cache_control.h>

namespace claimlens {

/// A row in the order of one feature. Its code is a category's level, or the rank of a number's value.
class SortedRow {
public:
    SortedRow() = default;
    SortedRow(RowIndex row, std::uint32_t code, ClassIndex label)
        : row_(row), codeAndLabel_(code * maxClasses + label) {}

    RowIndex row() const { return row_; }
    std::uint32_t code() const { return codeAndLabel_ / maxClasses; }
    std::uint32_t label() const { return codeAndLabel_ % maxClasses; }

private:
    RowIndex row_;
    std::uint32_t codeAndLabel_;
};

/// How one feature is searched, always exactly. With few codes, a node's rows are tallied by code. With many,
/// the rows are sorted once and every split keeps that order.
struct CodedFeature {
    bool isCategory = false;
    std::size_t codeCount = 0;
    /// A number's value for each code.
    std::vector<double> values{};
    /// Empty for a tallied feature.
    std::vector<SortedRow> sorted{};
    /// A tallied feature's place among a row's codes, and that of its first code in a tally.
    std::size_t slot = 0;
    std::size_t firstTally = 0;

    bool isTallied() const { return sorted.empty(); }
};

/// The rows of one node, as places in each order.
struct RowRange {
    std::size_t begin;
    std::size_t end;

    std::size_t size() const { return end - begin; }
    template <class Values>
    auto of(Values& values) const {
        return std::span(values).subspan(begin, size());
    }
};

/// The rows of each class with each code of each tallied feature.
using Tally = std::vector<std::uint32_t>;

/// A sample's rows, rearranged as a tree grows so that each node's are together. Threads may work on separate
/// ranges at once.
class NodeRows {
public:
    NodeRows(const Sample& sample, const JobControl& job);

    const std::vector<CodedFeature>& features() const { return features_; }
    /// The order in which to try them.
    const std::vector<std::uint32_t>& byName() const { return byName_; }

    Tally tally(RowRange range) const;

    /// Puts first the rows whose code of `feature` goes left, and returns their number. `isLeft` is scratch
    /// with a place for every row.
    template <class GoesLeft>
    std::size_t split(RowRange range, const CodedFeature& feature, GoesLeft goesLeft,
                      std::vector<std::uint8_t>& isLeft) {
        std::uint8_t* const marks = isLeft.data();
        if (feature.isTallied()) {
            const auto codeOf = [codes = codes_.data() + feature.slot, width = width_](RowIndex row) {
                return codes + row * width;
            };
            forEachFetching(
                range.of(rows_), [=](RowIndex row) { hwy::Prefetch(codeOf(row)); },
                [=](RowIndex row) { marks[row] = goesLeft(*codeOf(row)); });
        } else {
            forEachFetching(
                range.of(feature.sorted), [=](SortedRow entry) { hwy::Prefetch(marks + entry.row()); },
                [=](SortedRow entry) { marks[entry.row()] = goesLeft(entry.code()); });
        }
        return partition(range, marks);
    }

private:
    std::size_t partition(RowRange range, const std::uint8_t* isLeft);

    const Sample& sample_;
    std::vector<CodedFeature> features_;
    /// The codes of the tallied features, row by row.
    std::vector<std::uint8_t> codes_;
    std::size_t width_ = 0;
    /// By slot, where its counts start in a tally.
    std::vector<std::uint32_t> tallyStarts_;
    std::size_t tallySize_ = 0;
    Rows rows_;
    Rows spareRows_;
    std::vector<SortedRow> spareSorted_;
    std::vector<std::uint32_t> byName_;
};

} // namespace claimlens
