#include "engine/core/output_file.h"
#include "engine/core/text.h"
#include "engine/table/workbook_writer.h"

namespace claimlens {

QString inWords(const CannotWrite& fact, const Wording& wording) {
    return wording.say(fact.cause.endsWith('.') ? "Cannot write %1: %2" : "Cannot write %1: %2.", fact.path,
                       fact.cause);
}

QString inWords(const TooLargeForSheet& fact, const Wording& wording) {
    const auto cause = [&] {
        switch (fact.part) {
        case TooLargeForSheet::Part::RowCount:
            return wording.say("a sheet holds %1 rows below its names, and this table has more",
                               formatCount(mostSheetRows));
        case TooLargeForSheet::Part::ColumnCount:
            return wording.say("a sheet holds %1 columns, and this table has more",
                               formatCount(mostSheetColumns));
        case TooLargeForSheet::Part::Cell:
            break;
        }
        return wording.say("a sheet's cell holds %1 characters, and %2 has more in row %3",
                           formatCount(mostSheetCellLength), quoted(fact.column), formatCount(fact.row));
    };
    return wording.say("Cannot write %1: %2. End the name in .csv instead.", fact.path, cause());
}

QString inWords(const NoRoomForWorkbook& fact, const Wording& wording) {
    return wording.say(
        "Cannot write %1: a workbook is put together in %2, which is full or cannot be written.", fact.path,
        fact.folder);
}

} // namespace claimlens
