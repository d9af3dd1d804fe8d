#pragma once

#include "engine/core/job_control.h"
#include "engine/table/read/import_report.h"
#include "engine/table/read/source/row_block.h"

#include <memory>
#include <set>

namespace claimlens::reading {

/// Cells whose formulas were saved without their results, and so are blank.
struct UncalculatedCells {
    std::size_t count = 0;
    LineNumber firstRow = 0;
};

/// What a file says of its own table, beyond the cells. Columns are counted from 0.
struct Declarations {
    std::optional<LineNumber> headerLine;
    std::set<std::size_t> categories;
    std::map<std::size_t, UncalculatedCells> uncalculated;
};

/// The rows of a text file or a sheet, before anything is known of headers or types.
class RowSource {
public:
    using InOrderStep = std::function<void()>;
    /// Runs on many blocks at once and must change nothing, since its result may be thrown away. The steps
    /// that it returns run one at a time in the file's order, while their blocks still exist.
    using BlockWork = std::function<InOrderStep(const RowBlock&)>;

    virtual ~RowSource() = default;

    /// The first rows, to work out the layout from.
    virtual const RowBlock& head() const = 0;
    virtual std::size_t estimatedRows() const = 0;
    virtual const Declarations& declarations() const = 0;
    /// A sheet's number of columns. Its rows stop at their last filled cells, and none is too short or too
    /// long.
    virtual std::optional<std::size_t> gridWidth() const { return std::nullopt; }
    /// Goes through every row, from the first. It may be called again.
    virtual void scan(const BlockWork& work, const JobControl& job) = 0;
    /// The encoding and separator or the sheets, with any findings about them. Complete after a scan.
    virtual ImportReport format() const = 0;
};

/// Small enough that a block's text and cells stay in a core's own cache.
inline constexpr std::size_t usualBlockBytes = 256 << 10;

/// Tells the kind of file by its content, and refuses those that hold no table that we read.
std::unique_ptr<RowSource> openRows(const QString& path, const ImportOptions& options, const JobControl& job,
                                    std::size_t blockBytes = usualBlockBytes);

} // namespace claimlens::reading
