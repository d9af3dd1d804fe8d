#include "engine/prepare/predictor_fit.h"

#include "engine/core/text.h"

#include <algorithm>

namespace claimlens {
namespace {

double medianOf(std::vector<double> values) {
    const auto upper = values.begin() + static_cast<std::ptrdiff_t>(values.size() / 2);
    std::ranges::nth_element(values, upper);
    return values.size() % 2 == 1 ? *upper : std::midpoint(*std::max_element(values.begin(), upper), *upper);
}

PredictorFit fitNumber(const Column& column, std::span<const RowIndex> rows,
                       const PreparationOptions& options, PreparedFor use) {
    std::vector<double> present = gather(column.numbers(), rows);
    std::erase_if(present, [](double value) { return std::isnan(value); });
    const std::size_t missing = rows.size() - present.size();
    PredictorFit fit{{.name = column.name(), .missingInTraining = missing}};
    if (present.empty())
        return fit;

    PreparedPredictor& fitted = fit.predictor;
    const auto [lowest, highest] = std::ranges::minmax(present);
    fitted.minimum = lowest;
    fitted.maximum = highest;
    if (missing > 0 && options.missingIndicators) {
        fitted.missingLevel = missing > present.size() ? 0 : 1;
        fit.indicator = Feature{.name = column.name() + " missing", .levels = {"no"}};
        fit.indicator->levels.insert(fitted.missingLevel, "yes");
    }
    if (lowest == highest)
        return fit;

    // Sums are taken in a power of two near the largest value, which is exact and cannot overflow.
    const double unit = std::ldexp(1.0, std::max(std::ilogb(std::max(-lowest, highest)), -1000));
    const double perUnit = 1 / unit;
    double sum = 0;
    for (const double value : present)
        sum += value * perUnit;
    // The median is slow, and goes unused if no gap will ever be met.
    const bool mayFill =
        use == PreparedFor::AnyRows ||
        std::ranges::any_of(column.numbers(), [](double value) { return std::isnan(value); });
    fitted.fill = mayFill && options.imputation == PreparationOptions::Imputation::Median
                      ? medianOf(present)
                      : sum / static_cast<double>(present.size()) * unit;

    fit.feature = Feature{column.name()};
    if (options.scaling == PreparationOptions::Scaling::Standard) {
        const double filled = fitted.fill * perUnit;
        const double mean = (sum + filled * static_cast<double>(missing)) / static_cast<double>(rows.size());
        double squares = (filled - mean) * (filled - mean) * static_cast<double>(missing);
        for (const double value : present)
            squares += (value * perUnit - mean) * (value * perUnit - mean);
        fit.feature->centre = mean * unit;
        fit.feature->spread = std::sqrt(squares / static_cast<double>(rows.size() - 1)) * unit;
    } else if (options.scaling == PreparationOptions::Scaling::Range) {
        fit.feature->centre = lowest;
        fit.feature->spread = highest - lowest;
    }
    return fit;
}

struct LevelTally {
    QString name;
    std::size_t count = 0;
    QStringList keys{};
    bool takesMissing = false;
    bool isPool = false;
};

void sortByFrequency(std::vector<LevelTally>& levels) {
    std::ranges::stable_sort(levels, std::greater(), &LevelTally::count);
}

/// Most frequent first, then by name: the column's own order of levels depends on rows outside training.
std::vector<LevelTally> tallyLevels(const Column& column, std::span<const std::size_t> countOfCode) {
    std::map<QString, LevelTally> byKey;
    for (qsizetype code = 0; code < column.levels().size(); ++code) {
        if (countOfCode[code] == 0)
            continue;
        const QString& name = column.levels()[code];
        const QString key = levelKey(name);
        byKey.try_emplace(key, LevelTally{name, 0, {key}}).first->second.count += countOfCode[code];
    }
    std::vector<LevelTally> levels;
    levels.reserve(byKey.size());
    for (auto& [key, level] : byKey)
        levels.push_back(std::move(level));
    sortByFrequency(levels);
    return levels;
}

/// Returns how many levels were pooled. One rare level alone keeps its name.
std::size_t poolRareLevels(std::vector<LevelTally>& levels, std::size_t rareBelow) {
    const auto common =
        std::ranges::count_if(levels, [&](const auto& level) { return level.count >= rareBelow; });
    const auto firstRare = levels.begin() + std::min<std::ptrdiff_t>(common, maxLevels - 2);
    const auto rare = static_cast<std::size_t>(levels.end() - firstRare);
    if (rare < 2)
        return 0;
    LevelTally pool{.name = "(other)", .isPool = true};
    for (auto level = firstRare; level != levels.end(); ++level) {
        pool.count += level->count;
        pool.keys += level->keys;
    }
    levels.erase(firstRare, levels.end());
    levels.push_back(std::move(pool));
    return rare;
}

PredictorFit fitCategory(const Column& column, std::span<const RowIndex> rows,
                         const PreparationOptions& options) {
    std::vector<std::size_t> counts(column.levels().size() + 1);
    const auto codes = column.codes();
    for (const RowIndex row : rows)
        ++counts[codes[row] - missingCode];
    const std::size_t missing = counts.front();
    std::vector<LevelTally> levels = tallyLevels(column, std::span(counts).subspan(1));

    PredictorFit fit{{.name = column.name(), .isCategory = true, .missingInTraining = missing}};
    if (levels.empty())
        return fit;
    const bool hasMissingLevel =
        missing > 0 && options.missingLevel == PreparationOptions::MissingLevel::OwnLevel;
    const QString mostFrequentKey = levels.front().keys.front();
    if (!hasMissingLevel)
        levels.front().count += missing;
    PreparedPredictor& fitted = fit.predictor;
    fitted.pooledLevels = poolRareLevels(levels, options.rareBelow);
    if (hasMissingLevel)
        levels.push_back({.name = "(missing)", .count = missing, .takesMissing = true});
    if (levels.size() < 2)
        return fit;

    sortByFrequency(levels);
    fit.feature = Feature{column.name()};
    for (const LevelTally& level : levels) {
        const auto index = static_cast<Level>(fit.feature->levels.size());
        fit.feature->levels << level.name;
        for (const QString& key : level.keys)
            fitted.levelOf.emplace(key, index);
        if (level.takesMissing)
            fitted.missingLevel = index;
        if (level.isPool)
            fitted.unseenLevel = index;
    }
    if (!hasMissingLevel)
        fitted.missingLevel = fitted.levelOf.at(mostFrequentKey);
    return fit;
}

} // namespace

PredictorFit fitPredictor(const Column& column, std::span<const RowIndex> rows,
                          const PreparationOptions& options, PreparedFor use) {
    return column.isCategory() ? fitCategory(column, rows, options) : fitNumber(column, rows, options, use);
}

} // namespace claimlens
