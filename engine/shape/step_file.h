#pragma once

#include "engine/core/job_control.h"
#include "engine/table/read/import_options.h"

#include <memory>

namespace claimlens {

class Table;
struct ImportResult;

/// A table that a step joins or appends. Copies share it, so undo and runs never read the file again.
struct StepFile {
    /// Absolute.
    QString path{};
    ImportOptions options{};
    /// Of the table's contents. A project holds each table once, under this.
    QString digest{};
    std::shared_ptr<const ImportResult> contents{};

    /// Throws as readTable does. Another sheet of a workbook is that file with `options.sheet`.
    static StepFile read(const QString& path, const ImportOptions& options = {}, const JobControl& job = {});
    static StepFile of(const QString& path, const ImportOptions& options, ImportResult contents);

    const Table& table() const;
    /// The file's name, with any chosen sheet.
    QString name() const;
    /// The chosen sheet, or else the file's name without its ending.
    QString shortName() const;

    bool operator==(const StepFile& other) const {
        return path == other.path && options == other.options && digest == other.digest;
    }
    static void fields(auto& self, auto& archive) {
        archive("path", self.path);
        archive("options", self.options);
        archive("digest", self.digest);
    }
};

} // namespace claimlens
