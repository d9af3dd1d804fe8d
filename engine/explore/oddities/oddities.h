#pragma once

#include "engine/explore/exploration.h"

#include <map>

namespace claimlens {

/// Something in the table that is probably not what it seems.
struct Oddity {
    /// The gravest first.
    enum class Kind : std::uint8_t {
        Copies,     ///< `rows` repeat earlier ones in all but the `ignored` columns.
        Impossible, ///< Values below `low` or above `high`.
        Spike,      ///< Far too many of `value`. If it stands apart from the rest, `nearest` is the next.
        DateOrder,  ///< It is before `other`, which it otherwise follows.
        Drift,      ///< Its values change all at once when `other` reaches `value`. `rows` are the earlier.
        Spellings,  ///< `rows` have one of `spellings`.
        Codes,      ///< Its `valueCount` numbers name things, and measure nothing.
    };

    Kind kind = Kind::Copies;
    /// Empty for copies.
    QString column{};
    ColumnType type = ColumnType::Number;
    /// Of the table, ascending.
    Rows rows{};

    double value = missingNumber;
    double nearest = missingNumber;
    double low = -Band::open;
    double high = Band::open;
    QString other{};
    ColumnType otherType = ColumnType::Date;
    std::size_t valueCount = 0;
    /// From each rarer spelling to the usual one.
    std::map<QString, QString> spellings{};
    QStringList ignored{};
};
QString inWords(const Oddity& fact, const Wording& wording);

/// Looks at every row, but at no sealed cell.
std::vector<Oddity> findOddities(const Exploration& exploration, const JobControl& job = {});

} // namespace claimlens
