#include "engine/table/read/workbook/workbook_source.h"

#include "engine/core/text.h"
#include "engine/table/read/source/limits.h"
#include "engine/table/read/workbook/sheet.h"
#include "engine/table/table.h"

#include <algorithm>

namespace claimlens::reading {
namespace {

class WorkbookSource : public RowSource {
public:
    WorkbookSource(Sheet sheet, const QString& name, const QStringList& allNames) : sheet_(std::move(sheet)) {
        if (sheet_.blocks.empty())
            throw DataError(
                QString("The sheet %1 is empty. The sheets are %2.").arg(quoted(name), listed(allNames, 20)));
        format_.sheet = name;
        format_.sheets = allNames;
        QStringList others = allNames;
        others.removeOne(name);
        if (!others.isEmpty())
            format_.findings.push_back(
                {ImportNote::Kind::OtherSheets,
                 0,
                 {},
                 QString("Read the sheet %1. The workbook also has %2.").arg(quoted(name), listed(others))});
        if (sheet_.uncalculatedCells > 0)
            format_.findings.push_back(
                {ImportNote::Kind::StrayValues,
                 sheet_.firstUncalculatedRow,
                 {},
                 QString(
                     "%1 with no saved result read as missing, the first in row %2. Open the workbook in a "
                     "spreadsheet and save it again.")
                     .arg(counted(sheet_.uncalculatedCells, "formula"))
                     .arg(sheet_.firstUncalculatedRow)});
    }

    const RowBlock& head() const override { return sheet_.blocks.front(); }
    std::size_t estimatedRows() const override { return sheet_.rowCount; }
    std::optional<std::size_t> gridWidth() const override { return sheet_.width; }
    ImportReport format() const override { return format_; }

    void scan(const BlockWork& work, const JobControl& job) override {
        double done = 0;
        for (const RowBlock& block : sheet_.blocks) {
            work(block)();
            job.advanceTo(++done / static_cast<double>(sheet_.blocks.size()));
        }
    }

private:
    Sheet sheet_;
    ImportReport format_;
};

/// Visible sheets before hidden ones, and those of a fair size before covers and notes; otherwise as in the
/// book.
std::vector<SheetEntry> likeliestFirst(const Package& package, std::vector<SheetEntry> sheets) {
    std::uint64_t largest = 0;
    for (const SheetEntry& sheet : sheets)
        if (!sheet.isHidden)
            largest = std::max(largest, package.unpackedSize(sheet.part));
    std::ranges::stable_sort(sheets, {}, [&](const SheetEntry& sheet) {
        return std::pair(sheet.isHidden, package.unpackedSize(sheet.part) < largest / 3);
    });
    return sheets;
}

} // namespace

std::unique_ptr<RowSource> openWorkbook(QIODevice& file, const QString& sheetName, const JobControl& job) {
    if (static_cast<std::uint64_t>(file.size()) > maxWorkbookBytes)
        throw DataError(QString("The workbook is larger than the limit of %1 bytes. Save the sheet as CSV.")
                            .arg(formatCount(maxWorkbookBytes)));
    file.seek(0);
    const Package package(file.readAll());
    const Workbook workbook = readWorkbook(package, job.part(0, 0.1));
    QStringList names;
    for (const SheetEntry& entry : workbook.sheets)
        names << entry.name;
    const auto read = [&](const SheetEntry& entry) {
        return readSheet(package, workbook, entry.part, job.part(0.1, 1));
    };

    if (!sheetName.isEmpty()) {
        const std::optional<std::size_t> index = findName(names, sheetName);
        if (!index)
            throw DataError(QString("There is no sheet named %1. The sheets are %2.")
                                .arg(quoted(sheetName), listed(names, 20)));
        return std::make_unique<WorkbookSource>(read(workbook.sheets[*index]), names[*index], names);
    }
    Sheet best;
    QString bestName = names.first();
    for (const SheetEntry& entry : likeliestFirst(package, workbook.sheets)) {
        Sheet sheet = read(entry);
        if (sheet.rowCount > 1 && sheet.width > 1)
            return std::make_unique<WorkbookSource>(std::move(sheet), entry.name, names);
        if (sheet.rowCount > best.rowCount)
            std::tie(best, bestName) = std::pair(std::move(sheet), entry.name);
    }
    return std::make_unique<WorkbookSource>(std::move(best), bestName, names);
}

} // namespace claimlens::reading
