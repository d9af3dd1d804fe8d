#include "engine/table/read/columns/identifiers.h"

#include "engine/table/read/cells/cell_text.h"

#include <QRegularExpression>

#include <algorithm>
#include <set>

namespace claimlens::reading {
namespace {

constexpr std::size_t manySpellings = 20;

bool isAllDigits(std::string_view text) {
    return !text.empty() && std::ranges::all_of(text, isDigit);
}

/// By its last whole word, and not as a count such as "claims number" could be: the cells must agree.
bool isNamedAsReference(const QString& name) {
    static const QRegularExpression lastWord(
        R"((?i:(^|[^a-z])(id|key|ref|reference|code|no|nr|number|(tele)?phone|)"
        R"((claim|policy|pol|customer|cust|case|client|member|account|contract)[ _]?(id|no|nr|num|number)))\W*$)"
        R"(|[a-z](I[dD]|Key|Ref|Code|No|Nr|Number)$)");
    return name.contains(lastWord);
}

/// Cells such as 4711.3, 4711,3 or +4420, taken apart.
struct NumberedCells {
    /// What follows the point, where that is a count from 1 as an item's number is.
    std::set<int> items;
    bool areAllItems = true;
    std::size_t shortestStem = std::string_view::npos;
    bool hasSignOrFraction = false;

    /// False if it is no such cell.
    bool add(std::string_view text) {
        constexpr std::size_t longestItem = 4;
        const std::size_t point = std::min(text.find_first_of(".,"), text.size());
        const std::string_view stem = text.substr(0, point).substr(text.starts_with('+') ? 1 : 0);
        const std::string_view item = text.substr(std::min(point + 1, text.size()));
        if (!isAllDigits(stem) || (point < text.size() && !isAllDigits(item)))
            return false;
        shortestStem = std::min(shortestStem, stem.size());
        const bool mayBeThousands = item.size() == 3 && text[point] == ',';
        // pandas writes whole numbers as 12.0 in a column with gaps.
        hasSignOrFraction |= text.starts_with('+') || (!item.empty() && item != "0" && !mayBeThousands);
        areAllItems &= !item.empty() && item.size() <= longestItem && item.front() != '0';
        if (areAllItems)
            items.insert(QByteArrayView(item).toInt());
        return true;
    }

    /// A writer of numbers pads all fractions or trims all, so it never has both .9 and .10. Nor do amounts
    /// always have a fraction.
    bool countItems(std::size_t count, std::size_t distinct) const {
        constexpr std::size_t enoughCells = 100;
        constexpr std::size_t shortestKey = 4;
        if (!areAllItems || items.size() < 2)
            return false;
        const bool countFromOne = *items.rbegin() == std::ssize(items);
        return (items.contains(9) && items.contains(10)) ||
               (items.contains(1) && items.contains(10) && distinct == count) ||
               (countFromOne && count >= enoughCells && distinct == count && shortestStem >= shortestKey);
    }
};

/// The shapes that most of a category's first spellings have.
struct SpellingShapes {
    bool haveDigits = false;
    bool lackSpaces = false;
    bool areShort = false;
    bool areOfOneLength = false;
    /// A capital after a small letter, as no word has. A quarter of them is enough.
    bool mixCases = false;
};

SpellingShapes shapesOf(const TextDictionary& spellings) {
    constexpr std::uint32_t enoughSpellings = 200;
    constexpr std::size_t longestShortText = 12;
    std::vector<std::string_view> sample;
    for (std::uint32_t index = 0; index < std::min(spellings.size(), enoughSpellings); ++index)
        sample.push_back(spellings[index]);
    if (sample.empty())
        return {};
    std::ranges::sort(sample, {}, &std::string_view::size);
    const std::size_t usualLength = sample[sample.size() / 2].size();
    const auto share = [&](const auto& holds) {
        return static_cast<double>(std::ranges::count_if(sample, holds)) / static_cast<double>(sample.size());
    };
    const auto isCapitalAfterSmall = [](char first, char second) {
        return first >= 'a' && first <= 'z' && second >= 'A' && second <= 'Z';
    };
    return {
        .haveDigits = share([](std::string_view text) { return std::ranges::any_of(text, isDigit); }) > 0.5,
        .lackSpaces = share([](std::string_view text) { return text.find(' ') == text.npos; }) > 0.5,
        .areShort = usualLength <= longestShortText,
        .areOfOneLength = share([&](std::string_view text) { return text.size() == usualLength; }) > 0.8,
        .mixCases = share([&](std::string_view text) {
                        return std::ranges::adjacent_find(text, isCapitalAfterSmall) != text.end();
                    }) > 0.25,
    };
}

} // namespace

CodeSigns codeSignsOf(const QString& name, const RowBlock& head, std::span<const RowBlock::Row> rows,
                      std::size_t column) {
    constexpr std::size_t enoughRows = 1000;
    const bool isNamed = isNamedAsReference(name);
    NumberedCells cells;
    bool areNumbered = true;
    TextDictionary distinct;
    std::size_t count = 0;
    for (const RowBlock::Row& row : rows.first(std::min(rows.size(), enoughRows))) {
        const std::string_view text = trimCell(head.cell(row, column));
        if (text.empty() || isUsualMarker(text))
            continue;
        areNumbered = areNumbered && cells.add(text);
        if (!isNamed && !(areNumbered && cells.areAllItems))
            return CodeSigns::None;
        distinct.intern(text);
        ++count;
    }
    const std::size_t kinds = distinct.size();
    if (areNumbered &&
        (cells.countItems(count, kinds) || (isNamed && cells.hasSignOrFraction && 10 * kinds >= count)))
        return CodeSigns::Certain;
    return isNamed && 2 * kinds >= count ? CodeSigns::Likely : CodeSigns::None;
}

bool areIdentifiers(const TextDictionary& spellings, std::size_t filledCells) {
    const SpellingShapes shapes = shapesOf(spellings);
    const std::size_t distinct = spellings.size();
    const bool areNumbered = shapes.haveDigits && (shapes.lackSpaces || shapes.areOfOneLength);
    if (distinct < manySpellings)
        return areNumbered && 2 * distinct > filledCells;
    // Descriptions seldom repeat either, but they are long, and of many lengths.
    const bool areNearlyUnique = 10 * distinct >= 9 * filledCells;
    const bool areTokens = shapes.lackSpaces && (shapes.areShort || shapes.areOfOneLength);
    return areNumbered || (areTokens && (areNearlyUnique || shapes.mixCases));
}

} // namespace claimlens::reading
