#include "engine/present/test_set_words.h"

#include "engine/core/text.h"
#include "engine/present/verdict.h"

#include <cmath>

namespace claimlens {

QString inWords(const NoTestRows& /*fact*/, const Wording& /*wording*/) {
    return "This split has no test rows to reveal.";
}

QString inWords(const NothingToTest& fact, const Wording& wording) {
    return wording.say("%1 has no threshold to test. %2", fact.standing.model->title,
                       whyUndecided(fact.standing, wording));
}

TestLook lookAtTestSet(const Comparison& validation, std::size_t model, const JobControl& job) {
    const Comparison test = scoreTestSet(validation, model, job);
    const Standing& tested = test.standings().front();
    return {.modelTitle = tested.model->title,
            .rule = (test.isBinary()
                         ? "threshold " + thresholdText(validation.standings()[model], validation.wording()) +
                               ", "
                         : QString()) +
                    describeOrigin(validation),
            .confusion = tested.assessment.confusion,
            .cost = tested.assessment.cost,
            .saving = test.savingOf(0),
            .reference = referenceName(test),
            .auc = tested.model->assessed.overallAuc(),
            .aucInterval = tested.model->assessed.overallAucInterval(),
            .testFingerprint = testFingerprintOf(test.plan()),
            .effects = test.designEffects(0),
            .classes = testedClassesOf(test),
            .series = tested.model->series,
            .countedErrors = test.wording().countsErrors};
}

QStringList classNamesOf(const TestLook& look) {
    QStringList names;
    for (const TestedClass& each : look.classes)
        names << each.name;
    if (names.isEmpty() && look.confusion.classCount() == 2)
        return {"negative", "positive"};
    while (names.size() < static_cast<qsizetype>(look.confusion.classCount()))
        names << "class " + formatCount(names.size() + 1);
    return names;
}

TestLook inTermsOf(TestLook look, const Wording& wording) {
    if (!wording.countsErrors || look.countedErrors)
        return look;
    std::uint64_t commonest = 0;
    for (std::size_t actual = 0; actual < look.confusion.classCount(); ++actual)
        commonest = std::max(commonest, look.confusion.actualTotal(actual));
    look.countedErrors = true;
    look.cost = static_cast<double>(look.confusion.errors());
    look.saving = static_cast<double>(look.confusion.total() - commonest) - look.cost;
    look.reference = "always predicting the commonest class";
    return look;
}

QString describeLook(const TestLook& asTaken, const Wording& wording) {
    const TestLook look = inTermsOf(asTaken, wording);
    Wording terms = wording;
    terms.countsErrors = look.countedErrors;
    return terms.say("On %1, %2 {costs %3|gets %3 wrong (accuracy %8)}, which is %4 %5 than %6. AUC %7.",
                     terms.counted(look.confusion.total(), "test"), look.modelTitle, terms.money(look.cost),
                     terms.money(std::abs(look.saving)), terms.say(look.saving < 0 ? "more" : "{less|fewer}"),
                     look.reference, formatAuc(look.auc, look.aucInterval),
                     formatPercent(look.confusion.accuracy()));
}

QString caveatOf(const TestLedger& ledger) {
    QStringList sentences{ledger.isFirstBlindLook() ? "First look, with no change to the study or its split."
                                                    : QString("%1, %2 since the first, and %3 of the split.")
                                                          .arg(counted(ledger.looks().size(), "look"),
                                                               counted(ledger.changes(), "change"),
                                                               counted(ledger.reshuffles(), "reshuffle")),
                          describeRunsTried(ledger)};
    if (ledger.hasChangedSinceLastLook())
        sentences << "The study has changed since this figure.";
    sentences.removeAll(QString());
    return sentences.join(' ');
}

QString describeRunsTried(const TestLedger& ledger) {
    const std::size_t runs = ledger.runsBeforeFirstLook();
    if (runs == 0)
        return {};
    if (ledger.looks().empty())
        return counted(runs, "run has", "runs have") + " been tried so far.";
    return counted(runs, "run was", "runs were") + " tried before the test set was revealed.";
}

} // namespace claimlens
