#include "app/figures/table_exports.h"

#include "app/figures/figure_editor.h"
#include "app/pages/common/file_prompts.h"
#include "app/study/open_study.h"
#include "app/study/output_paths.h"

namespace claimlens {

TableExports::TableExports(OpenStudy& study, QWidget* window)
    : TableOutlet(window), study_(study), writing_(study.jobs()) {
    connect(&writing_, &JobSlot::failed, this, &TableOutlet::failed);
}

void TableExports::exportTable(const TextTable& table, const QString& suffix, QWidget* from) {
    const auto write = [this, table](const QString& path) {
        writing_.start(
            "Writing the table",
            [table, path, data = study_.data(), joined = stepPathsOf(study_.study())](const Job& job) {
                checkResultPath(path, data, joined);
                writeTextTable(path, table, job);
            },
            [this, path] { Q_EMIT noted("Wrote " + path); });
    };
    askForFileToSave(from->window(), "Export the table",
                     QString("Table (*.%1);;Any kind of table (*.csv *.xlsx *.tex *.md)").arg(suffix),
                     fileNameFor(table.title.isEmpty() ? from->accessibleName() : table.title) + '.' + suffix,
                     write);
}

} // namespace claimlens
