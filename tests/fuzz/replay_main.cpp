#include <QDir>
#include <QFile>

#include <cstdint>
#include <cstdio>

// Stands in for libFuzzer, so that any compiler can run a fuzzer on every file in a folder.

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

int main(int argc, char** argv) {
    const QFileInfoList inputs = argc == 2 ? QDir(argv[1]).entryInfoList(QDir::Files) : QFileInfoList();
    for (const QFileInfo& input : inputs) {
        std::fprintf(stderr, "%s\n", qPrintable(input.fileName()));
        QFile file(input.filePath());
        if (!file.open(QIODevice::ReadOnly))
            return 1;
        const QByteArray bytes = file.readAll();
        LLVMFuzzerTestOneInput(reinterpret_cast<const std::uint8_t*>(bytes.data()),
                               static_cast<std::size_t>(bytes.size()));
    }
    return inputs.isEmpty() ? 1 : 0;
}
