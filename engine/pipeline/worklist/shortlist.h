#pragma once

#include "engine/pipeline/worklist/claim_rank.h"

namespace claimlens {

/// The first claims of a scored file by rank, with all that it takes to explain them.
struct ShortlistOfClaims {
    FittedPipeline pipeline;
    /// As they were judged, row for row with `judged` and `list`.
    Table claims{};
    JudgedClaims judged{};
    /// The identifier or the line, any amount, the figures, and then the other columns that were read.
    Table list{};
    /// The expected saving and the decision follow it.
    std::size_t scoreColumn = 0;
};

/// Gathers a ShortlistOfClaims batch by batch, in memory that does not grow with the file.
class ShortlistKeeper {
public:
    struct Entry {
        ClaimRank rank;
        /// Among the claims of its batch.
        RowIndex row = 0;
        QString identifier{};
        double saving = 0;
    };

    /// `identifierName` is empty if claims are known by their lines.
    ShortlistKeeper(const FittedPipeline& pipeline, QString identifierName);

    bool wouldKeep(const ClaimRank& rank) const {
        return kept_.size() < limit_ || rank < kept_.back().entry.rank;
    }
    void add(const Table& claims, const JudgedClaims& judged, const std::vector<Entry>& entries);
    ShortlistOfClaims finish() const;

private:
    struct Kept {
        Entry entry;
        /// Its row is now one of these.
        std::shared_ptr<const Table> claims;
        std::vector<double> scores;
        ClassIndex decided = 0;
    };

    Column gathered(std::size_t column) const;
    Column identifiers(const QStringList& taken) const;

    const FittedPipeline& pipeline_;
    QString identifierName_;
    std::size_t limit_;
    std::vector<Kept> kept_;
};

} // namespace claimlens
