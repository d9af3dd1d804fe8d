#pragma once

#include "engine/core/rows.h"

#include <QString>
#include <QStringList>

#include <array>
#include <cmath>
#include <limits>

namespace claimlens {

enum class ColumnType : std::uint8_t { Number, Category, Date };

constexpr auto savedNames(ColumnType) {
    return std::array{"number", "category", "date"};
}

/// "number", "category" or "date".
QString typeName(ColumnType type);

/// An index into a category's levels.
using LevelCode = std::int32_t;
inline constexpr LevelCode missingCode = -1;
inline constexpr double missingNumber = std::numeric_limits<double>::quiet_NaN();

/// One immutable column of a table.
class Column {
public:
    static Column ofNumbers(QString name, std::vector<double> values);
    /// Days since 1970-01-01, with any time of day as the fraction.
    static Column ofDates(QString name, std::vector<double> days);
    static Column ofCodes(QString name, std::vector<LevelCode> codes, QStringList levels);
    /// A category of exactly these texts, where an empty one is missing.
    static Column ofTexts(QString name, const QStringList& texts);

    const QString& name() const { return name_; }
    ColumnType type() const { return type_; }
    bool isCategory() const { return type_ == ColumnType::Category; }
    std::size_t size() const { return isCategory() ? codes_.size() : numbers_.size(); }

    /// The values of a number or date column; NaN is missing.
    std::span<const double> numbers() const { return numbers_; }
    std::span<const LevelCode> codes() const { return codes_; }
    /// In no meaningful order, and some may occur in no row.
    const QStringList& levels() const { return levels_; }

    bool isMissing(std::size_t row) const {
        return isCategory() ? codes_[row] == missingCode : std::isnan(numbers_[row]);
    }
    /// The cell as plain text that loses nothing, with dates in ISO 8601. Empty where missing.
    QString text(std::size_t row) const;

    Column select(std::span<const RowIndex> rows) const;

private:
    Column(QString name, ColumnType type) : name_(std::move(name)), type_(type) {}

    QString name_;
    ColumnType type_;
    std::vector<double> numbers_;
    std::vector<LevelCode> codes_;
    QStringList levels_;
};

/// A date column's value in ISO 8601, with the time only where there is one.
QString formatDate(double days);

} // namespace claimlens
