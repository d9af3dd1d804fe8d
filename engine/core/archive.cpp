#include "engine/core/archive.h"

#include "engine/core/errors.h"

#include <QCborArray>
#include <QCborMap>
#include <QtEndian>

// Long arrays stand before the records, which give their places. Inside the CBOR, Qt would copy each of them
// twice more on the way in, and a table of gigabytes would meet its limits.

namespace claimlens {
namespace {

constexpr qsizetype mostBytesInRecord = 1024;
constexpr qsizetype mostTextsInRecord = 1024;
/// Marks a pair of numbers as the start and length of a long array.
constexpr auto placeTag = QCborTag{0x436C41};

using TextLength = quint32_le;
using ArraysLength = quint64_le;

template <class Length>
void appendLength(QByteArray& bytes, qsizetype size) {
    const Length length(size);
    bytes.append(reinterpret_cast<const char*>(&length), sizeof length);
}

} // namespace

void ArchiveWriter::record(const char* name, const std::function<void()>& writeFields) {
    write(name);
    writeRecord(writeFields);
}

void ArchiveWriter::records(const char* name, std::size_t count,
                            const std::function<void(std::size_t)>& writeFields) {
    write(name);
    writeList(count, [&](std::size_t index) { writeRecord([&] { writeFields(index); }); });
}

QByteArray ArchiveWriter::finish() {
    constexpr char mapStart = '\xBF';
    constexpr char mapEnd = '\xFF';
    const qsizetype arraysLength = arrays_.size();
    arrays_.append(mapStart).append(records_).append(mapEnd);
    appendLength<ArraysLength>(arrays_, arraysLength);
    return std::move(arrays_);
}

void ArchiveWriter::writeRecord(const std::function<void()>& writeFields) {
    cbor_.startMap();
    writeFields();
    cbor_.endMap();
}

void ArchiveWriter::writeList(std::size_t count, const std::function<void(std::size_t)>& writeItem) {
    cbor_.startArray(count);
    for (std::size_t index = 0; index < count; ++index)
        writeItem(index);
    cbor_.endArray();
}

void ArchiveWriter::writePlaceFrom(qsizetype start) {
    cbor_.append(placeTag);
    writeList(2, [&](std::size_t index) { write(index == 0 ? start : arrays_.size() - start); });
}

void ArchiveWriter::writeBytes(QByteArrayView bytes) {
    if (bytes.size() <= mostBytesInRecord) {
        cbor_.appendByteString(bytes.data(), bytes.size());
        return;
    }
    const qsizetype start = arrays_.size();
    arrays_.append(bytes);
    writePlaceFrom(start);
}

void ArchiveWriter::write(const QStringList& texts) {
    if (texts.size() <= mostTextsInRecord) {
        writeList(texts.size(), [&](std::size_t index) { write(texts[static_cast<qsizetype>(index)]); });
        return;
    }
    const qsizetype start = arrays_.size();
    for (const QString& text : texts) {
        const QByteArray utf8 = text.toUtf8();
        appendLength<TextLength>(arrays_, utf8.size());
        arrays_.append(utf8);
    }
    writePlaceFrom(start);
}

ArchiveReader::ArchiveReader(QByteArrayView contents) {
    constexpr qsizetype lengthSize = sizeof(ArraysLength);
    require(contents.size() > lengthSize);
    const auto arraysLength = qFromLittleEndian<quint64>(contents.last(lengthSize).data());
    contents.chop(lengthSize);
    require(std::cmp_less(arraysLength, contents.size()));
    arrays_ = contents.first(static_cast<qsizetype>(arraysLength));
    const QByteArrayView records = contents.sliced(arrays_.size());
    QCborParserError outcome;
    value_ = QCborValue::fromCbor(records.data(), records.size(), &outcome);
    require(outcome.error == QCborError::NoError && value_.isMap());
}

void ArchiveReader::require(bool condition) {
    if (!condition)
        throw DataError(DamagedContents{});
}

void ArchiveReader::refuseUnknown(const QString& name) {
    throw DataError(UnknownSavedName{name});
}

ArchiveReader ArchiveReader::field(const char* name) const {
    return {value_[QLatin1String(name)], arrays_};
}

ArchiveReader ArchiveReader::record(const char* name) const {
    ArchiveReader found = field(name);
    require(found.value_.isMap());
    return found;
}

std::vector<ArchiveReader> ArchiveReader::records(const char* name) const {
    return has(name) ? field(name).items() : std::vector<ArchiveReader>();
}

std::vector<ArchiveReader> ArchiveReader::items() const {
    require(value_.isArray());
    const QCborArray list = value_.toArray();
    std::vector<ArchiveReader> readers;
    readers.reserve(list.size());
    for (const auto& item : list)
        readers.push_back({item, arrays_});
    return readers;
}

std::vector<std::pair<ArchiveReader, ArchiveReader>> ArchiveReader::entries() const {
    require(value_.isMap());
    const QCborMap map = value_.toMap();
    std::vector<std::pair<ArchiveReader, ArchiveReader>> readers;
    readers.reserve(map.size());
    for (auto entry = map.begin(); entry != map.end(); ++entry)
        readers.emplace_back(ArchiveReader(entry.key(), arrays_), ArchiveReader(entry.value(), arrays_));
    return readers;
}

void ArchiveReader::readBytes(const std::function<void(QByteArrayView)>& use) const {
    if (value_.isByteArray()) {
        use(value_.toByteArray());
        return;
    }
    require(value_.tag() == placeTag);
    const QCborArray place = value_.taggedValue().toArray();
    require(place.at(0).isInteger() && place.at(1).isInteger());
    const qint64 start = place.at(0).toInteger();
    const qint64 length = place.at(1).toInteger();
    require(start >= 0 && length >= 0 && length <= arrays_.size() - start);
    use(arrays_.sliced(start, length));
}

void ArchiveReader::read(bool& value) const {
    require(value_.isBool());
    value = value_.toBool();
}

void ArchiveReader::read(QString& text) const {
    require(value_.isString());
    text = value_.toString();
}

void ArchiveReader::read(QStringList& texts) const {
    texts.clear();
    if (value_.isArray()) {
        for (const ArchiveReader& item : items())
            texts << item.take<QString>();
        return;
    }
    readBytes([&](QByteArrayView rest) {
        constexpr qsizetype lengthSize = sizeof(TextLength);
        while (!rest.isEmpty()) {
            require(rest.size() >= lengthSize);
            const qsizetype length = qFromLittleEndian<quint32>(rest.data());
            require(length <= rest.size() - lengthSize);
            texts << QString::fromUtf8(rest.sliced(lengthSize, length));
            rest = rest.sliced(lengthSize + length);
        }
    });
}

} // namespace claimlens
