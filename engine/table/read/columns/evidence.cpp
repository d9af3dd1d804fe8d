#include "engine/table/read/columns/evidence.h"

#include "engine/table/read/cells/cell_text.h"

#include <algorithm>

namespace claimlens::reading {
namespace {

void addIfFew(std::set<std::string, std::less<>>& texts, std::string_view text) {
    if (texts.size() < Evidence::manyTexts && !text.empty())
        texts.emplace(text);
}

void addBound(Evidence& evidence, std::string_view text, std::size_t count) {
    if (evidence.bounds.size() < Evidence::manyTexts || evidence.bounds.contains(text))
        evidence.bounds[std::string(text)] += count;
}

void addMonth(Evidence& evidence, const CellReading& reading, std::string_view text, std::size_t count) {
    const std::string_view number = text.substr(text.size() - 2);
    evidence.months += count;
    if (!reading.hasShortYear || number < "01" || number > "31")
        return;
    evidence.monthsOrDays += count;
    evidence.monthEnds += number >= "30" ? count : 0;
}

void tallyReading(TwoWayTally& tally, const CellReading& reading, std::string_view text, std::size_t count,
                  LineNumber line) {
    const auto& [first, second] = reading.values;
    if (first == second) {
        tally.sameBothWays += count;
    } else if (std::isnan(first) || std::isnan(second)) {
        tally.oneWayOnly[std::isnan(first) ? 1 : 0] += count;
    } else {
        tally.ambiguous += count;
        tally.firstAmbiguous.keepEarlier(line, text);
    }
}

void addWord(Evidence& evidence, std::string_view word, std::size_t count, LineNumber line) {
    static constexpr std::string_view answers[] = {"YES", "NO", "OK", "JA", "SI", "TRUE", "FALSE"};
    evidence.words += count;
    evidence.wordsWithDigits += std::ranges::any_of(word, isDigit) ? count : 0;
    evidence.firstWord.keepEarlier(line, word);
    addIfFew(evidence.distinctWords, word);
    if (word.size() < 2 || word.size() > 5 ||
        !std::ranges::all_of(word, [](char byte) { return byte >= 'A' && byte <= 'Z'; }) ||
        std::ranges::find(answers, word) != std::end(answers))
        return;
    evidence.shortCodes += count;
    if (word.size() == 2 || word == "EMEA" || word == "APAC" || word == "LATAM")
        evidence.placeCodes += count;
}

bool isPunctuatedWhole(const CellReading& reading, std::string_view text) {
    if (!reading.currency.empty() || !reading.unit.empty() || !(isDigit(text.front()) || text.front() == '+'))
        return false;
    double written = 0;
    std::size_t digits = 0;
    for (const char byte : text) {
        written = isDigit(byte) ? 10 * written + (byte - '0') : written;
        digits += isDigit(byte) ? 1 : 0;
    }
    // Then no mark in it need be a decimal one.
    return digits < text.size() && isDigit(text.back()) && written > 0 &&
           std::ranges::find(reading.values, written) != reading.values.end();
}

void addNumber(Evidence& evidence, const CellReading& reading, std::string_view text, std::size_t count,
               LineNumber line) {
    tallyReading(reading.unit.empty() ? evidence.numbers : evidence.measures, reading, text, count, line);
    addIfFew(evidence.units, reading.unit);
    addIfFew(evidence.currencies, reading.currency);
    const double number = reading.values[std::isnan(reading.values[0]) ? 1 : 0];
    evidence.variety |= varietyBit(number);
    for (std::size_t mark = 0; mark < 2; ++mark)
        if (!std::isnan(reading.values[mark]))
            evidence.sums[mark] += reading.values[mark] * static_cast<double>(count);
    if (reading.isBareInteger) {
        evidence.bareIntegers += count;
        evidence.largestBareInteger = std::max(evidence.largestBareInteger, std::abs(number));
    }
    if (isPunctuatedWhole(reading, text)) {
        constexpr double leastPhoneNumber = 10'000'000;
        const bool isDialled =
            text.starts_with('+') && number >= leastPhoneNumber && text.find_first_of(".,") == text.npos;
        evidence.punctuated += count;
        evidence.dialled += isDialled ? count : 0;
    }
    evidence.codes += reading.isCode ? count : 0;
    evidence.bareExponents += reading.isBareExponent ? count : 0;
    if (reading.isCode || reading.isBareExponent)
        evidence.firstCode.keepEarlier(line, text);
}

} // namespace

void Example::keepEarlier(LineNumber otherLine, std::string_view otherText) {
    if (otherLine == 0 || (line != 0 && line <= otherLine))
        return;
    line = otherLine;
    text = otherText;
}

void TwoWayTally::add(const TwoWayTally& other) {
    sameBothWays += other.sameBothWays;
    oneWayOnly[0] += other.oneWayOnly[0];
    oneWayOnly[1] += other.oneWayOnly[1];
    ambiguous += other.ambiguous;
    firstAmbiguous.keepEarlier(other.firstAmbiguous.line, other.firstAmbiguous.text);
}

std::optional<CellReading> Evidence::add(std::string_view trimmed, std::size_t count, LineNumber firstLine,
                                         const ColumnPlan& plan) {
    if (trimmed.empty()) {
        blanks += count;
        return std::nullopt;
    }
    const bool isChosenMarker = plan.chosenMarkers && plan.isMissing(trimmed);
    if (isChosenMarker || isUsualMarker(trimmed)) {
        markers[std::string(trimmed)] += count;
        if (isChosenMarker || !plan.chosenMarkers)
            return std::nullopt;
    }
    CellReading reading = plan.read(trimmed);
    if (reading.kind == CellReading::Kind::Word) {
        addWord(*this, trimmed, count, firstLine);
        if (reading.isBound) {
            boundCells += count;
            addBound(*this, trimmed, count);
        }
    } else if (reading.kind == CellReading::Kind::Number) {
        addNumber(*this, reading, trimmed, count, firstLine);
    } else {
        tallyReading(dates, reading, trimmed, count, firstLine);
        shortYears += reading.hasShortYear ? count : 0;
        dottedDates += reading.isDottedDate ? count : 0;
        if (reading.isMonth)
            addMonth(*this, reading, trimmed, count);
    }
    return reading;
}

void Evidence::add(const Evidence& other) {
    for (const auto count :
         {&Evidence::blanks, &Evidence::bareIntegers, &Evidence::codes, &Evidence::bareExponents,
          &Evidence::punctuated, &Evidence::dialled, &Evidence::months, &Evidence::monthsOrDays,
          &Evidence::monthEnds, &Evidence::boundCells, &Evidence::shortYears, &Evidence::dottedDates,
          &Evidence::words, &Evidence::wordsWithDigits, &Evidence::shortCodes, &Evidence::placeCodes})
        this->*count += other.*count;
    for (const auto tally : {&Evidence::numbers, &Evidence::measures, &Evidence::dates})
        (this->*tally).add(other.*tally);
    for (const auto texts : {&Evidence::currencies, &Evidence::units, &Evidence::distinctWords})
        for (const std::string& text : other.*texts)
            addIfFew(this->*texts, text);
    for (const auto example : {&Evidence::firstCode, &Evidence::firstWord})
        (this->*example).keepEarlier((other.*example).line, (other.*example).text);
    for (const auto& [text, count] : other.markers)
        markers[text] += count;
    for (const auto& [text, count] : other.bounds)
        addBound(*this, text, count);
    largestBareInteger = std::max(largestBareInteger, other.largestBareInteger);
    variety |= other.variety;
    sums[0] += other.sums[0];
    sums[1] += other.sums[1];
}

} // namespace claimlens::reading
