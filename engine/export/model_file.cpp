#include "engine/export/model_file.h"

#include "engine/core/archive.h"
#include "engine/core/output_file.h"
#include "engine/core/text.h"
#include "engine/export/sql/sql_dialect.h"
#include "engine/models/forms/blend.h"
#include "engine/project/envelope.h"
#include "engine/project/project_file.h"
#include "engine/project/saved_parts.h"
#include "engine/shape/formula/writing.h"

#include <QFile>
#include <QFileInfo>
#include <QSet>

#include <algorithm>

namespace claimlens {
namespace {

void plainFields(auto& pipeline, auto& archive) {
    archive("title", pipeline.title);
    archive("learner", pipeline.learner);
    archive("input", pipeline.input);
    archive("steps", pipeline.steps);
    archive("scoreColumn", pipeline.scoreColumn);
    archive("predictors", pipeline.predictors);
    archive("baselines", pipeline.baselines);
    archive("givesProbabilities", pipeline.givesProbabilities);
    archive("decisionNames", pipeline.decisionNames);
    archive("identifierColumns", pipeline.identifierColumns);
    archive("amountColumn", pipeline.amountColumn);
    archive("steering", pipeline.policy.steering);
    archive("usualRule", pipeline.policy.usualRule);
    archive("rationedRule", pipeline.policy.rationedRule);
    archive("volume", pipeline.policy.volume);
    archive("dateColumn", pipeline.policy.dateColumn);
}

/// For the columns that reach the model only through a step. A level that a step names is the user's own
/// text, and stays so that other spellings still match it.
void dropRareLevelsBehindSteps(FittedPipeline& pipeline) {
    QString named;
    for (const Step& step : pipeline.steps.steps)
        if (const auto formula = step.asFormula(); formula && step.isOn)
            named += formula->formula;
    const auto dropFrom = [&](ExpectedFile& file) {
        for (ExpectedColumn& column : file.columns) {
            if (std::ranges::count(pipeline.predictors, column.name, &PredictorSource::column) > 0 &&
                !pipeline.steps.made.contains(column.name))
                continue;
            const QSet<QString> rare(column.rareLevels.begin(), column.rareLevels.end());
            column.levels.removeIf([&](const QString& level) {
                return rare.contains(level) && !named.contains(formulaText(level), Qt::CaseInsensitive);
            });
        }
    };
    dropFrom(pipeline.input);
    for (ExpectedJoin& join : pipeline.steps.neededJoins)
        dropFrom(join.file);
}

/// A level that only a few rows have, such as a surname, is those rows' own data. Pooled, it scores as an
/// unseen level does, so nothing needs it.
FittedPipeline withoutRareLevels(FittedPipeline pipeline) {
    dropRareLevelsBehindSteps(pipeline);
    pipeline.preparation = pipeline.preparation.withoutPooledLevels();
    for (std::size_t index = 0; index < pipeline.predictors.size(); ++index) {
        const PreparedPredictor& fitted = pipeline.preparation.predictors()[index];
        const auto isKept = [&](const QString& level) {
            return fitted.levelOf.contains(level) || fitted.levelOf.contains(levelKey(level));
        };
        if (!fitted.isCategory)
            continue;
        pipeline.baselines[index].keepOnly(isKept);
        // A predictor that a step makes is no column of the file.
        const auto column = std::ranges::find(pipeline.input.columns, fitted.name, &ExpectedColumn::name);
        if (column == pipeline.input.columns.end())
            continue;
        const auto dropped = static_cast<std::size_t>(column->levels.removeIf(std::not_fn(isKept)));
        column->rareCount =
            std::min(column->rowCount, column->rareCount + dropped * PreparationOptions().rareBelow);
    }
    return pipeline;
}

/// Scoring reads a table for each needed join and for no other step.
bool asksForEveryTable(const FittedSteps& fitted) {
    std::vector<std::size_t> withFiles;
    for (std::size_t step = 0; step < fitted.steps.size(); ++step)
        if (fitted.steps[step].isOn && fitted.steps[step].file())
            withFiles.push_back(step);
    const auto isJoin = [&](std::size_t step) {
        const auto* join = fitted.steps[step].as<JoinStep>();
        return join && !join->keys.empty();
    };
    return std::ranges::equal(withFiles, fitted.neededJoins, {}, {}, &ExpectedJoin::step) &&
           std::ranges::all_of(withFiles, isJoin);
}

bool holdsTrainingRows(const Scorer& scorer) {
    const auto* blend = formOf<Blend>(scorer.model.get());
    return blend ? std::ranges::any_of(blend->members(), holdsTrainingRows, &BlendMember::scorer)
                 : formOf<NearestRows>(scorer.model.get()) != nullptr;
}

FittedPipeline decodePipeline(const ArchiveReader& archive) {
    FittedPipeline pipeline;
    plainFields(pipeline, archive);
    const auto classCount = static_cast<std::size_t>(pipeline.decisionNames.size());
    const LossMatrix& steering = pipeline.policy.steering;
    ArchiveReader::require(classCount >= 2 && classCount <= maxClasses && steering.isWellFormed() &&
                           steering.classCount() == classCount);
    pipeline.policy.settings = saved::loadDecision(archive.record("decision"));
    pipeline.preparation = Preparation::load(archive.record("preparation"));
    pipeline.scorer = loadScorer(archive, pipeline.learner, pipeline.preparation.schema(), classCount);
    ArchiveReader::require(pipeline.scoreColumn.isEmpty() == (pipeline.scorer.model != nullptr) &&
                           pipeline.predictors.size() == pipeline.preparation.predictors().size() &&
                           pipeline.predictors.size() == pipeline.baselines.size() &&
                           std::ranges::all_of(pipeline.baselines, &PredictorBaseline::isWellFormed));
    ArchiveReader::require(!pipeline.policy.volume || pipeline.policy.volume->isWellFormed());
    ArchiveReader::require(asksForEveryTable(pipeline.steps));
    return pipeline;
}

} // namespace

bool isModelFile(const QString& path) {
    return fileStartsWith(path, modelSignature);
}

void saveModelFile(const QString& path, const FittedPipeline& pipeline, const JobControl& job) {
    if (holdsTrainingRows(pipeline.scorer))
        throw DataError(NotExportable{NotExportable::Kind::HoldsRows, pipeline.title});
    if (pipeline.steps.hasHistory())
        throw DataError(NotExportable{NotExportable::Kind::HoldsHistory, pipeline.title});
    FittedPipeline bare = withoutRareLevels(pipeline);
    for (Step& step : bare.steps.steps) {
        if (!step.isOn)
            step.action = {};
        else if (StepFile* file = step.file())
            file->path = QFileInfo(file->path).fileName();
    }
    ArchiveWriter archive;
    plainFields(bare, archive);
    archive("decision", bare.policy.settings);
    archive("preparation", bare.preparation);
    saveScorer(archive, bare.scorer);
    writeFileAtomically(path, sealEnvelope(archive.finish(), job, modelSignature));
}

FittedPipeline loadModelFile(const QString& path, const JobControl& job) {
    try {
        QFile file(path);
        if (!file.open(QIODevice::ReadOnly))
            throw DataError(file.errorString() + '.');
        return decodePipeline(ArchiveReader(openEnvelope(file.readAll(), job, modelSignature)));
    } catch (const Error& error) {
        throw DataError(CannotOpenProject{path, error.cause()});
    }
}

} // namespace claimlens
