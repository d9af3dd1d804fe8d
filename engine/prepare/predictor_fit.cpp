#include "engine/prepare/predictor_fit.h"

#include "engine/core/moments_simd.h"
#include "engine/core/text.h"

#include <QSet>

#include <algorithm>

namespace claimlens {
namespace {

double medianOf(std::vector<double> values) {
    std::erase_if(values, [](double value) { return std::isnan(value); });
    const auto upper = values.begin() + static_cast<std::ptrdiff_t>(values.size() / 2);
    std::ranges::nth_element(values, upper);
    return values.size() % 2 == 1 ? *upper : std::midpoint(*std::max_element(values.begin(), upper), *upper);
}

PredictorFit fitNumber(const Column& column, std::span<const RowIndex> rows,
                       const PreparationOptions& options, PreparedFor use) {
    const std::vector<double> values = gather(column.numbers(), rows);
    const auto [lowest, highest, missing] = rangeOf(values);
    const std::size_t present = values.size() - missing;
    PredictorFit fit{{.name = column.name(), .missingInTraining = missing}};
    if (present == 0)
        return fit;

    PreparedPredictor& fitted = fit.predictor;
    fitted.minimum = lowest;
    fitted.maximum = highest;
    if (missing > 0 && options.missingIndicators) {
        fitted.missingLevel = missing > present ? 0 : 1;
        fit.indicator = Feature{.name = column.name() + " missing", .levels = {"no"}};
        fit.indicator->levels.insert(fitted.missingLevel, "yes");
    }
    if (lowest == highest)
        return fit;

    // Sums are taken in a power of two near the largest value, which is exact and cannot overflow.
    const double unit = std::ldexp(1.0, std::max(std::ilogb(std::max(-lowest, highest)), -1000));
    const double perUnit = 1 / unit;
    const double sum = momentsOf(values, perUnit, 0).sum;
    // The median is slow, and goes unused if no gap will ever be met.
    const bool mayFill = use == PreparedFor::AnyRows || rangeOf(column.numbers()).gaps > 0;
    fitted.fill = mayFill && options.imputation == PreparationOptions::Imputation::Median
                      ? medianOf(values)
                      : sum / static_cast<double>(present) * unit;

    fit.feature = Feature{column.name()};
    if (options.scaling == PreparationOptions::Scaling::Standard) {
        const double filled = fitted.fill * perUnit;
        const double mean = (sum + filled * static_cast<double>(missing)) / static_cast<double>(rows.size());
        const double squares = (filled - mean) * (filled - mean) * static_cast<double>(missing) +
                               momentsOf(values, perUnit, mean).squares;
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

/// Reading joins the spellings of a level, unless they are codes, in which a1 is not A1.
bool hasSpellingsApart(const Column& column) {
    QSet<QString> keys;
    for (const QString& level : column.levels())
        keys.insert(levelKey(level));
    return keys.size() < column.levels().size();
}

/// Most frequent first, then by name: the column's own order of levels depends on rows outside training.
std::vector<LevelTally> tallyLevels(const Column& column, const PreparedPredictor& fitted,
                                    std::span<const std::size_t> countOfCode) {
    std::map<QString, LevelTally> byKey;
    for (qsizetype code = 0; code < column.levels().size(); ++code) {
        if (countOfCode[code] == 0)
            continue;
        const QString& name = column.levels()[code];
        const QString key = fitted.keyOf(name);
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
    PredictorFit fit{{.name = column.name(), .isCategory = true, .missingInTraining = missing}};
    PreparedPredictor& fitted = fit.predictor;
    fitted.keepsSpellings = hasSpellingsApart(column);
    std::vector<LevelTally> levels = tallyLevels(column, fitted, std::span(counts).subspan(1));
    if (levels.empty())
        return fit;
    const bool hasMissingLevel =
        missing > 0 && options.missingLevel == PreparationOptions::MissingLevel::OwnLevel;
    const QString mostFrequentKey = levels.front().keys.front();
    if (!hasMissingLevel)
        levels.front().count += missing;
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

PredictorFit fitWordScores(const QString& name, const WordScores& scores, std::span<const RowIndex> rows,
                           const PreparationOptions& options) {
    PredictorFit fit{{.name = name}};
    std::vector<std::optional<Feature>> features;
    const QString own = name + " (words)";
    bool varies = false;
    for (const std::vector<double>& values : scores) {
        const PredictorFit number =
            fitNumber(Column::ofNumbers(own, values), rows, options, PreparedFor::TheSameTable);
        varies = varies || number.feature;
        if (features.empty()) {
            fit.predictor.minimum = number.predictor.minimum;
            fit.predictor.maximum = number.predictor.maximum;
        }
        features.emplace_back(number.feature.value_or(Feature{own}));
    }
    if (varies) {
        fit.feature = features.front();
        fit.furtherFeatures.assign(features.begin() + 1, features.end());
    }
    return fit;
}

} // namespace claimlens
