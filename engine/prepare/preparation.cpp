#include "engine/prepare/preparation.h"

#include "engine/core/archive.h"
#include "engine/core/parallel.h"
#include "engine/core/text.h"
#include "engine/prepare/predictor_fit.h"

namespace claimlens {
namespace {

const SettingSpec imputationSetting{.key = "prepare.impute",
                                    .label = "Missing numbers",
                                    .help = "The training value that fills a gap in a number.",
                                    .kind = SettingSpec::Kind::Choice,
                                    .defaultValue = "median",
                                    .choices = {{"median", "Training median"}, {"mean", "Training mean"}}};
const SettingSpec indicatorSetting{"prepare.indicators", "Mark filled gaps",
                                   "Gives the models a was-missing indicator for each number with gaps.",
                                   SettingSpec::Kind::Switch, "on"};
const SettingSpec missingLevelSetting{
    .key = "prepare.missing_level",
    .label = "Missing categories",
    .help = "What a gap in a category becomes.",
    .kind = SettingSpec::Kind::Choice,
    .defaultValue = "own",
    .choices = {{"own", "A level of their own"}, {"frequent", "Most frequent level"}}};
const SettingSpec rareSetting{"prepare.rare_below",
                              "Pool levels below",
                              "Levels with fewer training rows than this become one. 0 pools none.",
                              SettingSpec::Kind::Integer,
                              "5",
                              0,
                              1e6};
const SettingSpec scalingSetting{
    .key = "prepare.scale",
    .label = "Scaling for neighbours",
    .help = "Puts numbers on one footing before distances are measured.",
    .kind = SettingSpec::Kind::Choice,
    .defaultValue = "standard",
    .choices = {{"standard", "Standard deviations"}, {"range", "Training range"}, {"none", "None"}}};

void fillNumbers(const PreparedPredictor& fitted, const Column& column, std::span<const RowIndex> rows,
                 Features& features) {
    const auto values = column.numbers();
    if (fitted.feature >= 0) {
        auto& numbers = features.columns[fitted.feature].numbers;
        numbers = largeVector<double>(rows.size());
        for (std::size_t i = 0; i < rows.size(); ++i)
            numbers[i] = std::isnan(values[rows[i]]) ? fitted.fill : values[rows[i]];
    }
    if (fitted.indicatorFeature >= 0) {
        const Level present = 1 - fitted.missingLevel;
        auto& levels = features.columns[fitted.indicatorFeature].levels;
        levels = largeVector<Level>(rows.size());
        for (std::size_t i = 0; i < rows.size(); ++i)
            levels[i] = std::isnan(values[rows[i]]) ? fitted.missingLevel : present;
    }
}

void fillLevels(const PreparedPredictor& fitted, const Column& column, std::span<const RowIndex> rows,
                Features& features) {
    if (fitted.feature < 0)
        return;
    std::vector<Level> levelOfCode{fitted.missingLevel};
    for (const QString& name : column.levels()) {
        const auto found = fitted.levelOf.find(fitted.keyOf(name));
        levelOfCode.push_back(found == fitted.levelOf.end() ? fitted.unseenLevel : found->second);
    }
    auto& levels = features.columns[fitted.feature].levels;
    levels = largeVector<Level>(rows.size());
    const auto codes = column.codes();
    for (std::size_t i = 0; i < rows.size(); ++i)
        levels[i] = levelOfCode[codes[rows[i]] - missingCode];
}

void fillWordScores(const PreparedPredictor& fitted, const WordScores& scores, std::span<const RowIndex> rows,
                    Features& features) {
    for (std::size_t score = 0; fitted.feature >= 0 && score < scores.size(); ++score)
        features.columns[fitted.feature + score].numbers = gather(scores[score], rows);
}

} // namespace

QString PreparedPredictor::keyOf(const QString& level) const {
    return keepsSpellings ? level : levelKey(level);
}

SettingSpecs PreparationOptions::specs() {
    return {&imputationSetting, &indicatorSetting, &missingLevelSetting, &rareSetting, &scalingSetting};
}

PreparationOptions PreparationOptions::from(const Settings& settings) {
    return {.imputation = settings.choice<Imputation>(imputationSetting),
            .missingIndicators = settings.isOn(indicatorSetting),
            .missingLevel = settings.choice<MissingLevel>(missingLevelSetting),
            .rareBelow = static_cast<std::size_t>(settings.integer(rareSetting)),
            .scaling = settings.choice<Scaling>(scalingSetting)};
}

Preparation Preparation::fit(const Table& predictors, std::span<const RowIndex> rows,
                             const HeldOutWordScores& texts, const PreparationOptions& options,
                             PreparedFor use, const JobControl& job) {
    std::vector<PredictorFit> fits(predictors.columnCount());
    parallelFor(fits.size(), [&](std::size_t index) {
        job.throwIfCancelled();
        const Column& column = predictors.column(index);
        fits[index] = texts.contains(index) ? fitWordScores(column.name(), texts.at(index), rows, options)
                                            : fitPredictor(column, rows, options, use);
    });

    Preparation preparation;
    for (PredictorFit& each : fits) {
        const auto add = [&](std::optional<Feature>& feature) {
            if (!feature)
                return -1;
            feature->predictor = static_cast<std::uint32_t>(preparation.predictors_.size());
            preparation.schema_.push_back(std::move(*feature));
            return static_cast<int>(preparation.schema_.size()) - 1;
        };
        each.predictor.feature = add(each.feature);
        for (std::optional<Feature>& further : each.furtherFeatures)
            add(further);
        each.predictor.indicatorFeature = add(each.indicator);
        preparation.predictors_.push_back(std::move(each.predictor));
    }
    return preparation;
}

Features Preparation::apply(const Table& predictors, const JobControl& job) const {
    return apply(predictors, allRows(predictors.rowCount()), job);
}

Features Preparation::apply(const Table& predictors, std::span<const RowIndex> rows,
                            const JobControl& job) const {
    return applyWith({}, predictors, rows, job);
}

Features Preparation::applyWith(const HeldOutWordScores& texts, const Table& predictors,
                                std::span<const RowIndex> rows, const JobControl& job) const {
    Features features{schema_, std::vector<FeatureColumn>(schema_.size()), rows.size()};
    parallelFor(predictors_.size(), [&](std::size_t index) {
        job.throwIfCancelled();
        const PreparedPredictor& fitted = predictors_[index];
        const Column& column = predictors.column(index);
        const bool wasWritten = fitted.isCategory || fitted.words || texts.contains(index);
        if (column.isCategory() != wasWritten)
            throw DataError(PredictorChangedType{fitted.name, wasWritten});
        if (texts.contains(index))
            fillWordScores(fitted, texts.at(index), rows, features);
        else if (fitted.words)
            fillWordScores(fitted, fitted.words->scoresOf(column, rows, job), allRows(rows.size()), features);
        else
            (fitted.isCategory ? fillLevels : fillNumbers)(fitted, column, rows, features);
    });
    return features;
}

Rows Preparation::unseenRows(const Table& predictors, std::size_t predictor,
                             std::span<const RowIndex> rows) const {
    const PreparedPredictor& fitted = predictors_[predictor];
    if (!fitted.isCategory || fitted.feature < 0)
        return {};
    const Column& column = predictors.column(predictor);
    std::vector<bool> isUnseen;
    for (const QString& name : column.levels())
        isUnseen.push_back(!fitted.levelOf.contains(fitted.keyOf(name)));
    Rows unseen;
    for (const RowIndex row : rows)
        if (!column.isMissing(row) && isUnseen[column.codes()[row]])
            unseen.push_back(row);
    return unseen;
}

Preparation Preparation::withoutPooledLevels() const {
    Preparation bare = *this;
    for (PreparedPredictor& fitted : bare.predictors_)
        if (fitted.pooledLevels > 0 || fitted.feature < 0)
            std::erase_if(fitted.levelOf,
                          [&](const auto& entry) { return entry.second == fitted.unseenLevel; });
    return bare;
}

Preparation Preparation::load(const ArchiveReader& archive) {
    auto preparation = archive.take<Preparation>();
    // Each feature must be filled, in order, by a predictor of its kind and with levels that it has.
    std::size_t next = 0;
    const auto levelCountOf = [&](std::int32_t feature, std::size_t predictor) {
        ArchiveReader::require(static_cast<std::size_t>(feature) == next &&
                               next < preparation.schema_.size());
        const Feature& claimed = preparation.schema_[next++];
        ArchiveReader::require(claimed.predictor == predictor && std::isfinite(claimed.centre) &&
                               claimed.spread > 0 && claimed.levels.size() <= maxLevels);
        return claimed.levels.size();
    };
    for (std::size_t index = 0; index < preparation.predictors_.size(); ++index) {
        const PreparedPredictor& fitted = preparation.predictors_[index];
        if (fitted.feature >= 0) {
            const qsizetype levels = levelCountOf(fitted.feature, index);
            ArchiveReader::require(fitted.isCategory
                                       ? levels > std::max<int>({1, fitted.missingLevel, fitted.unseenLevel})
                                       : levels == 0 && std::isfinite(fitted.fill));
            for (const auto& [key, level] : fitted.levelOf)
                ArchiveReader::require(level < levels);
        }
        if (fitted.words) {
            ArchiveReader::require(fitted.words->isSound() && !fitted.isCategory &&
                                   fitted.indicatorFeature < 0);
            for (std::size_t score = 1; fitted.feature >= 0 && score < fitted.words->scoreCount(); ++score)
                ArchiveReader::require(levelCountOf(static_cast<std::int32_t>(next), index) == 0);
        }
        if (fitted.indicatorFeature >= 0)
            ArchiveReader::require(levelCountOf(fitted.indicatorFeature, index) == 2 && !fitted.isCategory &&
                                   fitted.missingLevel < 2);
    }
    ArchiveReader::require(next == preparation.schema_.size());
    return preparation;
}

} // namespace claimlens
