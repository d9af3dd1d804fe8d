#pragma once

#include "engine/core/job_control.h"
#include "engine/table/column.h"

#include <optional>

namespace claimlens {

/// Two classes need one score, which is the positive class's.
inline std::size_t wordScoreCount(std::size_t classCount) {
    return classCount == 2 ? 1 : classCount;
}

/// By score, then by row or text.
using WordScores = std::vector<std::vector<double>>;

/// A ridge logistic regression on TF-IDF for each score. A score is the log-odds that a text adds to those of
/// its class, so 0 says nothing.
struct TermWeights {
    /// By term, its inverse document frequency.
    std::vector<double> rarities{};
    /// By score, then by term.
    std::vector<std::vector<double>> weights{};
    std::vector<double> biases{};

    /// The length of the TF-IDF vector of a text with these terms.
    double lengthOf(std::span<const std::uint32_t> terms) const;
    double scoreOf(std::span<const std::uint32_t> terms, std::size_t score) const;

    bool operator==(const TermWeights&) const = default;
    static void fields(auto& self, auto& archive) {
        archive("rarities", self.rarities);
        archive("weights", self.weights);
        archive("biases", self.biases);
    }
};

/// What was learned about a column of free text from training rows. corpus.h says what a term is.
struct WordModel {
    /// Ascending.
    QStringList terms{};
    /// By term, how many training rows have it.
    Rows rowCounts{};
    TermWeights fit{};
    /// Phrases that are taken out of a text before it is read.
    QStringList ignored{};

    std::size_t scoreCount() const { return fit.biases.size(); }
    std::optional<std::uint32_t> find(const QString& term) const;
    WordScores scoresOf(const Column& column, std::span<const RowIndex> rows,
                        const JobControl& job = {}) const;
    /// Whether its lists agree, as those from a damaged file might not.
    bool isSound() const;

    bool operator==(const WordModel&) const = default;
    static void fields(auto& self, auto& archive) {
        archive("terms", self.terms);
        archive("rowCounts", self.rowCounts);
        archive("fit", self.fit);
        archive("ignored", self.ignored);
    }
};

} // namespace claimlens
