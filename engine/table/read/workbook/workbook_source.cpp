#include "engine/table/read/workbook/workbook_source.h"

#include "engine/table/read/faults.h"
#include "engine/table/read/workbook/old_workbook.h"
#include "engine/table/read/workbook/sheet.h"
#include "engine/table/table.h"

#include <algorithm>

namespace claimlens::reading {
namespace {

class WorkbookSource : public RowSource {
public:
    WorkbookSource(Sheet sheet, const QString& name, const QStringList& allNames) : sheet_(std::move(sheet)) {
        if (sheet_.blocks.empty())
            throw DataError(UnusableSheet{UnusableSheet::Kind::Empty, name, allNames});
        format_.sheet = name;
        format_.sheets = allNames;
        declarations_.uncalculated = sheet_.uncalculated;
    }

    const RowBlock& head() const override { return sheet_.blocks.front(); }
    std::size_t estimatedRows() const override { return sheet_.rowCount; }
    std::optional<std::size_t> gridWidth() const override { return sheet_.width; }
    const Declarations& declarations() const override { return declarations_; }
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
    Declarations declarations_;
};

/// Visible sheets before hidden ones, and those of a fair size before covers and notes; otherwise as in the
/// book.
std::vector<std::size_t> likeliestFirst(const std::vector<SheetEntry>& sheets) {
    std::uint64_t largest = 0;
    std::vector<std::size_t> order;
    for (const SheetEntry& sheet : sheets) {
        order.push_back(order.size());
        if (!sheet.isHidden)
            largest = std::max(largest, sheet.bytes);
    }
    std::ranges::stable_sort(order, {}, [&](std::size_t index) {
        return std::pair(sheets[index].isHidden, sheets[index].bytes < largest / 3);
    });
    return order;
}

std::unique_ptr<RowSource> openSheet(const std::vector<SheetEntry>& sheets, const QString& sheetName,
                                     const std::function<Sheet(std::size_t)>& read) {
    if (sheets.empty())
        throw DataError(ReadingFault::NoSheets);
    QStringList names;
    for (const SheetEntry& entry : sheets)
        names << entry.name;
    if (!sheetName.isEmpty()) {
        const std::optional<std::size_t> index = findName(names, sheetName);
        if (!index)
            throw DataError(UnusableSheet{UnusableSheet::Kind::Unknown, sheetName, names});
        return std::make_unique<WorkbookSource>(read(*index), sheets[*index].name, names);
    }
    Sheet best;
    QString bestName = names.first();
    for (const std::size_t index : likeliestFirst(sheets)) {
        Sheet sheet = read(index);
        if (sheet.rowCount > 1 && sheet.width > 1)
            return std::make_unique<WorkbookSource>(std::move(sheet), sheets[index].name, names);
        if (sheet.rowCount > best.rowCount)
            std::tie(best, bestName) = std::pair(std::move(sheet), sheets[index].name);
    }
    return std::make_unique<WorkbookSource>(std::move(best), bestName, names);
}

} // namespace

std::unique_ptr<RowSource> openWorkbook(const Package& package, const QString& sheetName,
                                        const JobControl& job) {
    const Workbook workbook = readWorkbook(package, job.part(0, 0.1));
    return openSheet(workbook.sheets, sheetName, [&](std::size_t index) {
        return readSheet(package, workbook, workbook.sheets[index].part, job.part(0.1, 1));
    });
}

std::unique_ptr<RowSource> openOldWorkbook(const QByteArray& bytes, const QString& sheetName,
                                           const JobControl& job) {
    const OldWorkbook workbook(bytes);
    return openSheet(workbook.sheets(), sheetName,
                     [&](std::size_t index) { return workbook.read(index, job); });
}

} // namespace claimlens::reading
