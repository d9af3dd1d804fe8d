#pragma once

#include "engine/core/job_control.h"
#include "engine/table/read/columns/column_parser.h"
#include "engine/table/read/import_report.h"

namespace claimlens::reading {

struct BuiltColumn {
    Column column;
    Strays strays;
    /// The spellings of each level that had several, the commonest first.
    std::vector<QStringList> mergedSpellings{};
    /// It holds identifiers or codes, and some of them would otherwise have been joined.
    bool keepsSpellings = false;
    bool keptSomeApart = false;
    std::vector<MarkerCount> missingCodes{};
};

/// A column of numbers or of dates.
Column columnOfValues(const QString& name, ColumnType type, std::vector<double> values);

/// Joins a column's parts, which must come in order.
class ColumnBuilder {
public:
    ColumnBuilder(ColumnPlan plan, std::size_t expectedRows);

    const ColumnPlan& plan() const { return plan_; }
    /// Readies the memory of the first rows, which would otherwise hold up each part that reaches a new page.
    void fetchRoom(std::size_t rows, const JobControl& job);
    void append(const ColumnPart& part);
    /// Spellings with one `levelKey` become one level, unless they are identifiers.
    BuiltColumn finish(const QString& name, const JobControl& job) &&;

private:
    ColumnPlan plan_;
    Strays strays_;
    std::size_t filledCells_ = 0;
    std::vector<double> numbers_;
    std::vector<LevelCode> codes_;
    TextDictionary spellings_;
};

} // namespace claimlens::reading
