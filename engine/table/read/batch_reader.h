#pragma once

#include "engine/core/job_control.h"
#include "engine/table/read/columns/column_parser.h"
#include "engine/table/read/import_report.h"
#include "engine/table/table.h"

namespace claimlens {

/// A column as an earlier table had it.
struct RequiredColumn {
    QString name;
    ColumnType type = ColumnType::Number;
    /// A category's levels then. A marker such as NA is a level if it is among them and missing if not,
    /// and a row that one of them labels is no total, so that a row reads the same whatever rows come with
    /// it.
    QStringList levels = {};
};

/// Consecutive rows of data.
struct RowBatch {
    /// The required columns, in their order and under their names. Level codes differ from batch to batch.
    Table table;
    /// Row by row, the UTF-8 of the cells as written, one for each of the reader's `names`. They last only as
    /// long as the call that is given the batch.
    std::vector<std::string_view> cells;
    std::vector<LineNumber> lines;
    /// For each required column, in this batch.
    std::vector<reading::Strays> strays;

    std::span<const std::string_view> cellsOf(std::size_t row) const {
        const std::size_t width = cells.size() / lines.size();
        return std::span(cells).subspan(row * width, width);
    }
};

/// Reads a text file of any length in memory that does not grow with it; a workbook or a packed file is held
/// whole. The layout and conventions are settled for the whole file, just as readTable settles them.
class BatchReader {
public:
    /// Goes through the file once. Throws as readTable does, and for a required column that is absent.
    /// Options for absent columns are ignored, and only a required column can be ambiguous.
    BatchReader(const QString& path, const ImportOptions& options, std::vector<RequiredColumn> required,
                const JobControl& job = {});
    ~BatchReader();

    /// All the file's columns.
    QStringList names() const;
    std::size_t rowCount() const;
    /// Whether a required column has any cell that is neither a number nor a date.
    bool hasWords(std::size_t requiredIndex) const;
    /// How the cells under each of `names` read, as the whole file shows. Empty where it leaves that in
    /// doubt.
    std::vector<std::optional<reading::ColumnPlan>> plans() const;
    /// The format, the columns' conventions, and the findings about rows and names.
    ImportReport report() const;

    /// Goes through it again. `consume` gets the batches in order and one at a time, though not always on the
    /// calling thread. Returns the report with the findings about the required columns added.
    ImportReport read(const std::function<void(const RowBatch&)>& consume, const JobControl& job = {});

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace claimlens
