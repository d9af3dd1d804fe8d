#include "engine/table/read/source/row_source.h"

#include "engine/table/read/faults.h"
#include "engine/table/read/source/limits.h"
#include "engine/table/read/source/unpack.h"
#include "engine/table/read/text/text_source.h"
#include "engine/table/read/workbook/workbook_source.h"

#include <QBuffer>
#include <QFile>
#include <QFileInfo>

namespace claimlens::reading {
namespace {

void refuseOtherFormats(const QByteArray& start, const QString& name) {
    using Kind = FileFault::Kind;
    const std::pair<QByteArray, Kind> formats[] = {
        {"%PDF-", Kind::Pdf},
        {"PAR1\x15", Kind::Parquet},
        {"[{", Kind::Json},
        {"{\"", Kind::Json},
        {"<?xml", Kind::Xml},
        {"<!doctype", Kind::WebPage},
        {"<html", Kind::WebPage},
        {"<table", Kind::WebPage},
        {"BZh91AY", Kind::OtherPacking},
        {"\3757zXZ", Kind::OtherPacking},
        {"7z\xBC\xAF", Kind::OtherPacking},
        {"\x28\xB5\x2F\xFD", Kind::OtherPacking},
        {"Rar!\x1A", Kind::OtherPacking},
    };
    const QByteArray squeezed = start.simplified().replace(' ', "").replace("\xEF\xBB\xBF", "").toLower();
    for (const auto& [signature, kind] : formats)
        if (squeezed.startsWith(signature.toLower()))
            throw DataError(FileFault{kind, name});
    constexpr qsizetype tarSignatureAt = 257;
    if (start.contains('\0') && start.mid(tarSignatureAt).startsWith("ustar"))
        throw DataError(FileFault{Kind::OtherPacking, name});
}

std::unique_ptr<QIODevice> openInMemory(const QByteArray& bytes) {
    auto buffer = std::make_unique<QBuffer>();
    buffer->setData(bytes);
    buffer->open(QIODevice::ReadOnly);
    return buffer;
}

std::unique_ptr<QIODevice> openSeekable(const QString& path) {
    if (QFileInfo(path).isDir())
        throw DataError(FileFault{FileFault::Kind::Folder, path});
    auto file = std::make_unique<QFile>(path);
    if (!file->open(QIODevice::ReadOnly | QIODevice::Unbuffered))
        throw DataError(FileFault{FileFault::Kind::CannotOpen, path, {file->errorString()}});
    // A pipe can be read only once.
    if (file->isSequential())
        return openInMemory(file->readAll());
    return file;
}

QByteArray wholeWorkbook(QIODevice& file) {
    if (static_cast<std::uint64_t>(file.size()) > maxWorkbookBytes)
        throw DataError(ReadingFault::WorkbookTooLarge);
    file.seek(0);
    return file.readAll();
}

struct RowOpener {
    QString name;
    const ImportOptions& options;
    std::size_t blockBytes = 0;
    bool isUnpacked = false;

    std::unique_ptr<RowSource> open(std::unique_ptr<QIODevice> file, const JobControl& job) {
        constexpr qint64 signatureBytes = 512;
        const QByteArray start = file->read(signatureBytes);
        if (start.isEmpty())
            throw DataError(FileFault{FileFault::Kind::Empty, name});
        if (start.startsWith("\x1F\x8B"))
            return openPacked([&](const JobControl& part) { return unpackGzip(*file, name, part); }, job);
        if (start.startsWith("\xD0\xCF\x11\xE0"))
            return openOldWorkbook(wholeWorkbook(*file), options.sheet, job);
        if (start.startsWith("PK\x03\x04") || start.startsWith("PK\x05\x06")) {
            const Package package(wholeWorkbook(*file), name);
            if (package.has("_rels/.rels") || package.has("content.xml"))
                return openWorkbook(package, options.sheet, job);
            return openPacked([&](const JobControl& part) { return unpackOnlyTable(package, name, part); },
                              job);
        }
        refuseOtherFormats(start, name);
        if (!options.sheet.isEmpty())
            throw DataError(FileFault{FileFault::Kind::HasNoSheets, name, {options.sheet}});
        return openText(std::move(file), options, blockBytes);
    }

    std::unique_ptr<RowSource> openPacked(const std::function<QByteArray(const JobControl&)>& unpack,
                                          const JobControl& job) {
        if (std::exchange(isUnpacked, true))
            throw DataError(FileFault{FileFault::Kind::PackedTwice, name});
        return open(openInMemory(unpack(job.part(0, 0.5))), job.part(0.5, 1));
    }
};

} // namespace

std::unique_ptr<RowSource> openRows(const QString& path, const ImportOptions& options, const JobControl& job,
                                    std::size_t blockBytes) {
    return RowOpener{QFileInfo(path).fileName(), options, blockBytes}.open(openSeekable(path), job);
}

} // namespace claimlens::reading
