#include "engine/pipeline/matching/units.h"

#include <algorithm>

namespace claimlens {
namespace {

/// Equal for km and KM, or day and days.
QString unitKey(const QString& unit) {
    // The s of ms is no plural.
    constexpr qsizetype shortestPlural = 3;
    const QString key = unit.toCaseFolded();
    return key.size() >= shortestPlural && key.endsWith('s') ? key.chopped(1) : key;
}

/// The codes of the currencies that a sign can mean.
QStringList currenciesMeantBy(const QString& sign) {
    static const std::map<QString, QStringList> codes{
        {"$", {"USD", "AUD", "CAD", "NZD", "MXN", "SGD", "HKD"}},
        {"US$", {"USD"}},
        {"A$", {"AUD"}},
        {"C$", {"CAD"}},
        {"NZ$", {"NZD"}},
        {"HK$", {"HKD"}},
        {"S$", {"SGD"}},
        {"R$", {"BRL"}},
        {"€", {"EUR"}},
        {"£", {"GBP"}},
        {"¥", {"JPY", "CNY"}},
        {"₹", {"INR"}},
        {"Rs", {"INR"}},
        {"Fr", {"CHF"}},
        {"kr", {"SEK", "NOK", "DKK"}},
        {"zł", {"PLN"}},
        {"Kč", {"CZK"}}};
    const QString bare = QString(sign).remove('.');
    const auto found = codes.find(bare);
    return found == codes.end() ? QStringList{bare} : found->second;
}

} // namespace

std::optional<OtherUnit> unitChangeBetween(const ColumnConventions& study, const ColumnConventions& file) {
    if (!study.unit.isEmpty() && !file.unit.isEmpty() && unitKey(study.unit) != unitKey(file.unit))
        return OtherUnit{study.unit, file.unit};
    if (study.currencies.isEmpty())
        return std::nullopt;
    QStringList known;
    for (const QString& sign : study.currencies)
        known += currenciesMeantBy(sign);
    for (const QString& sign : file.currencies)
        if (std::ranges::none_of(currenciesMeantBy(sign),
                                 [&](const QString& code) { return known.contains(code); }))
            return OtherUnit{study.currencies.front(), sign};
    return std::nullopt;
}

} // namespace claimlens
