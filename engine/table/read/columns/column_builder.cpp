#include "engine/table/read/columns/column_builder.h"

#include "engine/core/memory.h"
#include "engine/core/parallel.h"
#include "engine/core/text.h"
#include "engine/table/read/cells/cell_text.h"
#include "engine/table/read/columns/identifiers.h"
#include "engine/table/read/columns/missing_codes.h"

#include <algorithm>

namespace claimlens::reading {
namespace {

constexpr std::size_t spellingsAtATime = 16'384;

/// False if no two spellings can share a key, as with most identifiers, which then need no keys made.
bool mayShareKeys(const TextDictionary& spellings, const JobControl& job) {
    std::array<bool, 128> occurs{};
    for (std::uint32_t index = 0; index < spellings.size(); ++index) {
        if (index % spellingsAtATime == 0)
            job.throwIfCancelled();
        for (const char byte : spellings[index]) {
            if (!isAscii(byte) || byte <= ' ')
                return true;
            occurs[static_cast<std::uint8_t>(byte)] = true;
        }
    }
    for (char capital = 'A'; capital <= 'Z'; ++capital)
        if (occurs[static_cast<std::uint8_t>(capital)] &&
            occurs[static_cast<std::uint8_t>(asciiLower(capital))])
            return true;
    return false;
}

/// For each spelling, the number of its key, counted in order of arrival.
std::vector<std::uint32_t> numberKeys(const TextDictionary& spellings, const JobControl& job) {
    TextDictionary known;
    std::vector<std::uint32_t> numbers;
    std::vector<QByteArray> keys;
    constexpr std::size_t keysAtATime = 8 * spellingsAtATime;
    for (std::size_t first = 0; first < spellings.size(); first += keysAtATime) {
        keys.resize(std::min(keysAtATime, spellings.size() - first));
        parallelBlocks(keys.size(), 4096, [&](std::size_t begin, std::size_t end) {
            job.throwIfCancelled();
            for (std::size_t index = begin; index < end; ++index) {
                const std::string_view spelling = spellings[static_cast<std::uint32_t>(first + index)];
                QByteArray key;
                key.reserve(std::ssize(spelling) + static_cast<qsizetype>(cellPadding));
                // For ASCII this is levelKey, without the round trip through UTF-16.
                key = std::ranges::all_of(spelling, isAscii)
                          ? std::move(key.append(QByteArrayView(spelling))).simplified().toLower()
                          : levelKey(cellText(spelling)).toUtf8();
                keys[index] = std::move(key.append(cellPadding, '\0'));
            }
        });
        for (const QByteArray& key : keys)
            numbers.push_back(known.intern({key.constData(), key.size() - cellPadding}));
    }
    return numbers;
}

QString levelText(std::string_view spelling) {
    const QString text = cellText(spelling);
    return text.size() == std::ssize(spelling) ? text : text.normalized(QString::NormalizationForm_C);
}

/// Recodes the rows from spellings to levels, and returns each level's commonest spelling.
std::vector<std::uint32_t> mergeSpellings(const TextDictionary& spellings,
                                          const std::vector<std::uint32_t>& levelOf,
                                          std::vector<LevelCode>& codes, std::vector<QStringList>& merged,
                                          const JobControl& job) {
    std::vector<std::uint32_t> uses(spellings.size());
    for (LevelCode& code : codes) {
        if (code == missingCode)
            continue;
        ++uses[code];
        code = static_cast<LevelCode>(levelOf[code]);
    }
    std::vector<std::uint32_t> commonest;
    for (std::uint32_t spelling = 0; spelling < levelOf.size(); ++spelling) {
        if (levelOf[spelling] == commonest.size())
            commonest.push_back(spelling);
        else if (uses[spelling] > uses[commonest[levelOf[spelling]]])
            commonest[levelOf[spelling]] = spelling;
    }
    std::map<std::uint32_t, QStringList> groups;
    for (std::uint32_t spelling = 0; spelling < levelOf.size(); ++spelling) {
        const std::uint32_t kept = commonest[levelOf[spelling]];
        if (kept == spelling)
            continue;
        job.throwIfCancelled();
        groups.try_emplace(kept, QStringList{cellText(spellings[kept])}).first->second
            << cellText(spellings[spelling]);
    }
    for (auto& group : groups)
        merged.push_back(std::move(group.second));
    return commonest;
}

} // namespace

Column columnOfValues(const QString& name, ColumnType type, std::vector<double> values) {
    return (type == ColumnType::Date ? Column::ofDates : Column::ofNumbers)(name, std::move(values));
}

ColumnBuilder::ColumnBuilder(ColumnPlan plan, std::size_t expectedRows) : plan_(std::move(plan)) {
    if (plan_.type == ColumnType::Category)
        reserveLarge(codes_, expectedRows);
    else
        reserveLarge(numbers_, expectedRows);
}

void ColumnBuilder::fetchRoom(std::size_t rows, const JobControl& job) {
    const auto fetch = [&](auto& values) {
        constexpr std::size_t rowsBetweenChecks = 1 << 20;
        const std::size_t count = std::min(rows, values.capacity());
        for (std::size_t first = 0; first < count; first += rowsBetweenChecks) {
            job.throwIfCancelled();
            fetchPages(values.data() + first, std::min(rowsBetweenChecks, count - first) * sizeof values[0]);
        }
    };
    fetch(numbers_);
    fetch(codes_);
}

void ColumnBuilder::append(const ColumnPart& part) {
    strays_.add(part.strays);
    filledCells_ += part.evidence.present();
    numbers_.insert(numbers_.end(), part.numbers.begin(), part.numbers.end());
    if (plan_.type != ColumnType::Category)
        return;
    std::vector<LevelCode> codeOf(part.texts.size());
    std::vector<std::string_view> filled;
    filled.reserve(codeOf.size());
    for (std::uint32_t index = 0; index < codeOf.size(); ++index) {
        if (const std::string_view text = trimCell(part.texts[index]); plan_.isMissing(text))
            codeOf[index] = missingCode;
        else
            filled.push_back(text);
    }
    const std::vector<std::uint32_t> spellings = spellings_.internAll(filled);
    auto spelling = spellings.begin();
    for (LevelCode& code : codeOf)
        if (code != missingCode)
            code = static_cast<LevelCode>(*spelling++);
    for (auto code = codes_.insert(codes_.end(), part.codes.begin(), part.codes.end()); code != codes_.end();
         ++code)
        *code = codeOf[*code];
}

BuiltColumn ColumnBuilder::finish(const QString& name, const JobControl& job) && {
    if (plan_.type != ColumnType::Category) {
        std::vector<MarkerCount> codes = takeMissingCodes(numbers_, plan_);
        return {.column = columnOfValues(name, plan_.type, std::move(numbers_)),
                .strays = std::move(strays_),
                .missingCodes = std::move(codes)};
    }
    const TextDictionary spellings = std::move(spellings_);
    const bool keepsSpellings =
        plan_.earlier ? plan_.earlier->keepsSpellings : areIdentifiers(spellings, filledCells_);
    const std::vector<std::uint32_t> levelOf =
        mayShareKeys(spellings, job) ? numberKeys(spellings, job) : std::vector<std::uint32_t>();
    const bool shareKeys = !levelOf.empty() && levelOf.back() + 1 < levelOf.size();
    std::vector<QStringList> merged;
    const std::vector<std::uint32_t> kept = shareKeys && !keepsSpellings
                                                ? mergeSpellings(spellings, levelOf, codes_, merged, job)
                                                : allRows(spellings.size());
    QStringList levels(std::ssize(kept));
    QString* const texts = levels.data();
    parallelBlocks(kept.size(), spellingsAtATime, [&](std::size_t begin, std::size_t end) {
        job.throwIfCancelled();
        for (std::size_t level = begin; level < end; ++level)
            texts[level] = levelText(spellings[kept[level]]);
    });
    return {Column::ofCodes(name, std::move(codes_), std::move(levels)),
            {},
            std::move(merged),
            keepsSpellings,
            keepsSpellings && shareKeys};
}

} // namespace claimlens::reading
