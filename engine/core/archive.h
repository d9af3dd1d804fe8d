#pragma once

#include "engine/core/finding.h"

#include <QCborStreamWriter>
#include <QCborValue>
#include <QStringList>

#include <array>
#include <bit>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <type_traits>
#include <variant>
#include <vector>

// The encoding of saved values: CBOR records of named fields. docs/project-file.md has the layout.
//
//   A struct   static void fields(auto& self, auto& archive) { archive("low", self.low); }
//   An enum    constexpr auto savedNames(Side) { return std::array{"left", "right"}; }, in the enum's order
//   A variant  Each struct in it has a `static constexpr auto savedName`. Plain text loads as its ReadyText.
//
// An unknown field is skipped, and a missing one keeps its initial value, so fields can be added freely. A
// name that was released keeps its meaning and its type for good. The reader checks types and sizes, never
// meaning: whoever loads a value checks its indexes with `require` before using them.

namespace claimlens {

static_assert(std::endian::native == std::endian::little, "Arrays are saved as little-endian bytes");

class ArchiveWriter;

/// Lists of these are saved as their bytes. A struct of integers with no padding can ask for that too.
template <class Value>
concept SavedAsBytes = (std::is_arithmetic_v<Value> && !std::is_same_v<Value, bool>) ||
                       (Value::isSavedAsBytes && std::has_unique_object_representations_v<Value>);

template <class Value>
concept ListsFields = requires(const Value& value, ArchiveWriter& archive) {
    Value::fields(value, archive);
};

template <class Value>
concept SavedAsRecord = ListsFields<Value> || std::is_empty_v<Value>;

template <class Value>
concept SavedByName = std::is_enum_v<Value>;

/// What is saved does not fit together.
struct DamagedContents {};
QString inWords(const DamagedContents& fact, const Wording& wording);

/// What is saved names a choice, a finding or a model that this version lacks.
struct UnknownSavedName {
    QString name;
};
QString inWords(const UnknownSavedName& fact, const Wording& wording);

/// Writes one record, field by field.
class ArchiveWriter {
public:
    template <class Value>
    void operator()(const char* name, const Value& value) {
        write(name);
        write(value);
    }
    template <class Value>
    void operator()(const char* name, const Value& value, const std::type_identity_t<Value>& /*ifMissing*/) {
        (*this)(name, value);
    }

    /// Adds the fields of `value` to the record that is being written.
    template <SavedAsRecord Value>
    void fieldsOf([[maybe_unused]] const Value& value) {
        if constexpr (ListsFields<Value>)
            Value::fields(value, *this);
    }

    /// A field that is a record of whatever `writeFields` writes.
    void record(const char* name, const std::function<void()>& writeFields);
    /// A field that is a list of such records. `writeFields` is given each index.
    void records(const char* name, std::size_t count, const std::function<void(std::size_t)>& writeFields);

    /// All that was written. The writer is then spent.
    QByteArray finish();

    // Values with no name, for a caller that lays out its own fields: a name, then a value.

    void writeRecord(const std::function<void()>& writeFields);
    void writeList(std::size_t count, const std::function<void(std::size_t)>& writeItem);
    void writeBytes(QByteArrayView bytes);
    void write(std::nullopt_t) { cbor_.appendNull(); }
    void write(const char* name) { cbor_.append(name); }
    void write(const QString& text) { cbor_.append(text); }
    void write(const QStringList& texts);

    template <class Value>
    requires std::is_arithmetic_v<Value>
    void write(Value value) {
        if constexpr (std::is_same_v<Value, bool> || std::is_floating_point_v<Value>)
            cbor_.append(value);
        else
            cbor_.append(static_cast<qint64>(value));
    }
    template <SavedByName Value>
    void write(Value value) {
        write(savedNames(value).at(static_cast<std::size_t>(value)));
    }
    template <SavedAsRecord Value>
    void write(const Value& value) {
        writeRecord([&] { fieldsOf(value); });
    }
    template <class Value>
    void write(std::span<const Value> values) {
        if constexpr (SavedAsBytes<Value>)
            writeBytes(
                {reinterpret_cast<const char*>(values.data()), static_cast<qsizetype>(values.size_bytes())});
        else
            writeList(values.size(), [&](std::size_t index) { write(values[index]); });
    }
    template <class Value>
    void write(const std::vector<Value>& values) {
        write(std::span<const Value>(values));
    }
    template <class Value, std::size_t Size>
    void write(const std::array<Value, Size>& values) {
        write(std::span<const Value>(values));
    }
    template <class Value>
    void write(const std::optional<Value>& value) {
        value ? write(*value) : write(std::nullopt);
    }
    template <class Key, class Value>
    void write(const std::map<Key, Value>& entries) {
        writeRecord([&] {
            for (const auto& [key, value] : entries) {
                write(key);
                write(value);
            }
        });
    }
    template <class... Values>
    void write(const std::variant<Values...>& choice) {
        std::visit(
            [this]<class Value>(const Value& value) {
                if constexpr (SavedByName<Value>)
                    this->write(value);
                else
                    this->writeRecord([&] { (*this)(Value::savedName, value); });
            },
            choice);
    }

private:
    void writePlaceFrom(qsizetype start);

    QByteArray arrays_;
    QByteArray records_;
    QCborStreamWriter cbor_{&records_};
};

/// Reads one record. Throws DataError where a value cannot be what was written.
class ArchiveReader {
public:
    /// `contents`, from ArchiveWriter::finish, must outlive the reader and those that come from it.
    explicit ArchiveReader(QByteArrayView contents);

    bool has(const char* name) const { return !field(name).value_.isUndefined(); }

    /// Leaves `value` as it is if there is no such field.
    template <class Value>
    void operator()(const char* name, Value& value) const {
        if (const ArchiveReader found = field(name); !found.value_.isUndefined())
            found.read(value);
    }
    /// `ifMissing` is what the field meant in files from before it existed.
    template <class Value>
    void operator()(const char* name, Value& value, const std::type_identity_t<Value>& ifMissing) const {
        if (has(name))
            field(name).read(value);
        else
            value = ifMissing;
    }

    template <class Value>
    Value take(const char* name) const {
        Value value{};
        (*this)(name, value);
        return value;
    }
    /// This record as a whole.
    template <class Value>
    Value take() const {
        Value value{};
        read(value);
        return value;
    }

    /// A field that must be there.
    ArchiveReader record(const char* name) const;
    /// None if there is no such field.
    std::vector<ArchiveReader> records(const char* name) const;

    /// Refuses the file as damaged unless `condition` holds.
    static void require(bool condition);
    [[noreturn]] static void refuseUnknown(const QString& name);

private:
    ArchiveReader(QCborValue value, QByteArrayView arrays) : value_(std::move(value)), arrays_(arrays) {}

    ArchiveReader field(const char* name) const;
    std::vector<ArchiveReader> items() const;
    std::vector<std::pair<ArchiveReader, ArchiveReader>> entries() const;
    void readBytes(const std::function<void(QByteArrayView)>& use) const;
    void read(bool& value) const;
    void read(QString& text) const;
    void read(QStringList& texts) const;

    template <std::integral Value>
    void read(Value& value) const {
        require(value_.isInteger());
        value = static_cast<Value>(value_.toInteger());
        require(static_cast<qint64>(value) == value_.toInteger());
    }
    template <std::floating_point Value>
    void read(Value& value) const {
        require(value_.isDouble() || value_.isInteger());
        value = static_cast<Value>(value_.toDouble());
    }
    template <SavedByName Value>
    static std::optional<Value> named(const QString& name) {
        const auto names = savedNames(Value{});
        for (std::size_t index = 0; index < names.size(); ++index)
            if (name == QLatin1String(names[index]))
                return static_cast<Value>(index);
        return std::nullopt;
    }
    template <SavedByName Value>
    void read(Value& value) const {
        const auto name = take<QString>();
        const std::optional<Value> found = named<Value>(name);
        if (!found)
            refuseUnknown(name);
        value = *found;
    }
    template <SavedAsRecord Value>
    void read([[maybe_unused]] Value& value) const {
        require(value_.isMap());
        if constexpr (ListsFields<Value>)
            Value::fields(value, *this);
    }
    template <class Value>
    void read(std::vector<Value>& values) const {
        values.clear();
        if constexpr (SavedAsBytes<Value>) {
            readBytes([&](QByteArrayView bytes) {
                require(bytes.size() % sizeof(Value) == 0);
                values.resize(bytes.size() / sizeof(Value));
                std::copy(bytes.begin(), bytes.end(), reinterpret_cast<char*>(values.data()));
            });
        } else {
            for (const ArchiveReader& item : items())
                item.read(values.emplace_back());
        }
    }
    template <class Value, std::size_t Size>
    void read(std::array<Value, Size>& values) const {
        auto list = take<std::vector<Value>>();
        require(list.size() == Size);
        std::move(list.begin(), list.end(), values.begin());
    }
    template <class Value>
    void read(std::optional<Value>& value) const {
        if (value_.isNull())
            value.reset();
        else
            value = take<Value>();
    }
    template <class Key, class Value>
    void read(std::map<Key, Value>& values) const {
        values.clear();
        for (const auto& [key, value] : entries())
            value.read(values[key.template take<Key>()]);
    }
    template <class... Values>
    void read(std::variant<Values...>& choice) const {
        if ((readAlternative<Values>(choice) || ...))
            return;
        if (!value_.isString()) {
            const auto held = entries();
            require(held.size() == 1);
            refuseUnknown(held.front().first.take<QString>());
        }
        if constexpr ((std::is_same_v<Values, ReadyText> || ...))
            choice = ReadyText{take<QString>()};
        else
            refuseUnknown(take<QString>());
    }
    template <class Value, class Choice>
    bool readAlternative(Choice& choice) const {
        std::optional<Value> value;
        if constexpr (SavedByName<Value>)
            value = named<Value>(value_.toString());
        else
            (*this)(Value::savedName, value);
        if (value)
            choice = std::move(*value);
        return value.has_value();
    }

    QCborValue value_;
    QByteArrayView arrays_;
};

} // namespace claimlens
