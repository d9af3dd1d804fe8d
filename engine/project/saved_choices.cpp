#include "engine/project/saved_parts.h"

#include <algorithm>

namespace claimlens::saved {

void saveSettings(ArchiveWriter& archive, const StudySettings& settings) {
    // Defaults are saved too, since a later version may have others.
    std::map<QString, QString> values;
    for (const SettingSpec* spec : studySpecs())
        values[spec->key] = settings.values.text(*spec);
    archive(settings.outcome, settings.roles, settings.types, settings.skippedModels, values);
}

StudySettings loadSettings(ArchiveReader& archive) {
    StudySettings settings;
    archive(settings.outcome, settings.roles, settings.types, settings.skippedModels);
    requireUpTo(settings.outcome.kind, OutcomeDefinition::Kind::Classes);
    ArchiveReader::require(std::isfinite(settings.outcome.threshold));
    for (const auto& [name, role] : settings.roles)
        requireUpTo(role, choosableRoles.back());
    for (const auto& [name, type] : settings.types)
        requireUpTo(type, ColumnType::Date);
    for (const auto& [key, value] : archive.take<std::map<QString, QString>>())
        settings.values.set(studySpecNamed(key), value);
    return settings;
}

DecisionSettings loadDecision(ArchiveReader& archive) {
    auto decision = archive.take<DecisionSettings>();
    ArchiveReader::require(decision.losses.isWellFormed() && decision.losses.classCount() <= maxClasses);
    // Far beyond what can be typed, and small enough that no total overflows.
    constexpr double absurdLoss = 1e100;
    for (const Loss& loss : decision.losses.cells())
        ArchiveReader::require(std::abs(loss.fixed) < absurdLoss && std::abs(loss.share) < absurdLoss);
    requireUpTo(decision.origin, ThresholdOrigin::Hand);
    ArchiveReader::require(!std::isnan(decision.handThreshold) && decision.target.atLeast >= 0 &&
                           decision.target.atLeast <= 1 &&
                           std::ranges::count(RateTarget::metrics, decision.target.metric) == 1);
    if (decision.capacity)
        ArchiveReader::require(Capacity::parse(decision.capacity->text()) == *decision.capacity);
    return decision;
}

TestLedger loadLedger(ArchiveReader& archive) {
    auto ledger = archive.take<TestLedger>();
    for (const TestLook& look : ledger.looks())
        ArchiveReader::require(look.confusion.isWellFormed() && look.confusion.classCount() <= maxClasses &&
                               look.confusion.total() > 0);
    return ledger;
}

} // namespace claimlens::saved
