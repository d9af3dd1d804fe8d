#pragma once

#include "app/jobs/job_slot.h"
#include "widgets/tables/table_menu.h"

namespace claimlens {

class OpenStudy;

/// Asks where a table should go and writes it there, never over a project or the study's own files.
class TableExports : public TableOutlet {
public:
    TableExports(OpenStudy& study, QWidget* window);

    void exportTable(const TextTable& table, const QString& suffix, QWidget* from) override;

private:
    const OpenStudy& study_;
    JobSlot writing_;
};

} // namespace claimlens
