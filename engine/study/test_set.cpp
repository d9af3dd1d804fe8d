#include "engine/study/test_set.h"

#include "engine/core/random.h"
#include "engine/study/roc_curves.h"
#include "engine/study/training.h"

namespace claimlens {
namespace {

std::uint64_t fingerprintOfRows(const StudyPlan& plan) {
    std::uint64_t hash = plan.table.rowCount();
    for (const RowIndex row : plan.split.test)
        hash = Random(hash ^ row).next();
    return hash;
}

} // namespace

std::uint64_t testFingerprintOf(const StudyPlan& plan) {
    std::uint64_t hash = fingerprintOfRows(plan);
    for (const RowIndex row : plan.split.test)
        hash = Random(hash ^ plan.outcome.labels[row]).next();
    return hash;
}

Comparison scoreTestSet(const Comparison& validation, std::size_t model, const JobControl& job) {
    const StudyPlan& plan = validation.plan();
    const Standing& chosen = validation.standings()[model];
    if (plan.split.test.empty())
        throw DataError(NoTestRows{});
    if (!chosen.rule)
        throw DataError(NothingToTest{chosen});

    auto tested = std::make_shared<ModelResult>(*chosen.model);
    tested->assessed =
        scoredClaimsOf(plan, plan.split.test, scoreRows(plan, *tested, plan.table, plan.split.test, job));
    return {{validation.results().plan, {tested}}, validation.settings()};
}

std::vector<TestedClass> testedClassesOf(const Comparison& test) {
    const ScoredClaims& scored = test.results().models.front()->assessed;
    std::vector<TestedClass> classes;
    for (const QString& name : test.plan().outcome.classNames) {
        const auto positive = static_cast<ClassIndex>(classes.size());
        const std::optional<RocCurve> curve =
            test.isBinary() && positive == 0 ? std::nullopt : rocCurveOf(scored, positive);
        classes.push_back(curve ? TestedClass{name, curve->falsePositiveRates, curve->sensitivities,
                                              curve->auc, test.designEffects(0, positive)}
                                : TestedClass{name});
    }
    return classes;
}

void TestLedger::noteTraining(const StudyPlan& plan) {
    if (looks_.empty())
        ++runsBeforeFirstLook_;
    noteSplit(plan);
    noteDecisionChange();
}

void TestLedger::noteSplit(const StudyPlan& plan) {
    const std::uint64_t fingerprint = fingerprintOfRows(plan);
    if (trainedFingerprint_.value_or(fingerprint) != fingerprint)
        ++reshuffles_;
    trainedFingerprint_ = fingerprint;
}

void TestLedger::noteRowsMoved() {
    constexpr std::uint64_t ofNoSplit = 0;
    if (trainedFingerprint_)
        trainedFingerprint_ = ofNoSplit;
}

void TestLedger::noteDecisionChange() {
    if (!looks_.empty())
        ++changes_;
}

void TestLedger::noteLook(TestLook look) {
    looks_.push_back(std::move(look));
    changesAtLastLook_ = changes_;
}

bool TestLedger::hasRevealed(const StudyPlan& plan) const {
    return !looks_.empty() &&
           std::ranges::count(looks_, testFingerprintOf(plan), &TestLook::testFingerprint) > 0;
}

} // namespace claimlens
