#include "engine/table/read/workbook/package.h"

#include "engine/table/read/faults.h"
#include "engine/table/read/source/limits.h"

#include <QIODevice>

#include <zip.h>

namespace claimlens::reading {
namespace {

/// A part, unpacked as it is read. It ends early if the job is cancelled.
class PartDevice : public QIODevice {
public:
    PartDevice(zip_file_t* file, std::uint64_t size, std::stop_token stop)
        : file_(file, zip_fclose), size_(size), stop_(std::move(stop)) {
        QIODevice::open(ReadOnly);
    }

    bool isSequential() const override { return true; }
    bool hasFailed() const { return hasFailed_; }
    double fractionRead() const { return static_cast<double>(read_) / static_cast<double>(size_ + 1); }

protected:
    qint64 readData(char* data, qint64 size) override {
        if (stop_.stop_requested() || hasFailed_)
            return -1;
        const zip_int64_t count = zip_fread(file_.get(), data, static_cast<zip_uint64_t>(size));
        read_ += std::max<zip_int64_t>(count, 0);
        // The stated size was checked against the limit, so more than that is not unpacked.
        hasFailed_ = count < 0 || read_ > size_;
        return hasFailed_ ? -1 : count;
    }
    qint64 writeData(const char*, qint64) override { return -1; }

private:
    std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file_;
    std::uint64_t size_;
    std::stop_token stop_;
    std::uint64_t read_ = 0;
    bool hasFailed_ = false;
};

} // namespace

Package::Package(QByteArray bytes, const QString& name)
    : bytes_(std::move(bytes)), archive_(nullptr, zip_discard) {
    zip_source_t* source = zip_source_buffer_create(bytes_.constData(), bytes_.size(), 0, nullptr);
    archive_.reset(zip_open_from_source(source, ZIP_RDONLY, nullptr));
    if (!archive_) {
        zip_source_free(source);
        throw DataError(FileFault{FileFault::Kind::CannotUnpack, name});
    }
}

QStringList Package::parts() const {
    QStringList names;
    for (zip_int64_t index = 0; index < zip_get_num_entries(archive_.get(), 0); ++index)
        names << QString::fromUtf8(zip_get_name(archive_.get(), index, 0));
    return names;
}

std::optional<QByteArray> Package::unpack(const QString& part, const JobControl& job) const {
    constexpr qint64 stepBytes = 1 << 20;
    zip_file_t* file = zip_fopen(archive_.get(), part.toUtf8(), 0);
    if (file == nullptr)
        return std::nullopt;
    PartDevice device(file, unpackedSize(part), job.stop);
    QByteArray bytes;
    for (QByteArray step = device.read(stepBytes); !step.isEmpty(); step = device.read(stepBytes)) {
        bytes += step;
        job.advanceTo(device.fractionRead());
    }
    job.throwIfCancelled();
    return device.hasFailed() ? std::nullopt : std::optional(std::move(bytes));
}

bool Package::has(const QString& part) const {
    return zip_name_locate(archive_.get(), part.toUtf8(), ZIP_FL_NOCASE) >= 0;
}

std::uint64_t Package::unpackedSize(const QString& part) const {
    zip_stat_t status;
    return zip_stat(archive_.get(), part.toUtf8(), ZIP_FL_NOCASE, &status) == 0 ? status.size : 0;
}

void Package::readPart(const QString& part, const JobControl& job, const XmlEvents& events) const {
    const std::uint64_t size = unpackedSize(part);
    if (size > maxWorkbookBytes)
        throw DataError(ReadingFault::WorkbookTooLarge);
    zip_file_t* file = zip_fopen(archive_.get(), part.toUtf8(), ZIP_FL_NOCASE);
    if (file == nullptr)
        throw DataError(DamagedWorkbookPart{DamagedWorkbookPart::Kind::Missing, part});
    PartDevice device(file, size, job.stop);
    const bool isXml = readXml(device, events, [&] { job.advanceTo(device.fractionRead()); });
    job.throwIfCancelled();
    if (device.hasFailed())
        throw DataError(DamagedWorkbookPart{DamagedWorkbookPart::Kind::CannotUnpack, part});
    if (!isXml)
        throw DataError(DamagedWorkbookPart{DamagedWorkbookPart::Kind::NotXml, part});
}

} // namespace claimlens::reading
