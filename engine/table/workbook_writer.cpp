#include "engine/table/workbook_writer.h"

#include "engine/core/errors.h"
#include "engine/core/output_file.h"

#include <xlsxwriter.h>

#include <QRegularExpression>
#include <QStorageInfo>
#include <QTemporaryDir>

#include <algorithm>
#include <cstdio>
#include <memory>

namespace claimlens {
namespace {

/// A sheet reads _x000D_ as a character's code, so a user's text of that form has its underscore coded.
QByteArray sheetText(QByteArrayView utf8) {
    static const QRegularExpression codeStart("_(?=x[0-9A-Fa-f]{4}_)");
    QByteArray text = utf8.toByteArray();
    if (text.contains("_x"))
        text = QString::fromUtf8(text).replace(codeStart, "_x005F_").toUtf8();
    return text.replace('\0', "_x0000_");
}

/// In characters.
constexpr qsizetype widestColumn = 40;

/// Not every spreadsheet fits a row to its wrapped text on opening.
void fitRow(lxw_worksheet* sheet, lxw_row_t row, qsizetype characters, qsizetype perLine) {
    constexpr qsizetype mostLines = 20;
    const qsizetype lines = std::min((characters + perLine - 1) / perLine, mostLines);
    if (lines > 1)
        worksheet_set_row(sheet, row, LXW_DEF_ROW_HEIGHT * static_cast<double>(lines), nullptr);
}

void printAcrossOnePage(lxw_worksheet* sheet) {
    worksheet_set_landscape(sheet);
    worksheet_fit_to_pages(sheet, 1, 0);
}

class SheetWriter : public TableWriter {
public:
    SheetWriter(QString path, const QStringList& names, SheetLooks looks)
        : path_(std::move(path)), names_(names), looks_(std::move(looks)), widths_(names.size()) {
        requireRoom(folder_.isValid());
        QByteArray folder = QFile::encodeName(folder_.path());
        lxw_workbook_options options{};
        options.constant_memory = LXW_TRUE;
        options.tmpdir = folder.data();
        book_.reset(workbook_new_opt(QFile::encodeName(draftPath()).constData(), &options));
        requireRoom(book_ != nullptr);
        sheet_ = workbook_add_worksheet(book_.get(),
                                        looks_.name.isEmpty() ? nullptr : qUtf8Printable(looks_.name));
        requireRoom(sheet_ != nullptr);
        nameFormat_ = workbook_add_format(book_.get());
        format_set_bold(nameFormat_);
        format_set_bottom(nameFormat_, LXW_BORDER_THIN);
        dateFormat_ = formatOf("yyyy-mm-dd");
        timeFormat_ = formatOf("yyyy-mm-dd hh:mm:ss");
        makeColumnFormats();
        worksheet_freeze_panes(sheet_, 1, static_cast<lxw_col_t>(looks_.frozenColumns));
    }

    ~SheetWriter() override {
        // The library closes its files of rows only when it finishes a workbook.
        for (lxw_worksheet* sheet : {sheet_, noteSheet_})
            if (book_ && sheet)
                std::fclose(std::exchange(sheet->optimize_tmpfile, nullptr));
    }

    void addCell(QByteArrayView utf8) override {
        if (!utf8.isEmpty())
            check(worksheet_write_string(sheet_, row_, column_, sheetText(utf8).constData(),
                                         row_ == 0 ? nameFormat_ : formats_.at(column_)));
        moveOn(utf8);
    }

    void addNumber(double value, QByteArrayView written) override {
        // A spreadsheet would show zeros in place of the further digits.
        constexpr double firstOfSixteenDigits = 1e15;
        if (std::abs(value) < firstOfSixteenDigits)
            addFormatted(value, formats_.at(column_), written);
        else
            addCell(written);
    }

    void addDate(double days, QByteArrayView written) override {
        // Spreadsheets count days from 1900, rightly from its March, and up to the year 9999.
        constexpr double serialOf1970 = 25'569;
        constexpr double firstSerial = 61;
        constexpr double endSerial = 2'958'466;
        if (const double serial = days + serialOf1970; serial >= firstSerial && serial < endSerial)
            addFormatted(serial, days == std::floor(days) ? dateFormat_ : timeFormat_, written);
        else
            addCell(written);
    }

    void endRow() override {
        requireSheetHolds(path_, row_);
        requireRoom(std::ferror(sheet_->optimize_tmpfile) == 0);
        fitRow(sheet_, row_, std::exchange(longestWrapped_, 0), widestColumn);
        ++row_;
        column_ = 0;
    }

    void finish(QIODevice& output) {
        fitColumns();
        if (looks_.printedColumns > 0) {
            printAcrossOnePage(sheet_);
            worksheet_repeat_rows(sheet_, 0, 0);
            worksheet_print_area(sheet_, 0, 0, row_ - 1, static_cast<lxw_col_t>(looks_.printedColumns - 1));
        }
        if (looks_.notes)
            addNotes(looks_.notes());
        // The library copies the rows once more before it packs them, and would not notice a full disk.
        constexpr qint64 roomPerByte = 2;
        const qint64 rowBytes = std::ftell(sheet_->optimize_tmpfile);
        requireRoom(std::fflush(sheet_->optimize_tmpfile) == 0 &&
                    QStorageInfo(folder_.path()).bytesAvailable() > roomPerByte * rowBytes);
        constexpr qint64 mostPlainZipBytes = qint64{1} << 31U;
        book_->options.use_zip64 = rowBytes > mostPlainZipBytes ? LXW_TRUE : LXW_FALSE;
        check(workbook_close(book_.release()));

        QFile draft(draftPath());
        constexpr qint64 pieceSize = 1 << 20;
        if (draft.open(QIODevice::ReadOnly))
            while (!draft.atEnd() && draft.error() == QFile::NoError)
                writeOrThrow(output, draft.read(pieceSize));
        if (draft.error() != QFile::NoError)
            throw DataError(CannotWrite{path_, draft.errorString()});
    }

private:
    QString draftPath() const { return folder_.filePath("draft.xlsx"); }

    lxw_format* formatOf(const char* pattern) {
        lxw_format* format = workbook_add_format(book_.get());
        format_set_num_format(format, pattern);
        // Beside wrapped text a row is taller than its other cells.
        if (!looks_.wrapped.empty())
            format_set_align(format, LXW_ALIGN_VERTICAL_TOP);
        return format;
    }

    void makeColumnFormats() {
        formats_.assign(widths_.size(), looks_.wrapped.empty() ? nullptr : formatOf("General"));
        for (const auto& [column, decimals] : looks_.decimals) {
            // Each _W leaves a letter's width, to keep clear of any text in the next column.
            formats_.at(column) =
                formatOf(QByteArray("#,##0.").append(decimals, '0').append("_W_W").constData());
        }
        for (const std::size_t column : looks_.wrapped) {
            formats_.at(column) = formatOf("General");
            format_set_text_wrap(formats_[column]);
        }
    }

    void addNotes(const NoteSheet& notes) {
        constexpr qsizetype firstWidth = 90;
        constexpr double otherWidth = 15;
        constexpr lxw_col_t widenedColumns = 8;
        constexpr qsizetype longestNote = 4'000;
        noteSheet_ = workbook_add_worksheet(book_.get(), qUtf8Printable(notes.name));
        requireRoom(noteSheet_ != nullptr);
        worksheet_set_column(noteSheet_, 0, 0, firstWidth, nullptr);
        worksheet_set_column(noteSheet_, 1, widenedColumns, otherWidth, nullptr);
        printAcrossOnePage(noteSheet_);
        lxw_format* paragraph = formatOf("General");
        format_set_text_wrap(paragraph);
        lxw_row_t row = 0;
        for (const NoteSheet::Line& line : notes.lines) {
            lxw_format* plain = line.cells.size() == 1 ? paragraph : nullptr;
            lxw_col_t column = 0;
            for (const QString& cell : line.cells)
                check(worksheet_write_string(noteSheet_, row, column++,
                                             sheetText(cell.left(longestNote).toUtf8()).constData(),
                                             line.isHeading ? nameFormat_ : plain));
            if (line.cells.size() == 1 && !line.isHeading)
                fitRow(noteSheet_, row, line.cells.first().size(), firstWidth);
            ++row;
        }
    }

    void addFormatted(double value, lxw_format* format, QByteArrayView written) {
        check(worksheet_write_number(sheet_, row_, column_, value, format));
        moveOn(written);
    }

    void moveOn(QByteArrayView written) {
        if (looks_.wrapped.contains(column_))
            longestWrapped_ = std::max(longestWrapped_, written.size());
        qsizetype& width = widths_.at(column_++);
        width = std::max(width, written.size());
    }

    void fitColumns() {
        constexpr qsizetype narrowest = 10;
        constexpr double roomForFilterButton = 3;
        for (std::size_t index = 0; index < widths_.size(); ++index) {
            const auto column = static_cast<lxw_col_t>(index);
            const auto width = static_cast<double>(std::clamp(widths_[index], narrowest, widestColumn));
            worksheet_set_column(sheet_, column, column, width + roomForFilterButton, nullptr);
        }
        if (!widths_.empty())
            worksheet_autofilter(sheet_, 0, 0, row_ - 1, static_cast<lxw_col_t>(widths_.size() - 1));
    }

    void requireRoom(bool hasRoom) const {
        if (!hasRoom)
            throw DataError(NoRoomForWorkbook{path_, QDir::tempPath()});
    }

    void check(lxw_error error) const {
        if (error == LXW_ERROR_MAX_STRING_LENGTH_EXCEEDED)
            throw DataError(TooLargeForSheet{path_, TooLargeForSheet::Part::Cell, std::size_t{row_} + 1,
                                             names_[column_]});
        if (error == LXW_ERROR_WORKSHEET_INDEX_OUT_OF_RANGE)
            requireSheetHolds(path_, row_);
        if (error != LXW_NO_ERROR)
            throw DataError(CannotWrite{path_, lxw_strerror(error)});
    }

    QString path_;
    QStringList names_;
    SheetLooks looks_;
    std::vector<qsizetype> widths_;
    std::vector<lxw_format*> formats_;
    QTemporaryDir folder_;
    std::unique_ptr<lxw_workbook, decltype(&lxw_workbook_free)> book_{nullptr, lxw_workbook_free};
    lxw_worksheet* sheet_ = nullptr;
    lxw_worksheet* noteSheet_ = nullptr;
    lxw_format* nameFormat_ = nullptr;
    lxw_format* dateFormat_ = nullptr;
    lxw_format* timeFormat_ = nullptr;
    /// In this row.
    qsizetype longestWrapped_ = 0;
    lxw_row_t row_ = 0;
    lxw_col_t column_ = 0;
};

} // namespace

void requireSheetHolds(const QString& path, std::size_t rowCount) {
    if (rowCount > mostSheetRows && namesWorkbook(path))
        throw DataError(TooLargeForSheet{path, TooLargeForSheet::Part::RowCount});
}

void writeWorkbook(const QString& path, const TableLayout& layout,
                   const std::function<void(TableWriter&)>& writeRows, const SheetLooks& looks) {
    requireSheetHolds(path, layout.rowCount.value_or(0));
    if (std::cmp_greater(layout.names.size(), mostSheetColumns))
        throw DataError(TooLargeForSheet{path, TooLargeForSheet::Part::ColumnCount});
    writeFileAtomically(path, [&](QIODevice& output) {
        SheetWriter writer(path, layout.names, looks);
        writer.writeRow(layout.names);
        writeRows(writer);
        writer.finish(output);
    });
}

} // namespace claimlens
