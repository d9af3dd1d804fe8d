#pragma once

#include <QByteArray>
#include <QString>
#include <QStringList>

#include <array>
#include <bit>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <tuple>
#include <type_traits>
#include <vector>

// The binary encoding of saved values. A struct takes part by listing its members, in file order:
//
//     static auto fields(auto& self) { return std::tie(self.first, self.second); }
//
// Changing such a list changes the project file format. The reader checks sizes, never meaning: whoever loads
// a value checks its indexes and enums with `require` before using them.

namespace claimlens {

static_assert(std::endian::native == std::endian::little, "Saved numbers are little-endian");

template <class Value>
concept PlainValue = (std::is_arithmetic_v<Value> || std::is_enum_v<Value>)&&!std::is_same_v<Value, bool>;

template <class Value>
concept ListsFields = requires(Value& value) {
    Value::fields(value);
};

class ArchiveWriter {
public:
    template <class... Values>
    void operator()(const Values&... values) {
        (write(values), ...);
    }

    const QByteArray& bytes() const { return bytes_; }

private:
    void writeBytes(const void* data, std::size_t size);
    void writeSize(std::size_t size) { write(static_cast<std::uint64_t>(size)); }
    void write(bool value) { write(static_cast<std::uint8_t>(value)); }
    void write(const QString& text);
    void write(const QStringList& texts);

    template <PlainValue Value>
    void write(Value value) {
        writeBytes(&value, sizeof value);
    }
    template <ListsFields Value>
    void write(const Value& value) {
        std::apply(std::ref(*this), Value::fields(value));
    }
    template <class Value>
    void write(const std::vector<Value>& values) {
        writeSize(values.size());
        if constexpr (PlainValue<Value>)
            writeBytes(values.data(), values.size() * sizeof(Value));
        else
            for (const Value& value : values)
                write(value);
    }
    template <class Value, std::size_t Size>
    void write(const std::array<Value, Size>& values) {
        std::apply(std::ref(*this), values);
    }
    template <class Value>
    void write(const std::optional<Value>& value) {
        write(value.has_value());
        if (value)
            write(*value);
    }
    template <class Key, class Value>
    void write(const std::map<Key, Value>& entries) {
        writeSize(entries.size());
        for (const auto& [key, value] : entries)
            (*this)(key, value);
    }

    QByteArray bytes_;
};

/// Throws DataError where the bytes run out or cannot be what was written.
class ArchiveReader {
public:
    explicit ArchiveReader(QByteArrayView bytes) : rest_(bytes) {}

    template <class... Values>
    void operator()(Values&... values) {
        (read(values), ...);
    }

    template <class Value>
    Value take() {
        Value value{};
        read(value);
        return value;
    }

    bool atEnd() const { return rest_.isEmpty(); }

    /// Refuses the file as damaged unless `condition` holds.
    static void require(bool condition);

private:
    void readBytes(void* data, std::size_t size);
    std::size_t readSize(std::size_t bytesEach);
    void read(bool& value) { value = take<std::uint8_t>() != 0; }
    void read(QString& text);
    void read(QStringList& texts);

    template <PlainValue Value>
    void read(Value& value) {
        readBytes(&value, sizeof value);
    }
    template <ListsFields Value>
    void read(Value& value) {
        std::apply(std::ref(*this), Value::fields(value));
    }
    template <class Value>
    void read(std::vector<Value>& values) {
        if constexpr (PlainValue<Value>) {
            values.resize(readSize(sizeof(Value)));
            readBytes(values.data(), values.size() * sizeof(Value));
        } else {
            values.clear();
            for (std::size_t left = readSize(1); left > 0; --left)
                read(values.emplace_back());
        }
    }
    template <class Value, std::size_t Size>
    void read(std::array<Value, Size>& values) {
        std::apply(std::ref(*this), values);
    }
    template <class Value>
    void read(std::optional<Value>& value) {
        value = take<bool>() ? std::optional(take<Value>()) : std::nullopt;
    }
    template <class Key, class Value>
    void read(std::map<Key, Value>& entries) {
        entries.clear();
        for (std::size_t left = readSize(1); left > 0; --left)
            read(entries[take<Key>()]);
    }

    QByteArrayView rest_;
};

} // namespace claimlens
