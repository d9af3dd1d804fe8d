#pragma once

#include "engine/core/typed_number.h"
#include "engine/pipeline/matching/column_change.h"
#include "engine/prepare/second_file.h"
#include "engine/shape/step_file.h"
#include "engine/table/read/read_table.h"

namespace claimlens {

/// Where a table came from, and how it was read.
struct SourceFile {
    /// Absolute. Empty for the built-in sample.
    QString path;
    ImportOptions options{};
    ImportReport report{};
    /// Which built-in sample it is, where there is no path.
    QString sample = "claims";

    static void fields(auto& self, auto& archive) {
        archive("path", self.path);
        archive("options", self.options);
        archive("report", self.report);
        archive("sample", self.sample);
    }
};

struct SecondFile {
    SourceFile source;
    SecondFileUse use = SecondFileUse::Validation;
    OnChanges onChanges = OnChanges::Refuse;

    static void fields(auto& self, auto& archive) {
        archive("source", self.source);
        archive("use", self.use);
        archive("onChanges", self.onChanges);
    }
};

struct SecondFileUnreadable {
    Finding why;
};
QString inWords(const SecondFileUnreadable& fact, const Wording& wording);

struct AppendedFileUnreadable {
    QString file;
    Finding why;
};
QString inWords(const AppendedFileUnreadable& fact, const Wording& wording);

/// The claims of a study, as they were read.
struct StudyData {
    /// With a second file, the rows of both, and a last column that tells them apart.
    Table table;
    SourceFile source{};
    std::optional<SecondFile> second{};

    static StudyData read(const QString& path, const ImportOptions& options = {}, const JobControl& job = {});

    /// Replaces any second file that there was. It is read and matched as new claims are. Another unit or
    /// type is refused, as RefusedChanges, unless accepted; other changes become warnings in its report.
    StudyData withSecondFile(const QString& path, SecondFileUse use, const JobControl& job = {},
                             OnChanges onChanges = OnChanges::Refuse) const;
    StudyData withoutSecondFile() const;

    /// A file for an AppendStep, read, matched and refused as a second file is. What `options` set, such as a
    /// sheet, comes before the study's conventions.
    StepFile readToAppend(const QString& path, const ImportOptions& options = {}, const JobControl& job = {},
                          OnChanges onChanges = OnChanges::Refuse) const;

    /// How its user can be expected to type numbers.
    DecimalHabits decimalHabits() const;

    /// The one that its amounts were written in: those of `column` if it has one, or else all that have one.
    /// Empty if there is none, or several.
    QString currency(const QString& column = {}) const;

    /// The file's name without its folder.
    QString name() const;
};

} // namespace claimlens
