#include "engine/study/test_set.h"

#include "engine/core/random.h"
#include "engine/core/text.h"
#include "engine/present/verdict.h"
#include "engine/study/training.h"

namespace claimlens {
namespace {

std::uint64_t fingerprintOfRows(const StudyPlan& plan) {
    std::uint64_t hash = plan.table.rowCount();
    for (const RowIndex row : plan.split.test)
        hash = Random(hash ^ row).next();
    return hash;
}

/// Other claims in the same places, or another outcome of the same claims, have not been seen.
std::uint64_t fingerprintOf(const StudyPlan& plan) {
    std::uint64_t hash = fingerprintOfRows(plan);
    for (const RowIndex row : plan.split.test)
        hash = Random(hash ^ plan.outcome.labels[row]).next();
    return hash;
}

} // namespace

TestLook lookAtTestSet(const Comparison& validation, std::size_t model, const JobControl& job) {
    const StudyPlan& plan = validation.plan();
    const Standing& chosen = validation.standings()[model];
    if (plan.split.test.empty())
        throw DataError("This split has no test rows to reveal.");
    if (!chosen.rule)
        throw DataError(QString("%1 has no threshold to test. %2")
                            .arg(chosen.model->title, whyUndecided(chosen, validation.wording())));

    auto tested = std::make_shared<ModelResult>(*chosen.model);
    tested->assessed =
        scoredClaimsOf(plan, plan.split.test, scoreRows(plan, *tested, plan.table, plan.split.test, job));
    const Comparison test({validation.results().plan, {tested}}, validation.settings());
    const Assessment& assessment = test.standings().front().assessment;
    return {.modelTitle = tested->title,
            .rule = (test.isBinary() ? "threshold " + thresholdText(chosen) + ", " : QString()) +
                    describeOrigin(validation),
            .confusion = assessment.confusion,
            .cost = assessment.cost,
            .saving = test.savingOf(0),
            .reference = referenceName(test),
            .auc = tested->assessed.overallAuc(),
            .aucInterval = tested->assessed.overallAucInterval(),
            .testFingerprint = fingerprintOf(plan)};
}

void TestLedger::noteTraining(const StudyPlan& plan) {
    const std::uint64_t fingerprint = fingerprintOfRows(plan);
    if (trainedFingerprint_.value_or(fingerprint) != fingerprint)
        ++reshuffles_;
    trainedFingerprint_ = fingerprint;
    noteDecisionChange();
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
    return !looks_.empty() && std::ranges::count(looks_, fingerprintOf(plan), &TestLook::testFingerprint) > 0;
}

QString TestLedger::caveat() const {
    if (isFirstBlindLook())
        return "First look, with no change or reshuffle.";
    QString text = QString("%1, %2 since the first, and %3 of the split.")
                       .arg(counted(looks_.size(), "look"), counted(changes_, "change"),
                            counted(reshuffles_, "reshuffle"));
    if (changes_ > changesAtLastLook_)
        text += " The study has changed since this figure.";
    return text;
}

QString describeLook(const TestLook& look, const Wording& wording) {
    return QString("On %1, %2 costs %3, which is %4 %5 than %6. AUC %7.")
        .arg(wording.counted(look.confusion.total(), "test"), look.modelTitle, wording.money(look.cost),
             wording.money(std::abs(look.saving)), look.saving < 0 ? "more" : "less", look.reference,
             formatAuc(look.auc, look.aucInterval));
}

} // namespace claimlens
