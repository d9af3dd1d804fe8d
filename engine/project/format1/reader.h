#pragma once

#include "engine/core/archive.h"

#include <cstring>

namespace claimlens::format1 {

/// Format 1's values: little-endian numbers, a text as UTF-8 after its length, a list after its count, both
/// in 8 bytes, and an optional value after a byte that says whether it is there. A copy keeps its own place.
class Reader {
public:
    explicit Reader(QByteArrayView bytes) : rest_(bytes) {}

    bool atEnd() const { return rest_.isEmpty(); }

    QByteArrayView bytes(std::size_t size) {
        ArchiveReader::require(std::cmp_less_equal(size, rest_.size()));
        const QByteArrayView taken = rest_.first(static_cast<qsizetype>(size));
        rest_ = rest_.sliced(taken.size());
        return taken;
    }

    template <class Value>
    Value number() {
        Value value{};
        std::memcpy(&value, bytes(sizeof value).data(), sizeof value);
        return value;
    }

    bool flag() { return number<std::uint8_t>() != 0; }

    /// The length of a list whose items take at least `bytesEach`.
    std::size_t count(std::size_t bytesEach = 1) {
        const auto size = number<std::uint64_t>();
        ArchiveReader::require(size <= static_cast<std::size_t>(rest_.size()) / bytesEach);
        return size;
    }

    QByteArrayView array(std::size_t bytesEach) { return bytes(count(bytesEach) * bytesEach); }

    template <class Value>
    std::vector<Value> numbers() {
        const QByteArrayView packed = array(sizeof(Value));
        std::vector<Value> values(packed.size() / sizeof(Value));
        std::copy(packed.begin(), packed.end(), reinterpret_cast<char*>(values.data()));
        return values;
    }

    QString text() { return QString::fromUtf8(array(1)); }

    QStringList texts() {
        QStringList all;
        for (std::size_t left = count(sizeof(std::uint64_t)); left > 0; --left)
            all << text();
        return all;
    }

private:
    QByteArrayView rest_;
};

} // namespace claimlens::format1
