#pragma once

#include "engine/pipeline/receipt.h"

namespace claimlens {

struct ScoringRequest {
    QString input{};
    QString output{};
    /// They come before the study's conventions, which come before what the file only suggests.
    ImportOptions options{};
    /// How many of this file's claims can be reviewed. Without it, each claim is decided on its own.
    std::optional<Capacity> capacity{};
    /// Adds a last column that names each claim's predictors with a level unseen in training.
    bool marksUnseen = false;
    OnChanges onChanges = OnChanges::Refuse;
    /// In place of the joined tables, as StepReplay takes them.
    QStringList joinFiles{};
    /// For every claim that is written. By default a workbook has the usual number, and CSV has none.
    std::optional<std::size_t> reasonCount{};
    bool flaggedOnly = false;
    bool keepsShortlist = false;
};

struct FlaggedOfManyClasses {};
QString inWords(const FlaggedOfManyClasses& fact, const Wording& wording);

struct FileHasNoPeriod {
    QString capacity;
};
QString inWords(const FileHasNoPeriod& fact, const Wording& wording);

struct CapacityForManyClasses {};
QString inWords(const CapacityForManyClasses& fact, const Wording& wording);

/// Writes CSV in the file's order, with its own columns first, or a workbook that is ranked by expected
/// saving. Memory does not grow with the file, but for a workbook's ranks or where a step counts earlier
/// claims. The output is replaced all at once or not at all. Throws a DataError caused by RefusedChanges for
/// a file that differs from the study's, unless the request accepts that.
ScoringReceipt scoreFile(const FittedPipeline& pipeline, const ScoringRequest& request,
                         const JobControl& job = {});

} // namespace claimlens
