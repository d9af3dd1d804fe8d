#include "engine/shape/step_file.h"

#include "engine/core/parallel.h"
#include "engine/table/read/read_table.h"

#include <QCryptographicHash>
#include <QFileInfo>

namespace claimlens {
namespace {

QString digestOfTable(const Table& table) {
    QByteArrayList digests(static_cast<qsizetype>(table.columnCount()));
    QByteArray* digestOf = digests.data();
    parallelFor(table.columnCount(), [&](std::size_t index) {
        const Column& column = table.column(index);
        QCryptographicHash hash(QCryptographicHash::Md5);
        hash.addData(
            (QStringList{column.name(), typeName(column.type())} + column.levels()).join(QChar()).toUtf8());
        hash.addData(QByteArrayView(std::as_bytes(column.codes())));
        hash.addData(QByteArrayView(std::as_bytes(column.numbers())));
        digestOf[index] = hash.result();
    });
    return QCryptographicHash::hash(digests.join(), QCryptographicHash::Md5).toHex();
}

} // namespace

StepFile StepFile::read(const QString& path, const ImportOptions& options, const JobControl& job) {
    return of(path, options, readTable(path, options, job));
}

StepFile StepFile::of(const QString& path, const ImportOptions& options, ImportResult contents) {
    const QString digest = digestOfTable(contents.table);
    return {QFileInfo(path).absoluteFilePath(), options, digest,
            std::make_shared<const ImportResult>(std::move(contents))};
}

const Table& StepFile::table() const {
    static const Table none;
    return contents ? contents->table : none;
}

QString StepFile::name() const {
    const QString fileName = QFileInfo(path).fileName();
    return options.sheet.isEmpty() ? fileName : QString("%1 (%2)").arg(fileName, options.sheet);
}

QString StepFile::shortName() const {
    return options.sheet.isEmpty() ? QFileInfo(path).baseName() : options.sheet;
}

} // namespace claimlens
