#include "engine/shape/key_codes.h"

#include "engine/core/parallel.h"
#include "engine/core/text.h"

#include <QHash>

#include <algorithm>
#include <bit>

namespace claimlens {
namespace {

constexpr std::size_t rowsPerKeyTask = 1U << 16U;

/// Codes may lie this far apart before it pays to number them afresh.
std::size_t roomForCodes(std::size_t rowCount) {
    constexpr std::size_t codesPerRow = 4;
    constexpr std::size_t alwaysAffordable = 1U << 16U;
    return codesPerRow * rowCount + alwaysAffordable;
}

std::vector<LevelCode> codesBy(std::size_t rowCount, auto codeOf) {
    auto codes = largeVector<LevelCode>(rowCount);
    parallelBlocks(rowCount, rowsPerKeyTask, [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end; ++row)
            codes[row] = codeOf(row);
    });
    return codes;
}

/// Numbers 64-bit words as they first appear. A hash table with open addressing.
class WordNumbering {
public:
    /// Stands for a gap. As a double it is a NaN.
    static constexpr std::uint64_t noWord = ~std::uint64_t{0};

    std::size_t size() const { return size_; }
    LevelCode find(std::uint64_t word) const { return slots_[placeOf(word)].code; }

    LevelCode add(std::uint64_t word) {
        Entry& slot = slots_[placeOf(word)];
        if (slot.word == word)
            return slot.code;
        const auto code = static_cast<LevelCode>(size_++);
        slot = {word, code};
        if (2 * size_ > slots_.size())
            grow();
        return code;
    }

private:
    struct Entry {
        std::uint64_t word = noWord;
        LevelCode code = missingCode;
    };

    std::size_t placeOf(std::uint64_t word) const {
        constexpr std::uint64_t goldenRatio = 0x9E37'79B9'7F4A'7C15;
        const std::size_t mask = slots_.size() - 1;
        std::size_t place = ((word ^ (word >> 32U)) * goldenRatio) >> std::countl_zero(mask);
        while (slots_[place].word != word && slots_[place].word != noWord)
            place = (place + 1) & mask;
        return place;
    }

    void grow() {
        for (const Entry& entry : std::exchange(slots_, largeVector<Entry>(4 * slots_.size())))
            if (entry.word != noWord)
                slots_[placeOf(entry.word)] = entry;
    }

    std::vector<Entry> slots_ = std::vector<Entry>(256);
    std::size_t size_ = 0;
};

KeyCodes numberedWords(std::size_t ownCount, auto ownWord, std::size_t otherCount, auto otherWord) {
    WordNumbering numbering;
    auto own = largeVector<LevelCode>(ownCount);
    for (std::size_t row = 0; row < ownCount; ++row)
        own[row] = numbering.add(ownWord(row));
    return {std::move(own),
            codesBy(otherCount, [&](std::size_t row) { return numbering.find(otherWord(row)); }),
            numbering.size()};
}

KeyCodes codesOfNumbers(std::span<const double> own, std::span<const double> other) {
    constexpr double largestExact = 1e15;
    double least = largestExact;
    double most = -largestExact;
    const bool isWhole = std::ranges::all_of(own, [&](double value) {
        least = value < least ? value : least;
        most = value > most ? value : most;
        return std::abs(value) < largestExact ? value == static_cast<double>(static_cast<std::int64_t>(value))
                                              : std::isnan(value);
    });
    if (isWhole && least <= most &&
        most - least < static_cast<double>(roomForCodes(own.size() + other.size()))) {
        const auto offsetsOf = [=](std::span<const double> values) {
            return codesBy(values.size(), [=](std::size_t row) {
                const double value = values[row];
                const LevelCode code =
                    value >= least && value <= most ? static_cast<LevelCode>(value - least) : missingCode;
                return least + code == value ? code : missingCode;
            });
        };
        return {offsetsOf(own), offsetsOf(other), static_cast<std::size_t>(most - least) + 1};
    }
    const auto wordsOf = [](std::span<const double> values) {
        // Adding 0 makes one key of -0 and 0.
        return [values](std::size_t row) {
            return std::isnan(values[row]) ? WordNumbering::noWord
                                           : std::bit_cast<std::uint64_t>(values[row] + 0.0);
        };
    };
    return numberedWords(own.size(), wordsOf(own), other.size(), wordsOf(other));
}

/// Finds a text among many. Unlike a QHash, it can hash them on all cores, and is filled without touching
/// them.
class LevelIndex {
public:
    explicit LevelIndex(const QStringList& levels)
        : levels_(levels), slots_(std::bit_ceil(2 * static_cast<std::size_t>(levels.size()) + 1)) {
        const auto hashes = codesBy(
            levels.size(), [&](std::size_t code) { return hashOf(levels[static_cast<qsizetype>(code)]); });
        for (LevelCode code = 0; code < levels.size(); ++code) {
            std::size_t place = placeAfter(hashes[code]);
            while (slots_[place].code != missingCode)
                place = placeAfter(place);
            slots_[place] = {hashes[code], code};
        }
    }

    /// One for a gap, and then a code for each text. The two passes let many cache misses overlap.
    std::vector<LevelCode> findAll(const QStringList& texts) const {
        constexpr qsizetype ahead = 16;
        const auto likely = codesBy(texts.size(), [&](std::size_t index) {
            return find(texts[static_cast<qsizetype>(index)], [](LevelCode) { return true; });
        });
        const auto likelyLevel = [&](qsizetype index) {
            return index < texts.size() && likely[index] != missingCode ? &levels_[likely[index]]
                                                                        : &texts.front();
        };
        return codesBy(texts.size() + 1, [&](std::size_t place) {
            const auto index = static_cast<qsizetype>(place) - 1;
            if (place == 0 || likely[index] == missingCode)
                return missingCode;
            __builtin_prefetch(likelyLevel(index + 2 * ahead));
            __builtin_prefetch(likelyLevel(index + ahead)->constData());
            const auto isIt = [&](LevelCode code) { return levels_[code] == texts[index]; };
            return isIt(likely[index]) ? likely[index] : find(texts[index], isIt);
        });
    }

private:
    struct Entry {
        std::int32_t hash = 0;
        LevelCode code = missingCode;
    };

    static std::int32_t hashOf(const QString& text) {
        return static_cast<std::int32_t>(std::hash<std::u16string_view>()(
            {QStringView(text).utf16(), static_cast<std::size_t>(text.size())}));
    }
    std::size_t placeAfter(std::size_t place) const { return (place + 1) & (slots_.size() - 1); }

    LevelCode find(const QString& text, auto isIt) const {
        const std::int32_t hash = hashOf(text);
        std::size_t place = placeAfter(hash);
        while (slots_[place].code != missingCode && (slots_[place].hash != hash || !isIt(slots_[place].code)))
            place = placeAfter(place);
        return slots_[place].code;
    }

    const QStringList& levels_;
    std::vector<Entry> slots_;
};

/// One for a gap, and then each of `others` as an index into `levels`.
std::vector<LevelCode> placesAmongLevels(const QStringList& levels, const QStringList& others) {
    std::vector<LevelCode> places = LevelIndex(levels).findAll(others);
    if (std::ranges::count(places, missingCode) == 1)
        return places;

    // A level that is matched exactly is not also another's: where a1 and A1 both occur, they are two.
    std::vector<bool> isTaken(levels.size());
    for (const LevelCode place : places)
        if (place != missingCode)
            isTaken[place] = true;
    QHash<QString, LevelCode> loose;
    for (LevelCode code = 0; code < levels.size(); ++code) {
        if (isTaken[code])
            continue;
        const QString key = levelKey(levels[code]);
        loose.insert(key, loose.contains(key) ? missingCode : code);
    }
    for (qsizetype index = 0; index < others.size() && !loose.isEmpty(); ++index)
        if (LevelCode& place = places[index + 1]; place == missingCode)
            place = loose.value(levelKey(others[index]), missingCode);
    return places;
}

KeyCodes codesOfColumn(const Column& own, const Column* other) {
    if (!own.isCategory())
        return codesOfNumbers(own.numbers(), other ? other->numbers() : std::span<const double>());
    KeyCodes keys{
        {own.codes().begin(), own.codes().end()}, {}, static_cast<std::size_t>(own.levels().size())};
    if (other) {
        const std::vector<LevelCode> places = placesAmongLevels(own.levels(), other->levels());
        keys.other = codesBy(other->size(), [&](std::size_t row) { return places[other->codes()[row] + 1]; });
    }
    return keys;
}

KeyCodes combinedCodes(const KeyCodes& first, const KeyCodes& second) {
    const auto wordsOf = [&](const std::vector<LevelCode>& high, const std::vector<LevelCode>& low) {
        return [&high, &low, base = second.limit](std::size_t row) {
            const bool hasGap = high[row] == missingCode || low[row] == missingCode;
            return hasGap ? WordNumbering::noWord : high[row] * base + low[row];
        };
    };
    const auto own = wordsOf(first.own, second.own);
    const auto other = wordsOf(first.other, second.other);
    const std::size_t limit = first.limit * second.limit;
    if (limit > roomForCodes(first.own.size() + first.other.size()))
        return numberedWords(first.own.size(), own, first.other.size(), other);
    // noWord narrows to missingCode.
    return {codesBy(first.own.size(), [&](std::size_t row) { return static_cast<LevelCode>(own(row)); }),
            codesBy(first.other.size(), [&](std::size_t row) { return static_cast<LevelCode>(other(row)); }),
            limit};
}

} // namespace

KeyCodes keyCodesOf(const Table& own, const Table& other) {
    KeyCodes keys;
    for (std::size_t index = 0; index < own.columnCount(); ++index) {
        KeyCodes next =
            codesOfColumn(own.column(index), other.columnCount() > 0 ? &other.column(index) : nullptr);
        keys = index == 0 ? std::move(next) : combinedCodes(keys, next);
    }
    return keys;
}

RowKinds kindsOfRows(const Table& table) {
    KeyCodes keys;
    for (std::size_t index = 0; index < table.columnCount(); ++index) {
        KeyCodes next = codesOfColumn(table.column(index), nullptr);
        std::ranges::replace(next.own, missingCode, static_cast<LevelCode>(next.limit++));
        keys = index == 0 ? std::move(next) : combinedCodes(keys, next);
    }
    RowKinds kinds{std::move(keys.own), {}};
    std::vector<LevelCode> kindOf(keys.limit, missingCode);
    for (RowIndex row = 0; row < kinds.codes.size(); ++row) {
        LevelCode& kind = kindOf[kinds.codes[row]];
        if (kind == missingCode) {
            kind = static_cast<LevelCode>(kinds.firstRows.size());
            kinds.firstRows.push_back(row);
        }
        kinds.codes[row] = kind;
    }
    return kinds;
}

} // namespace claimlens
