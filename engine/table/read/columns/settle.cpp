#include "engine/table/read/columns/settle.h"

#include "engine/core/text.h"
#include "engine/table/read/cells/cell_text.h"

#include <QDate>
#include <QLocale>

namespace claimlens::reading {
namespace {

/// The first or second of two conventions: a DecimalMark or a DateOrder.
using Way = std::optional<std::size_t>;

std::string unitOf(const Evidence& evidence, const ColumnPlan& plan) {
    if (evidence.units.size() != 1)
        return {};
    const std::string& unit = *evidence.units.begin();
    const bool isKnown = plan.earlier && plan.earlier->unit == cellText(unit);
    return isKnown || evidence.measures.total() >= evidence.numbers.total() ? unit : std::string();
}

TwoWayTally numbersOf(const Evidence& evidence, const ColumnPlan& plan) {
    TwoWayTally tally = evidence.numbers;
    if (!unitOf(evidence, plan).empty())
        tally.add(evidence.measures);
    return tally;
}

/// Whether the cells that are not among `values` are strays, and not a sign of another type.
bool othersAreStrays(std::size_t values, bool areMany, const Evidence& evidence) {
    const std::size_t others = evidence.present() - values;
    if (others == 0)
        return true;
    // With few distinct numbers, a cell such as 4+ is one more level.
    if (!areMany)
        return evidence.wordsWithDigits == 0 && evidence.measures.total() == 0 &&
               (100 * others <= values || (others <= 2 && values >= 3 * others));
    const bool areFewWords =
        evidence.distinctWords.size() < Evidence::manyTexts && 2 * values > evidence.words;
    const std::size_t unexplained = others - (areFewWords ? evidence.words : 0);
    return 9 * unexplained <= values || (others <= 2 && values > others);
}

/// Whether whole numbers are codes: 007, or 536365 beside C536379, or 31E6 beside 17F2.
bool areCodes(const TwoWayTally& numbers, const Evidence& evidence) {
    const bool hasLetteredCodes =
        evidence.distinctWords.size() == Evidence::manyTexts && 2 * evidence.wordsWithDigits > evidence.words;
    const bool hasExponentCodes =
        2 * evidence.bareExponents > numbers.total() ||
        (evidence.bareExponents > 0 && evidence.wordsWithDigits > evidence.boundCells);
    return evidence.bareIntegers + evidence.bareExponents == numbers.total() &&
           (evidence.codes > 0 || hasLetteredCodes || hasExponentCodes);
}

ColumnType typeFrom(const Evidence& evidence, const ColumnPlan& plan) {
    const TwoWayTally numbers = numbersOf(evidence, plan);
    // Jan-31 beside Feb-01, with no number past 31, is a day of some year, and no month of 1931.
    const bool areDaysWithoutYears = evidence.monthEnds > 0 && evidence.monthsOrDays == evidence.months;
    if (holdsCodes(plan, evidence) || areDaysWithoutYears)
        return ColumnType::Category;
    if (evidence.dates.readable() > numbers.readable())
        return othersAreStrays(evidence.dates.readable(), true, evidence) ? ColumnType::Date
                                                                          : ColumnType::Category;
    if (numbers.total() == 0 || areCodes(numbers, evidence))
        return ColumnType::Category;
    // Even a short column of amounts is told from one of levels by its fractions.
    const bool isWhole = evidence.bareIntegers == numbers.total();
    const bool areMany = evidence.hasManyNumbers() || (!isWhole && evidence.present() <= 20);
    // A scale has two ends. More bounds than that are bands.
    const bool hasOnlyCappedEnds = evidence.bounds.size() <= 2 && evidence.boundCells == evidence.words &&
                                   evidence.measures.total() == 0 && numbers.readable() == numbers.total() &&
                                   evidence.dates.total() == 0;
    return (areMany && hasOnlyCappedEnds) || othersAreStrays(numbers.readable(), areMany, evidence)
               ? ColumnType::Number
               : ColumnType::Category;
}

/// How ambiguous numbers such as 1,250 are probably meant, on signs short of proof.
Way likelyMark(const Evidence& evidence, const TwoWayTally& numbers, bool isCommaSeparated) {
    const bool hasPoint = numbers.firstAmbiguous.text.find(',') == std::string::npos;
    const auto asThousands = static_cast<std::size_t>(hasPoint ? DecimalMark::Comma : DecimalMark::Point);
    if (hasPoint && isCommaSeparated)
        return static_cast<std::size_t>(DecimalMark::Point);
    // Money seldom has three decimals, unless it is a price in a currency that is written with a point.
    if (!evidence.currencies.empty() &&
        !(hasPoint && (evidence.currencies.contains("$") || evidence.currencies.contains("£"))))
        return asThousands;
    // 950 beside 1,250: a format with three decimals would have written 950,000.
    const bool stopsAtHundreds = evidence.largestBareInteger >= 100 && evidence.largestBareInteger < 1000;
    if (stopsAtHundreds && (numbers.ambiguous >= 10 || isCommaSeparated))
        return asThousands;
    return std::nullopt;
}

/// A column's stake in one convention.
struct Stake {
    SettledColumn* column = nullptr;
    TwoWayTally tally;
    Way likely;
    /// In an earlier file.
    Way earlier;
    Way settled{};

    Way shown() const {
        const auto& only = tally.oneWayOnly;
        return only[0] + only[1] == 0 ? Way() : Way(only[1] > only[0]);
    }
};

Way unanimous(const std::array<std::size_t, 2>& votes) {
    return (votes[0] > 0) == (votes[1] > 0) ? Way() : Way(votes[1] > 0);
}

/// An option comes first, unless the column cannot be read so. So does an earlier file's way. Then come the
/// column's own cells, the other columns' if they agree, and last the likely signs. Returns the way of most
/// columns.
Way settleStakes(std::vector<Stake>& stakes, Way chosen) {
    std::array<std::size_t, 2> shownVotes{};
    std::array<std::size_t, 2> likelyVotes{};
    for (const Stake& stake : stakes) {
        if (const Way shown = stake.shown())
            ++shownVotes[*shown];
        else if (stake.likely)
            ++likelyVotes[*stake.likely];
    }
    std::array<std::size_t, 2> used{};
    for (Stake& stake : stakes) {
        const Way shown = stake.shown();
        const Way given = chosen ? chosen : stake.earlier;
        if (!shown && stake.tally.ambiguous == 0)
            continue;
        stake.settled = given && (!shown || stake.tally.oneWayOnly[*given] > 0) ? given : shown;
        if (!stake.settled) {
            stake.column->doubt = stake.tally.firstAmbiguous;
            const bool isSilent = shownVotes[0] + shownVotes[1] == 0;
            for (const Way way :
                 {unanimous(shownVotes), stake.likely, isSilent ? unanimous(likelyVotes) : Way()})
                if (!stake.settled)
                    stake.settled = way;
        }
        if (stake.settled)
            ++used[*stake.settled];
        else
            stake.column->needsAnswer = true;
    }
    return used[0] + used[1] == 0 ? Way() : Way(used[1] > used[0]);
}

template <class Enum>
Way wayOf(std::optional<Enum> value) {
    return value ? Way(static_cast<std::size_t>(*value)) : Way();
}

} // namespace

bool holdsCodes(const ColumnPlan& plan, const Evidence& evidence) {
    const bool areReferences = plan.codeSigns == CodeSigns::Likely && evidence.punctuated > 0;
    return plan.codeSigns == CodeSigns::Certain || areReferences || 2 * evidence.dialled > evidence.present();
}

AmbiguousFile::Question SettledColumn::question(const QString& name) const {
    const bool isDate = plan.type == ColumnType::Date;
    const Example example = doubt.value_or(Example());
    QStringList readings;
    for (const double value : readCell(example.text).values)
        readings << (isDate ? QLocale::c().toString(
                                  QDate(1970, 1, 1).addDays(std::llround(std::floor(value))), "d MMMM yyyy")
                            : formatExact(value));
    return {isDate ? AmbiguousFile::Topic::DateOrder : AmbiguousFile::Topic::DecimalMark, name, example.line,
            cellText(example.text), readings};
}

ColumnConventions conventionsOf(const SettledColumn& column, const Evidence& evidence) {
    const ColumnPlan& plan = column.plan;
    ColumnConventions conventions;
    if (plan.type == ColumnType::Date && column.needsConvention)
        conventions.dateOrder = plan.order;
    if (plan.type != ColumnType::Number)
        return conventions;
    if (column.needsConvention)
        conventions.decimalMark = plan.mark;
    conventions.unit = cellText(plan.unit);
    for (const std::string& currency : evidence.currencies)
        conventions.currencies << cellText(currency);
    return conventions;
}

Settlement settleColumns(std::span<const ColumnPlan> requested, std::span<const Evidence> evidence,
                         const ImportOptions& options, bool isCommaSeparated) {
    Settlement settlement;
    settlement.columns.resize(requested.size());
    std::vector<Stake> marks;
    std::vector<Stake> orders;
    for (std::size_t index = 0; index < requested.size(); ++index) {
        const Evidence& found = evidence[index];
        SettledColumn& column = settlement.columns[index];
        ColumnPlan& plan = column.plan = requested[index];
        if (!plan.isTypeChosen)
            plan.type = typeFrom(found, plan);
        const ColumnConventions earlier = plan.earlier.value_or(ColumnConventions());
        if (plan.type == ColumnType::Number) {
            plan.unit = unitOf(found, plan);
            const TwoWayTally numbers = numbersOf(found, plan);
            marks.push_back({&column, numbers,
                             numbers.ambiguous > 0 ? likelyMark(found, numbers, isCommaSeparated) : Way(),
                             wayOf(earlier.decimalMark)});
        } else if (plan.type == ColumnType::Date) {
            orders.push_back({&column, found.dates,
                              found.dottedDates > 0 ? wayOf<DateOrder>(DateOrder::DayFirst) : Way(),
                              wayOf(earlier.dateOrder)});
        } else if (found.placeCodes > 0 && 2 * found.shortCodes > found.present()) {
            plan.keptMarkers = {"NA"};
        }
    }
    if (const Way mark = settleStakes(marks, wayOf(options.decimalMark)))
        settlement.decimalMark = static_cast<DecimalMark>(*mark);
    if (const Way order = settleStakes(orders, wayOf(options.dateOrder)))
        settlement.dateOrder = static_cast<DateOrder>(*order);
    for (const Stake& stake : marks) {
        stake.column->plan.mark = static_cast<DecimalMark>(stake.settled.value_or(0));
        stake.column->needsConvention = stake.settled.has_value();
    }
    for (const Stake& stake : orders) {
        stake.column->plan.order = static_cast<DateOrder>(stake.settled.value_or(0));
        stake.column->needsConvention = stake.settled.has_value();
    }
    return settlement;
}

} // namespace claimlens::reading
