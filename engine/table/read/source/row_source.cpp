#include "engine/table/read/source/row_source.h"

#include "engine/core/text.h"
#include "engine/table/read/text/text_source.h"
#include "engine/table/read/workbook/workbook_source.h"

#include <QBuffer>
#include <QFile>
#include <QFileInfo>

namespace claimlens::reading {
namespace {

void refuseOtherFormats(const QByteArray& start, const QString& name) {
    const char* const saveAgain = "Open it in a spreadsheet and save it as .xlsx or CSV.";
    const char* const exportAgain = "Export the table as CSV or .xlsx.";
    const struct {
        QByteArray signature;
        const char* kind;
        const char* remedy;
    } formats[] = {
        {"\xD0\xCF\x11\xE0", "an old binary .xls workbook, or one with a password",
         "Open it in a spreadsheet and save it as .xlsx, with no password, or as CSV."},
        {"\x1F\x8B", "compressed with gzip", "Unpack it first."},
        {"%PDF-", "a PDF document", exportAgain},
        {"PAR1\x15", "a Parquet file", exportAgain},
        {"[{", "JSON", exportAgain},
        {"{\"", "JSON", exportAgain},
        {"<?xml", "XML", saveAgain},
        {"<!doctype", "a web page", saveAgain},
        {"<html", "a web page", saveAgain},
        {"<table", "a web page", saveAgain},
    };
    const QByteArray squeezed = start.simplified().replace(' ', "").replace("\xEF\xBB\xBF", "").toLower();
    for (const auto& format : formats)
        if (squeezed.startsWith(format.signature.toLower()))
            throw DataError(QString("%1 is %2. %3").arg(quoted(name), format.kind, format.remedy));
}

std::unique_ptr<QIODevice> openSeekable(const QString& path) {
    if (QFileInfo(path).isDir())
        throw DataError(QString("%1 is a folder, not a file.").arg(quoted(path)));
    auto file = std::make_unique<QFile>(path);
    if (!file->open(QIODevice::ReadOnly | QIODevice::Unbuffered))
        throw DataError(QString("Cannot open \"%1\": %2.").arg(path, file->errorString()));
    if (!file->isSequential())
        return file;
    // A pipe can be read only once.
    auto copy = std::make_unique<QBuffer>();
    copy->setData(file->readAll());
    copy->open(QIODevice::ReadOnly);
    return copy;
}

} // namespace

std::unique_ptr<RowSource> openRows(const QString& path, const ImportOptions& options, const JobControl& job,
                                    std::size_t blockBytes) {
    std::unique_ptr<QIODevice> file = openSeekable(path);
    const QString name = QFileInfo(path).fileName();
    const QByteArray start = file->read(64);
    if (start.isEmpty())
        throw DataError(QString("%1 is empty.").arg(quoted(name)));
    if (start.startsWith("PK\x03\x04"))
        return openWorkbook(*file, options.sheet, job);
    refuseOtherFormats(start, name);
    if (!options.sheet.isEmpty())
        throw DataError(
            QString("%1 is a text file, so it has no sheet %2.").arg(quoted(name), quoted(options.sheet)));
    return openText(std::move(file), options, blockBytes);
}

} // namespace claimlens::reading
