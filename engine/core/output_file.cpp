#include "engine/core/output_file.h"

#include "engine/core/errors.h"

#include <QSaveFile>

namespace claimlens {

void writeFileAtomically(const QString& path, const std::function<void(QIODevice&)>& write) {
    QSaveFile file(path);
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
