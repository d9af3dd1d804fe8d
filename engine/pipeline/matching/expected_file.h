#pragma once

#include "engine/core/job_control.h"
#include "engine/table/read/import_report.h"
#include "engine/table/table.h"

namespace claimlens {

/// Where a column's numbers lay. A number's size is its absolute value, and zeros have none.
struct UsualNumbers {
    static constexpr double rareShare = 0.02;

    double least = 0;
    double most = 0;
    double medianSize = 0;
    /// Sizes beyond these are both rare and many times smaller or larger than the median.
    double tinySize = 0;
    double hugeSize = 0;
    /// It held 0 and 1 and nothing else, so yes and no can stand for them.
    bool isFlag = false;

    static void fields(auto& self, auto& archive) {
        archive("least", self.least);
        archive("most", self.most);
        archive("medianSize", self.medianSize);
        archive("tinySize", self.tinySize);
        archive("hugeSize", self.hugeSize);
        archive("isFlag", self.isFlag);
    }
};

/// One column as a study had it: what another file's column is matched to, and held against.
struct ExpectedColumn {
    /// What it takes for the column to do its work.
    enum class Need : std::uint8_t {
        Nothing,       ///< No decision turns on it.
        Likeness,      ///< Values like the study's. A few gaps can be filled.
        EveryValue,    ///< That, with no gaps.
        Probabilities, ///< That, from 0 to 1.
    };

    QString name;
    ColumnType type = ColumnType::Number;
    Need need = Need::Likeness;
    /// Empty where nearly every row has its own, as identifiers do, which are then left as written.
    QStringList levels{};

    /// The rows that the rest describes.
    std::size_t rowCount = 0;
    std::size_t gapCount = 0;
    /// Rows whose level hardly any other row has. Another file can be expected to have as many new levels.
    std::size_t rareCount = 0;
    /// Those levels. Never saved.
    QStringList rareLevels{};
    /// The levels that no file of any length should lack.
    QStringList commonLevels{};
    /// Empty unless it had two different numbers.
    std::optional<UsualNumbers> numbers{};

    static ExpectedColumn of(const Column& column, std::span<const RowIndex> rows);

    bool isFlag() const { return numbers && numbers->isFlag; }

    static void fields(auto& self, auto& archive) {
        archive("name", self.name);
        archive("type", self.type);
        archive("levels", self.levels);
        archive("rowCount", self.rowCount);
        archive("gapCount", self.gapCount);
        archive("rareCount", self.rareCount);
        archive("commonLevels", self.commonLevels);
        archive("numbers", self.numbers);
    }
};

/// How a study's file was read and what it held, without any of its rows.
struct ExpectedFile {
    /// What another file may not show for itself, with the conventions of each column.
    ImportOptions options{};
    std::vector<ExpectedColumn> columns{};

    /// Of the columns `names`, as they are in `rows`. `options` and `report` are those of `table`'s reading.
    static ExpectedFile of(const Table& table, const ImportOptions& options, const ImportReport& report,
                           const QStringList& names, std::span<const RowIndex> rows,
                           const JobControl& job = {});

    /// Free text has no levels to match or to miss. It is left as written.
    void takeAsText(const QStringList& names);

    ColumnConventions conventionsOf(const QString& column) const;

    static void fields(auto& self, auto& archive) {
        archive("options", self.options);
        archive("columns", self.columns);
    }
};

} // namespace claimlens
