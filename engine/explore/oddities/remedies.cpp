#include "engine/explore/oddities/remedies.h"

#include "engine/shape/formula/writing.h"
#include "engine/shape/step.h"

namespace claimlens {
namespace {

/// A formula that is true in the oddity's rows.
QString conditionOfOddity(const Oddity& oddity) {
    const QString column = formulaName(oddity.column);
    const auto compared = [&](const char* sign, double value) {
        return column + ' ' + sign + ' ' + formulaValue(value, oddity.type);
    };
    if (oddity.kind == Oddity::Kind::Spike)
        return compared("=", oddity.value);
    if (oddity.kind == Oddity::Kind::DateOrder)
        return QString("DAYS(%1, %2) < 0").arg(column, formulaName(oddity.other));
    if (oddity.kind == Oddity::Kind::Drift)
        return formulaName(oddity.other) + " < " + formulaValue(oddity.value, oddity.otherType);
    if (oddity.high == Band::open)
        return compared("<", oddity.low);
    if (oddity.low == -Band::open)
        return compared(">", oddity.high);
    return QString("OR(%1, %2)").arg(compared("<", oddity.low), compared(">", oddity.high));
}

} // namespace

std::vector<Remedy> remediesFor(const Oddity& oddity) {
    switch (oddity.kind) {
    case Oddity::Kind::Copies:
        return {Remedy::DropRows};
    case Oddity::Kind::Impossible:
    case Oddity::Kind::Spike:
        return {Remedy::MakeMissing, Remedy::DropRows};
    case Oddity::Kind::DateOrder:
        return {Remedy::DropRows, Remedy::MakeMissing};
    case Oddity::Kind::Drift:
        return {Remedy::MakeMissing, Remedy::DropRows, Remedy::LeaveColumnOut};
    case Oddity::Kind::Spellings:
        return {Remedy::MergeSpellings};
    case Oddity::Kind::Codes:
        break;
    }
    return {Remedy::MakeCategory};
}

void applyRemedy(StudySettings& settings, const Oddity& oddity, Remedy remedy) {
    switch (remedy) {
    case Remedy::DropRows:
        if (oddity.kind == Oddity::Kind::Copies)
            settings.steps.push_back({DropCopiesStep{oddity.ignored}});
        else
            settings.steps.push_back({FilterStep{.condition = conditionOfOddity(oddity), .drops = true}});
        break;
    case Remedy::MakeMissing: {
        const QString column = formulaName(oddity.column);
        QString formula = QString("IF(%1, BLANK(), %2)").arg(conditionOfOddity(oddity), column);
        // A gap in the other column leaves the condition open, and must not cost this one its value.
        if (!oddity.other.isEmpty())
            formula = QString("IF(ISBLANK(%1), %2, %3)").arg(formulaName(oddity.other), column, formula);
        settings.steps.push_back({FormulaStep{.name = oddity.column, .formula = formula, .replaces = true}});
        break;
    }
    case Remedy::MergeSpellings:
        settings.steps.push_back({MergeStep{oddity.column, oddity.spellings}});
        break;
    case Remedy::MakeCategory:
        settings.types[oddity.column] = ColumnType::Category;
        break;
    case Remedy::LeaveColumnOut:
        settings.roles[oddity.column] = Role::Excluded;
        break;
    }
}

} // namespace claimlens
