#include "engine/core/output_file.h"

#include "engine/core/errors.h"

#include <QSaveFile>

namespace claimlens {
namespace {

/// On a full disk a large write stops part of the way, and QSaveFile takes that for success. Asking for the
/// rest brings out the error.
class WholeSaveFile : public QSaveFile {
public:
    using QSaveFile::QSaveFile;

protected:
    qint64 writeData(const char* bytes, qint64 size) override {
        for (qint64 done = 0; done < size;) {
            const qint64 written = QSaveFile::writeData(bytes + done, size - done);
            if (written <= 0) {
                if (written == 0)
                    cancelWriting();
                return -1;
            }
            done += written;
        }
        return size;
    }
};

} // namespace

void writeFileAtomically(const QString& path, const std::function<void(QIODevice&)>& write) {
    WholeSaveFile file(path);
    if (file.open(QIODevice::WriteOnly)) {
        write(file);
        // Qt 6.4's commit() overlooks a failure in its own last flush.
        if (file.flush() && file.commit())
            return;
    }
    throw DataError(QString("Cannot write %1: %2.").arg(path, file.errorString()));
}

void writeFileAtomically(const QString& path, const QByteArray& contents) {
    writeFileAtomically(path, [&](QIODevice& file) { file.write(contents); });
}

} // namespace claimlens
