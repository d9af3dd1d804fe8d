#pragma once

#include "engine/pipeline/matching/column_change.h"
#include "engine/pipeline/matching/expected_file.h"
#include "engine/table/read/batch_reader.h"

namespace claimlens {

/// How a whole file was read, and how it stands to the study's.
struct FileMatch {
    /// With a note for each column whose spellings were matched.
    ImportReport report{};
    ColumnChanges changes{};

    /// With a warning for each change too.
    ImportReport reportWithChanges() const;
};

/// Reads another file as the study read its own: new claims, or a second file of validation or test rows.
/// Memory does not grow with a text file.
class MatchedReader {
public:
    /// `columns` are the batch's expected ones, with the study's names, types and spellings of levels.
    using Consumer = std::function<void(const RowBatch& batch, const Table& columns)>;

    /// `chosen` are the user's options for this file, which come first. Throws as BatchReader does.
    MatchedReader(const QString& path, ExpectedFile expected, const ImportOptions& chosen,
                  const JobControl& job = {});

    const ExpectedFile& expected() const { return expected_; }
    /// All the file's columns.
    QStringList names() const { return reader_->names(); }
    std::vector<std::optional<reading::ColumnPlan>> plans() const { return reader_->plans(); }
    std::size_t rowCount() const { return reader_->rowCount(); }

    /// May be called again. `consume` gets the batches in order, though not always on the calling thread.
    FileMatch read(const Consumer& consume, const JobControl& job = {});

private:
    ExpectedFile expected_;
    std::unique_ptr<BatchReader> reader_;
};

} // namespace claimlens
