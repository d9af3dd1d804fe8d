#pragma once

#include "engine/core/job_control.h"
#include "engine/core/settings.h"
#include "engine/prepare/features.h"
#include "engine/prepare/words/word_model.h"
#include "engine/table/table.h"

namespace claimlens {

class ArchiveReader;

struct PreparationOptions {
    enum class Imputation { Median, Mean };
    enum class MissingLevel { OwnLevel, MostFrequent };
    enum class Scaling { Standard, Range, None };

    Imputation imputation = Imputation::Median;
    bool missingIndicators = true;
    MissingLevel missingLevel = MissingLevel::OwnLevel;
    /// Levels with fewer training rows are pooled.
    std::size_t rareBelow = 5;
    Scaling scaling = Scaling::Standard;

    static SettingSpecs specs();
    static PreparationOptions from(const Settings& settings);
};

/// Which rows a preparation will be applied to.
enum class PreparedFor {
    AnyRows,
    /// Only those of the table that it is fitted from, as in a fold.
    TheSameTable,
};

/// What was learned about one predictor from training rows.
struct PreparedPredictor {
    QString name;
    bool isCategory = false;
    /// Its place in the schema, or -1 if it is constant in training and so dropped.
    std::int32_t feature = -1;
    std::int32_t indicatorFeature = -1;
    std::uint64_t missingInTraining = 0;

    double fill = 0;
    double minimum = 0;
    double maximum = 0;

    /// Some levels differ only in case or spacing, as codes can, so none is matched loosely.
    bool keepsSpellings = false;
    /// From the key of each level seen in training.
    std::map<QString, Level> levelOf{};
    Level missingLevel = 0;
    /// The pooled level if there is one, else the most frequent.
    Level unseenLevel = 0;
    std::uint64_t pooledLevels = 0;

    /// Only for free text, which is no category here: its scores are numbers, from `feature` onwards.
    std::optional<WordModel> words{};

    QString keyOf(const QString& level) const;

    bool operator==(const PreparedPredictor&) const = default;
    static void fields(auto& self, auto& archive) {
        archive("name", self.name);
        archive("isCategory", self.isCategory);
        archive("feature", self.feature);
        archive("indicatorFeature", self.indicatorFeature);
        archive("missingInTraining", self.missingInTraining);
        archive("fill", self.fill);
        archive("minimum", self.minimum);
        archive("maximum", self.maximum);
        archive("levelOf", self.levelOf);
        archive("missingLevel", self.missingLevel);
        archive("unseenLevel", self.unseenLevel);
        archive("pooledLevels", self.pooledLevels);
        archive("keepsSpellings", self.keepsSpellings);
        archive("words", self.words);
    }
};

struct PredictorChangedType {
    QString name;
    bool wasCategory = false;
};
QString inWords(const PredictorChangedType& fact, const Wording& wording);

/// By predictor, the scores of free text for every training row, none of which has seen that row's outcome.
using HeldOutWordScores = std::map<std::size_t, WordScores>;

/// Imputation, pooling and scaling, fitted on training rows and then applied alike to any row.
class Preparation {
public:
    /// `predictors` has the columns that were fitted, in the same order and of the same types.
    Features apply(const Table& predictors, const JobControl& job = {}) const;
    Features apply(const Table& predictors, std::span<const RowIndex> rows, const JobControl& job = {}) const;

    const Schema& schema() const { return schema_; }
    const std::vector<PreparedPredictor>& predictors() const { return predictors_; }

    /// Those of `rows` whose level of this predictor was never seen in training.
    Rows unseenRows(const Table& predictors, std::size_t predictor, std::span<const RowIndex> rows) const;

    /// Gives the same features, since a pooled level and an unseen one are prepared alike.
    Preparation withoutPooledLevels() const;

    static Preparation load(const ArchiveReader& archive);
    bool operator==(const Preparation&) const = default;
    static void fields(auto& self, auto& archive) {
        archive("predictors", self.predictors_);
        archive("schema", self.schema_);
    }

private:
    // Only a TrainingSet can fit, and it holds no other rows.
    friend class TrainingSet;
    static Preparation fit(const Table& predictors, std::span<const RowIndex> rows,
                           const HeldOutWordScores& texts, const PreparationOptions& options, PreparedFor use,
                           const JobControl& job);
    Features applyWith(const HeldOutWordScores& texts, const Table& predictors,
                       std::span<const RowIndex> rows, const JobControl& job) const;

    std::vector<PreparedPredictor> predictors_;
    Schema schema_;
};

} // namespace claimlens
