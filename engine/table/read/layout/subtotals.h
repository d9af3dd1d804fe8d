#pragma once

#include "engine/table/read/layout/body_rows.h"

#include <deque>
#include <span>

namespace claimlens::reading {

/// Tells subtotals from kinds of loss such as "Theft total": a subtotal is the sum of the rows above it, or
/// of those below. One row can add up by chance, or fail by a stray cell, so the rows of one label go
/// together.
class SubtotalSearch {
public:
    explicit SubtotalSearch(std::size_t numberColumns);

    /// Takes the file's rows in order, with the values of each of its columns of numbers.
    void add(const BodyRows& body, std::span<const std::span<const double>> columns);
    /// The lines of the subtotals, ascending.
    std::vector<LineNumber> finish();

private:
    using Sums = std::vector<double>;
    struct Label {
        std::vector<LineNumber> lines;
        std::size_t addingUp = 0;
    };

    void addToSums(const Sums& values);
    void addLabelled(std::string_view text, LineNumber line, const Sums& values);
    void judgeAsHeading();
    bool isSumSince(const Sums& start, const Sums& values) const;

    /// Of all rows so far but the subtotals.
    Sums sums_;
    /// The sums at the top and at the latest subtotals, where a group may have begun.
    std::deque<Sums> starts_;
    /// The sums just after the latest labelled row.
    Sums afterLatest_;
    /// That row, unless it added up the rows above it.
    Label* heading_ = nullptr;
    Sums headingValues_;
    std::map<std::string, Label, std::less<>> labels_;
};

} // namespace claimlens::reading
