#pragma once

#include "engine/core/errors.h"
#include "engine/table/read/import_options.h"

#include <array>
#include <variant>

namespace claimlens {

/// The cells of a column that have something in common.
struct CellTally {
    std::uint64_t count = 0;
    /// Of the first of them.
    LineNumber line = 0;
    QString text{};
};

/// Numbers in another unit or currency. One of the two is empty where only the other has a per cent sign.
struct OtherUnit {
    QString inStudy;
    QString inFile;
};

/// Cells that are not of the column's type.
struct UnreadableCells {
    CellTally cells;
    ColumnType type = ColumnType::Number;
};

struct ManyGaps {
    std::uint64_t count = 0;
    double shareInStudy = 0;
};

struct UnknownLevels {
    CellTally cells;
    /// Common in the study and absent here, as if they had been renamed.
    QStringList vanished;
};

/// Most numbers are many times larger or smaller than the study's, as cents are than euros.
struct OtherScale {
    CellTally cells;
    bool isLarger = true;
    double medianInStudy = 0;
};

/// Numbers that the column could hardly hold, such as a new code for missing.
struct FarOutside {
    CellTally cells;
    double least = 0;
    double most = 0;
};

struct NoProbabilities {
    CellTally cells;
};

/// Gaps in a score or a cost, which nothing can stand in for.
struct NoAmounts {
    CellTally cells;
};

/// Keys that a joined table lacks.
struct ManyUnmatched {
    QString file;
    bool isStudyTable = true;
    std::uint64_t count = 0;
    double shareInStudy = 0;
};

/// A way in which a file's column differs from the study's, and that would change decisions unseen.
struct ColumnChange {
    using How = std::variant<OtherUnit, UnreadableCells, ManyGaps, UnknownLevels, OtherScale, FarOutside,
                             NoProbabilities, NoAmounts, ManyUnmatched>;

    QString column;
    std::uint64_t rowCount = 0;
    How how;

    template <class Kind>
    bool is() const {
        return std::holds_alternative<Kind>(how);
    }
};
QString inWords(const ColumnChange& fact, const Wording& wording);

using ColumnChanges = std::vector<ColumnChange>;

enum class OnChanges : std::uint8_t { Refuse, Accept };
constexpr auto savedNames(OnChanges /*unused*/) {
    return std::array{"refuse", "accept"};
}

/// The cause of the DataError for a file with changes that the user has not accepted.
struct RefusedChanges {
    ColumnChanges changes;
};
QString inWords(const RefusedChanges& fact, const Wording& wording);

/// What `work` gives, or the changes for which it refused a file.
template <class Work>
std::variant<std::invoke_result_t<Work>, RefusedChanges> unlessRefused(const Work& work) {
    try {
        return work();
    } catch (const DataError& error) {
        if (const auto* refused = error.cause().as<RefusedChanges>())
            return *refused;
        throw;
    }
}

/// Spellings that were read as the study's own, such as Y as Yes.
struct MatchedLevels {
    QString column;
    /// The first few, from the file's spelling to the study's.
    std::map<QString, QString> spellings;
};
QString inWords(const MatchedLevels& fact, const Wording& wording);

} // namespace claimlens
