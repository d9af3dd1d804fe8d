#pragma once

#include "engine/table/read/import_report.h"

#include <QListWidget>

namespace claimlens {

/// Sentences about a file, one to a row.
class NoteList : public QListWidget {
public:
    explicit NoteList(const QString& name);

    /// Warnings come first.
    void showFindings(std::vector<ImportNote> findings);
};

} // namespace claimlens
