#include "app/cli/standard_streams.h"

#include "engine/core/errors.h"
#include "engine/core/output_file.h"

#include <QFile>

namespace claimlens {
namespace {

DataError readingFailure(const QFile& file) {
    return DataError("Reading failed: " + file.errorString() + '.');
}

void copyToEnd(QFile& from, QIODevice& to) {
    constexpr qint64 blockBytes = 1 << 20;
    for (QByteArray block = from.read(blockBytes); !block.isEmpty(); block = from.read(blockBytes))
        writeOrThrow(to, block);
    if (from.error() != QFile::NoError)
        throw readingFailure(from);
}

} // namespace

QString StandardStreams::pathNamed(const QString& name) {
    if (!folder_)
        folder_.emplace();
    if (!folder_->isValid())
        throw DataError(CannotWrite{QDir::tempPath(), folder_->errorString()});
    return folder_->filePath(name);
}

QString StandardStreams::pathToRead(const QString& argument) {
    if (argument != "-")
        return argument;
    QFile input;
    if (!input.open(stdin, QIODevice::ReadOnly))
        throw readingFailure(input);
    QString path = pathNamed("standard input");
    writeFileAtomically(path, [&](QIODevice& copy) { copyToEnd(input, copy); });
    return path;
}

QString StandardStreams::pathToWrite(const QString& argument) {
    if (argument == "-")
        output_ = pathNamed("standard output.csv");
    return argument == "-" ? output_ : argument;
}

void StandardStreams::finish(const Console& console) const {
    QFile written(output_);
    if (!writesToOutput() || !written.open(QIODevice::ReadOnly))
        return;
    if (QIODevice* device = console.out.device())
        copyToEnd(written, *device);
    else
        console.out << written.readAll();
}

} // namespace claimlens
