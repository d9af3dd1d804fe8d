#include "engine/present/oddity_words.h"

#include "engine/core/text.h"

namespace claimlens {
namespace {

QString oddValueText(double value, ColumnType type) {
    // In full, and with no separator, since it may be a year.
    return type == ColumnType::Date ? formatDate(value) : formatExact(value);
}

QString describeLimits(const Oddity& oddity) {
    const bool isDate = oddity.type == ColumnType::Date;
    QStringList ways;
    if (oddity.low != -Band::open)
        ways << (isDate ? "before " : "below ") + oddValueText(oddity.low, oddity.type);
    if (oddity.high != Band::open)
        ways << (isDate ? "after " : "above ") + oddValueText(oddity.high, oddity.type);
    return ways.join(" or ");
}

QString describeOtherSpellings(const Oddity& oddity) {
    QStringList pairs;
    for (const auto& [rare, usual] : oddity.spellings)
        pairs << quoted(rare) + " for " + quoted(usual);
    return listed(pairs);
}

} // namespace

QString inWords(const Oddity& fact, const Wording& wording) {
    const QString rows = wording.counted(fact.rows.size());
    const QString column = quoted(fact.column);
    const QString value =
        oddValueText(fact.value, fact.kind == Oddity::Kind::Drift ? fact.otherType : fact.type);
    switch (fact.kind) {
    case Oddity::Kind::Copies:
        return wording.say(fact.rows.size() == 1 ? "%1 repeats an earlier one" : "%1 repeat earlier ones",
                           rows) +
               (fact.ignored.isEmpty() ? "" : ", leaving aside " + listed(fact.ignored)) +
               ". Each copy makes its case count twice.";
    case Oddity::Kind::Impossible:
        return wording.say("%1 is %2 in %3 (for example, %4). That can hardly be right.", column,
                           describeLimits(fact), rows, value);
    case Oddity::Kind::Spike:
        return std::isnan(fact.nearest)
                   ? wording.say("%1 is exactly %2 in %3, far more often than any other value. It may be a "
                                 "default, or have been put in for gaps.",
                                 column, value, rows)
                   : wording.say("%1 is %2 in %3, and the nearest other value is %4. It may stand for "
                                 "\"unknown\", which a model would take for a real %2.",
                                 column, value, rows, oddValueText(fact.nearest, fact.type));
    case Oddity::Kind::DateOrder:
        return wording.say("%1 is before %2 in %3, and otherwise never is.", column, quoted(fact.other),
                           rows);
    case Oddity::Kind::Drift:
        return wording.say(
            "The values of %1 change all at once when %2 reaches %3, as they would with a new "
            "unit, code list or system. In the %4 before that, its values may mean something else.",
            column, quoted(fact.other), value, rows);
    case Oddity::Kind::Spellings:
        return wording.say("%1 seems to have other spellings in %2: %3.", column, rows,
                           describeOtherSpellings(fact));
    case Oddity::Kind::Codes:
        break;
    }
    return wording.say("The %1 numbers in %2 look like codes. A model would take a larger one to mean more.",
                       formatCount(fact.valueCount), column);
}

QString oddityTitle(const Oddity& oddity) {
    switch (oddity.kind) {
    case Oddity::Kind::Copies:
        return "Copied rows";
    case Oddity::Kind::Impossible:
        return "Impossible values";
    case Oddity::Kind::Spike:
        return "Spike at " + oddValueText(oddity.value, oddity.type);
    case Oddity::Kind::DateOrder:
        return "Dates out of order";
    case Oddity::Kind::Drift:
        return "Changes at " + oddValueText(oddity.value, oddity.otherType);
    case Oddity::Kind::Spellings:
        return "Other spellings";
    case Oddity::Kind::Codes:
        break;
    }
    return "Codes stored as numbers";
}

FigureTable odditiesTable(const std::vector<Oddity>& oddities) {
    FigureTable table{"Oddities", {"Oddity", "Column", "Rows"}};
    for (const Oddity& oddity : oddities)
        table.rows.push_back({{{oddityTitle(oddity)}, {oddity.column}, {formatCount(oddity.rows.size())}}});
    return table;
}

QString remedyName(const Oddity& oddity, Remedy remedy) {
    const bool isDrift = oddity.kind == Oddity::Kind::Drift;
    switch (remedy) {
    case Remedy::DropRows:
        return oddity.kind == Oddity::Kind::Copies ? "Drop the copies"
               : isDrift                           ? "Drop the earlier rows"
                                                   : "Drop these rows";
    case Remedy::MakeMissing:
        return isDrift ? "Make the earlier values missing" : "Make these values missing";
    case Remedy::MergeSpellings:
        return "Merge the spellings";
    case Remedy::MakeCategory:
        return "Make it a category";
    case Remedy::LeaveColumnOut:
        break;
    }
    return "Leave the column out";
}

} // namespace claimlens
