#include "engine/core/output_file.h"

#include "engine/core/errors.h"

#include <QFileInfo>
#include <QSaveFile>

#include <atomic>
#include <csignal>

namespace claimlens {
namespace {

/// A buffer before an unbuffered file. Qt's own takes a write that stops part of the way for success, or
/// forgets why it failed. Asking for the rest brings out the cause, and the first cause is kept.
class CheckedOutput : public QIODevice {
public:
    CheckedOutput(QFileDevice& file, const QString& path) : file_(file) {
        setObjectName(path);
        QIODevice::open(WriteOnly | Unbuffered);
    }

    bool isSequential() const override { return true; }

    bool flush() {
        const bool isWritten = pass(pending_);
        pending_.resize(0);
        return isWritten;
    }

protected:
    qint64 readData(char* /*bytes*/, qint64 /*size*/) override { return -1; }

    qint64 writeData(const char* bytes, qint64 size) override {
        constexpr qint64 bufferSize = 1 << 16;
        if (pending_.size() + size > bufferSize)
            return flush() && pass({bytes, size}) ? size : -1;
        pending_.append(bytes, size);
        return hasFailed_ ? -1 : size;
    }

private:
    bool pass(QByteArrayView bytes) {
        while (!hasFailed_ && !bytes.isEmpty()) {
            const qint64 written = file_.write(bytes.data(), bytes.size());
            hasFailed_ = written <= 0;
            if (hasFailed_)
                setErrorString(file_.errorString());
            else
                bytes = bytes.sliced(written);
        }
        return !hasFailed_;
    }

    QFileDevice& file_;
    QByteArray pending_;
    bool hasFailed_ = false;
};

void writeInto(QFileDevice& file, const QString& path, const std::function<void(QIODevice&)>& write) {
    if (!file.open(QIODevice::WriteOnly | QIODevice::Unbuffered))
        throw DataError(CannotWrite{path, file.errorString()});
    CheckedOutput output(file, path);
    write(output);
    if (!output.flush())
        throw DataError(CannotWrite{path, output.errorString()});
}

std::atomic<bool> metClosedPipe = false;

} // namespace

void writeFileAtomically(const QString& path, const std::function<void(QIODevice&)>& write) {
    if (const QFileInfo target(path); target.exists() && !target.isFile() && !target.isDir()) {
        QFile stream(path);
        writeInto(stream, path, write);
        return;
    }
    QSaveFile file(path);
    writeInto(file, path, write);
    if (!file.commit())
        throw DataError(CannotWrite{path, file.errorString()});
}

void writeFileAtomically(const QString& path, const QByteArray& contents) {
    writeFileAtomically(path, [&](QIODevice& file) { file.write(contents); });
}

void writeOrThrow(QIODevice& device, QByteArrayView bytes) {
    if (device.write(bytes.data(), bytes.size()) != bytes.size())
        throw DataError(CannotWrite{device.objectName(), device.errorString()});
}

void outliveClosedPipes() {
#ifdef SIGPIPE
    std::signal(SIGPIPE, [](int) { metClosedPipe = true; });
#endif
}

bool hasMetClosedPipe() {
    return metClosedPipe;
}

} // namespace claimlens
