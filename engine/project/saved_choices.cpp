#include "engine/core/typed_number.h"
#include "engine/models/learners.h"
#include "engine/prepare/outcome_values.h"
#include "engine/project/saved_parts.h"
#include "engine/table/distinct.h"

#include <algorithm>

namespace claimlens::saved {
namespace {

/// What an outcome meant before spellings of yes were merged and undecided values left out.
OutcomeDefinition withEveryOtherValueNegative(const OutcomeDefinition& outcome, const Table& table) {
    const auto index = table.find(outcome.column);
    if (!index || outcome.kind != OutcomeDefinition::Kind::Values)
        return outcome;
    const Column& column = table.column(*index);
    return OutcomeValues(distinctValues(column).texts(column), column.type()).takenLiterally(outcome);
}

/// A saved 1.125 has one reading, whatever the locale of whoever opens it.
QString asTyped(const SettingSpec& spec, const QString& saved) {
    return spec.kind == SettingSpec::Kind::Number ? formatTyped(saved.toDouble()) : saved;
}

} // namespace

void saveSettings(ArchiveWriter& archive, const StudySettings& settings) {
    // Defaults are saved too, since a later version may have others.
    std::map<QString, QString> values;
    for (const SettingSpec* spec : studySpecs())
        values[spec->key] = settings.values.text(*spec);
    QStringList knownModels;
    for (const Learner& learner : learners())
        knownModels << learner.name;
    archive("outcome", settings.outcome);
    archive("roles", settings.roles);
    archive("types", settings.types);
    archive("skippedModels", settings.skippedModels);
    archive("knownModels", knownModels);
    archive("values", values);
    archive("steps", settings.steps);
}

StudySettings loadSettings(const ArchiveReader& archive, const Table& table, const StepTables& stepTables) {
    StudySettings settings{.steps = loadSteps(archive, stepTables)};
    archive("outcome", settings.outcome);
    archive("roles", settings.roles);
    archive("types", settings.types);
    archive("skippedModels", settings.skippedModels);
    ArchiveReader::require(std::isfinite(settings.outcome.threshold));
    if (!archive.record("outcome").has("negatives"))
        settings.outcome = withEveryOtherValueNegative(settings.outcome, table);
    for (const auto& [name, role] : settings.roles)
        ArchiveReader::require(std::ranges::count(choosableRoles, role) == 1);

    // A learner that came after the project was never asked for.
    const auto knownModels = archive.take<QStringList>("knownModels");
    for (const Learner& learner : learners())
        if (!knownModels.contains(learner.name) && !settings.skippedModels.contains(learner.name))
            settings.skippedModels << learner.name;

    const auto values = archive.take<std::map<QString, QString>>("values");
    for (const SettingSpec* spec : studySpecs()) {
        if (const auto found = values.find(spec->key); found != values.end())
            settings.values.set(*spec, asTyped(*spec, found->second));
        else if (spec->valueInOlderProjects)
            settings.values.set(*spec, *spec->valueInOlderProjects);
    }
    return settings;
}

DecisionSettings loadDecision(const ArchiveReader& archive) {
    auto decision = archive.take<DecisionSettings>();
    ArchiveReader::require(decision.losses.isWellFormed() && decision.losses.classCount() <= maxClasses);
    // Far beyond what can be typed, and small enough that no total overflows.
    constexpr double absurdLoss = 1e100;
    for (const Loss& loss : decision.losses.cells())
        ArchiveReader::require(std::abs(loss.fixed) < absurdLoss && std::abs(loss.share) < absurdLoss);
    ArchiveReader::require(!std::isnan(decision.handThreshold) && decision.target.atLeast >= 0 &&
                           decision.target.atLeast <= 1 &&
                           std::ranges::count(RateTarget::metrics, decision.target.metric) == 1);
    if (decision.capacity)
        ArchiveReader::require(Capacity::parse(decision.capacity->text()) == *decision.capacity);
    for (const Pace& pace : {decision.reviewer, decision.volume.value_or(decision.reviewer)})
        ArchiveReader::require(Pace::parse(pace.text(), {}) == pace);
    for (const Grouping& grouping : decision.breakdowns())
        ArchiveReader::require(Grouping::parse(grouping.column, grouping.cutsText(), {}) == grouping);
    return decision;
}

TestLedger loadLedger(const ArchiveReader& archive) {
    auto ledger = archive.take<TestLedger>();
    const auto arePossible = [](const DesignEffects& effects) {
        return std::ranges::all_of(effects, [](double effect) { return effect > 0; });
    };
    for (const TestLook& look : ledger.looks()) {
        ArchiveReader::require(look.confusion.isWellFormed() && look.confusion.classCount() <= maxClasses &&
                               look.confusion.total() > 0 && arePossible(look.effects));
        ArchiveReader::require(look.classes.empty() || look.classes.size() == look.confusion.classCount());
        for (const TestedClass& each : look.classes)
            ArchiveReader::require(each.falsePositiveRates.size() == each.sensitivities.size() &&
                                   arePossible(each.effects));
    }
    return ledger;
}

} // namespace claimlens::saved
