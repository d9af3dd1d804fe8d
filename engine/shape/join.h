#pragma once

#include "engine/shape/step.h"
#include "engine/shape/step_effect.h"
#include "engine/table/table.h"

namespace claimlens {

/// The likeliest keys: the fewest columns that find most rows of `here` one row of `there`. Empty if no
/// columns look alike.
std::vector<JoinKey> suggestKeys(const Table& here, const Table& there, const JobControl& job = {});

/// Throws DataError for keys that are unknown or of different types.
JoinCounts countMatches(const Table& here, const Table& there, const std::vector<JoinKey>& keys);

/// The columns that `step` brings to a table with the columns `taken`, each with its name filled in.
std::vector<JoinedColumn> joinedColumns(const JoinStep& step, QStringList taken);

struct JoinResult {
    /// Those of joinedColumns.
    std::vector<Column> columns;
    JoinCounts counts;
};

/// Throws as countMatches does, and for a RepeatedKey.
JoinResult join(const Table& here, const JoinStep& step, const JobControl& job = {});

/// Throws a DataError that shows a key of each side, for a join that matched nothing.
[[noreturn]] void refuseUnmatched(const Table& here, const JoinStep& step);

struct MatchCountName {
    QString table;
};
QString inWords(const MatchCountName& fact, const Wording& wording);

/// The join needs a summary.
struct RepeatedKey {
    QString file;
    /// Such as "policy = 17".
    QString example;
    std::size_t times = 0;
    /// The rows that would have been multiplied.
    std::size_t rowCount = 0;
};
QString inWords(const RepeatedKey& fact, const Wording& wording);

} // namespace claimlens
