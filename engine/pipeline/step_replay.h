#pragma once

#include "engine/pipeline/fitted_steps.h"
#include "engine/pipeline/matching/column_change.h"

namespace claimlens {

/// Some claims of a file, after the steps.
struct ShapedClaims {
    /// Without those that a filter left out.
    Table table;
    /// For each row of `table`, its place among the claims.
    Rows places;
};

/// How one join went on new claims.
struct JoinReplayed {
    QString file;
    bool isStudyTable = true;
    JoinCounts counts{};
};
QString inWords(const JoinReplayed& fact, const Wording& wording);

struct ConditionPassedOver {
    QString condition;
};
QString inWords(const ConditionPassedOver& fact, const Wording& wording);

struct HistoryReplayed {
    /// Claims of the file that are the study's own.
    std::size_t alsoInStudy = 0;
};
QString inWords(const HistoryReplayed& fact, const Wording& wording);

struct WrongJoinCount {
    std::size_t given = 0;
    QStringList needed;
};
QString inWords(const WrongJoinCount& fact, const Wording& wording);

struct JoinedFileUnreadable {
    QString file;
    Finding why;
};
QString inWords(const JoinedFileUnreadable& fact, const Wording& wording);

/// Puts a file of new claims through a study's steps, batch by batch.
class StepReplay {
public:
    /// `joinFiles` has one for each of `fitted.joins()` or for each of the study's joins, or none. An empty
    /// path stands for the study's own table. `fitted` outlives the replay.
    StepReplay(const FittedSteps& fitted, const QStringList& joinFiles, const JobControl& job);

    /// With history a claim depends on the others, so this must first be given every batch.
    void learnWholeFile(std::span<const Table> batches, const JobControl& job);

    /// Begins a pass through the file.
    void rewind();
    ShapedClaims next(const Table& batch, const JobControl& job);

    /// Of the pass so far.
    ColumnChanges changes() const;
    Findings notes() const;

private:
    void readJoinFile(std::size_t join, const QString& path, const JobControl& job);
    ShapedClaims shape(const Table& claims, EarlierRows* earlier, const JobControl& job);

    const FittedSteps& fitted_;
    Steps steps_;
    ColumnChanges changesInJoins_;
    std::vector<JoinReplayed> joins_;
    /// By step.
    std::map<std::size_t, std::vector<ZeroDivisions>> zeroDivisions_;
    std::optional<ShapedClaims> whole_;
    std::size_t alsoInStudy_ = 0;
    RowIndex done_ = 0;
};

} // namespace claimlens
