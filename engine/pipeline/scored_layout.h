#pragma once

#include "engine/pipeline/worklist/claim_rank.h"
#include "engine/table/workbook_writer.h"

namespace claimlens {

/// In place of a decision, for a claim that the study's filter leaves out.
inline constexpr const char* notScoredDecision = "not scored";
/// And for one with a gap in a value that the decision needs.
inline constexpr const char* undecidedDecision = "undecided";

/// What a scored file holds besides the input's own columns, and for which claims.
struct ScoredContents {
    /// As an investigator reads it, and not as a program does.
    bool isRanked = false;
    bool holdsProbabilities = true;
    bool marksUnseen = false;
    std::size_t reasonCount = 0;
    bool explainsPassed = true;
    bool keepsPassed = true;
};

struct ScoredColumn {
    enum class Kind : std::uint8_t { Own, Line, Score, Saving, Decision, ClassScore, NthReason, Unseen };

    Kind kind = Kind::Own;
    QString name;
    /// Which of the input's columns, of the classes or of the reasons.
    std::size_t index = 0;
};

/// The columns of a scored file, in order.
struct ScoredLayout {
    ScoredContents contents;
    LeadingColumns leading{};
    std::vector<ScoredColumn> columns{};

    /// `own` are the input's columns.
    static ScoredLayout of(const QStringList& own, const FittedPipeline& pipeline, ScoredContents contents);

    QStringList names() const;
    /// Empty for a column that is written in full.
    std::optional<int> decimalsOf(const ScoredColumn& column) const;
    SheetLooks looks() const;
};

} // namespace claimlens
