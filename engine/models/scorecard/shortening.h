#pragma once

#include "engine/models/scorecard/additive_booster.h"

#include <array>

namespace claimlens {

/// A term whose places have been merged into bands.
struct BandedTerm {
    /// For each side, the band of each place. Bands are numbered by their first places.
    std::array<std::vector<Bin>, 2> bandOfPlace{};
    /// Line by line, the log-odds of each output.
    std::vector<double> values{};
    /// By line, the sum of its cells' weights.
    std::vector<double> weights{};

    std::size_t bandCount(std::size_t side) const;
    std::size_t lineCount() const { return weights.size(); }
    /// For each output, the weighted mean of the lines.
    std::vector<double> means() const;
    /// The weighted sum of squares about those means.
    double spread() const;
    TermValues valuesByCell() const;
};

/// Merges bands, always those that change the scores least for the lines that they save, until at most
/// `mostLines` are left and no merge is nearly free. A term that ends with one line says nothing, and does
/// not count. Only neighbours merge along an ordered side, so a trend is kept.
std::vector<BandedTerm> shortenTerms(AdditiveBooster& booster, std::size_t mostLines, const JobControl& job);

} // namespace claimlens
