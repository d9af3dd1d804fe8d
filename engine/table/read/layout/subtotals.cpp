#include "engine/table/read/layout/subtotals.h"

#include "engine/table/read/cells/cell_text.h"

#include <algorithm>

namespace claimlens::reading {

SubtotalSearch::SubtotalSearch(std::size_t numberColumns)
    : sums_(numberColumns), starts_{sums_}, afterLatest_(sums_) {}

void SubtotalSearch::add(const BodyRows& body, std::span<const std::span<const double>> columns) {
    Sums values(columns.size());
    auto labelled = body.likeTotals.begin();
    for (std::size_t row = 0; row < body.rows.size(); ++row) {
        for (std::size_t column = 0; column < columns.size(); ++column)
            values[column] = columns[column][row];
        if (labelled != body.likeTotals.end() && labelled->row == row)
            addLabelled((labelled++)->label, body.rows[row].line, values);
        else
            addToSums(values);
    }
}

void SubtotalSearch::addToSums(const Sums& values) {
    for (std::size_t column = 0; column < values.size(); ++column)
        sums_[column] += std::isnan(values[column]) ? 0 : values[column];
}

void SubtotalSearch::addLabelled(std::string_view text, LineNumber line, const Sums& values) {
    constexpr std::size_t startsKept = 64;
    judgeAsHeading();
    Label& label = labels_[std::string(text)];
    label.lines.push_back(line);
    const bool saysSubtotal = equalsIgnoringCase(text, "subtotal") || equalsIgnoringCase(text, "sub-total");
    const auto addsUpFrom = [&](const Sums& start) { return isSumSince(start, values); };
    if (saysSubtotal || addsUpFrom(afterLatest_) || std::ranges::any_of(starts_, addsUpFrom)) {
        ++label.addingUp;
        if (starts_.size() == startsKept)
            starts_.erase(starts_.begin() + 1);
        starts_.push_back(sums_);
    } else {
        addToSums(values);
        heading_ = &label;
        headingValues_ = values;
    }
    afterLatest_ = sums_;
}

void SubtotalSearch::judgeAsHeading() {
    if (heading_ != nullptr && isSumSince(afterLatest_, headingValues_))
        ++heading_->addingUp;
    heading_ = nullptr;
}

/// Some columns of a subtotal may hold a mean or a year, so half of them are enough.
bool SubtotalSearch::isSumSince(const Sums& start, const Sums& values) const {
    constexpr double centAndABit = 0.011;
    // The rows may show rounded amounts, and their subtotal the sum of the exact ones.
    constexpr double roundingShare = 5e-4;
    std::size_t filled = 0;
    std::size_t matched = 0;
    bool isTelling = false;
    for (std::size_t column = 0; column < values.size(); ++column) {
        if (std::isnan(values[column]))
            continue;
        ++filled;
        const double size = std::abs(values[column]);
        if (std::abs(sums_[column] - start[column] - values[column]) >
            std::max(centAndABit, roundingShare * size))
            continue;
        ++matched;
        isTelling |= size > 1;
    }
    return isTelling && 2 * matched >= filled;
}

std::vector<LineNumber> SubtotalSearch::finish() {
    judgeAsHeading();
    const auto addsUp = [](const Label& label) { return 2 * label.addingUp > label.lines.size(); };
    const auto addingUp =
        std::ranges::count_if(labels_, [&](const auto& entry) { return addsUp(entry.second); });
    const bool mostAddUp = 2 * addingUp > std::ssize(labels_);
    std::vector<LineNumber> lines;
    for (const auto& [text, label] : labels_)
        if (addsUp(label) || (mostAddUp && label.lines.size() == 1))
            lines.insert(lines.end(), label.lines.begin(), label.lines.end());
    std::ranges::sort(lines);
    return lines;
}

} // namespace claimlens::reading
