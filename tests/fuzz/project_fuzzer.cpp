#include "engine/present/coefficient_tables.h"
#include "engine/present/decision_tables.h"
#include "engine/present/leak_notes.h"
#include "engine/present/plan_summary.h"
#include "engine/present/test_set_tables.h"
#include "engine/present/test_set_words.h"
#include "engine/present/verdict.h"
#include "engine/project/format1/migration.h"
#include "engine/project/project_file.h"
#include "tests/fuzz/small_studies.h"

// Both project readers behind the checksum, and then what a user would do with the project. An input is a
// list of edits to a small project that is trained at the start, so that seeds outlive changes of the format.
// After a first byte of format1Mark, it is instead the whole contents of a format 1 file.

using namespace claimlens;

namespace {

constexpr std::uint8_t format1Mark = 0xF1;

QByteArray smallProject(const std::function<void(Study&)>& edit) {
    Study study = testing::smallStudy(edit);
    study.ledger.noteLook(lookAtTestSet({study.results, study.decision}, 0));
    return encodeStudy(study);
}

void use(const Study& study) {
    if (study.results.isEmpty())
        return;
    const StudyPlan& plan = *study.results.plan;
    describePredictors(plan);
    describePreparation(plan);
    describeLeaks(plan);
    looksTable(study.ledger, Wording());
    for (const ModelResultPointer& model : study.results.models) {
        scoreRows(plan, *model, plan.table, plan.split.validation);
        if (const CoefficientTable* table = coefficientsOf(*model)) {
            coefficientFigures(*table, plan.outcome);
            describeRegression(*table, plan.outcome);
        }
    }
    const Comparison comparison(study.results, study.decision);
    standingsTable(comparison);
    ratesTable(comparison);
    verdictOf(comparison);
    lookAtTestSet(comparison, comparison.cheapest().value_or(0));
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const std::array projects{smallProject([](Study&) {}), smallProject(testing::useThreeClasses),
                                     smallProject(testing::useRarerChoices)};
    if (size == 0)
        return 0;
    try {
        const std::span rest(data + 1, size - 1);
        use(decodeStudy(data[0] == format1Mark ? format1::migrate(QByteArrayView(rest))
                                               : testing::edited(projects[data[0] % projects.size()], rest)));
    } catch (const Error&) {
        return 0;
    }
    return 0;
}
