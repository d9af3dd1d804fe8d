#include "engine/present/coefficient_tables.h"
#include "engine/present/decision_tables.h"
#include "engine/present/leak_notes.h"
#include "engine/present/plan_summary.h"
#include "engine/present/test_set_tables.h"
#include "engine/present/test_set_words.h"
#include "engine/present/verdict.h"
#include "engine/project/format1/migration.h"
#include "engine/project/project_file.h"
#include "tests/support/trained_studies.h"

// Both project readers behind the checksum, and then what a user would do with the project. An input is a
// list of edits to a small project that is trained at the start, so that seeds outlive changes of the format.
// After a first byte of format1Mark, it is instead the whole contents of a format 1 file.

using namespace claimlens;

namespace {

constexpr std::uint8_t format1Mark = 0xF1;

QByteArray smallProject(const std::function<void(Study&)>& edit) {
    const auto shrink = [&](Study& study) {
        std::vector<std::shared_ptr<const Column>> columns;
        for (const char* name :
             {"incident_date", "injury", "credit_score", "claimed_amount", "witnesses", "fraud_found"})
            columns.push_back(study.data.table.columns()[study.data.table.indexOf(name)]);
        study.data.table = Table(std::move(columns));
        study.settings.roles.clear();
        study.settings.outcome = {"claimed_amount", OutcomeDefinition::Kind::Above, {}, 3000};
        edit(study);
    };
    Study study = testing::trainedStudy(shrink, 60);
    study.ledger.noteLook(lookAtTestSet({study.results, study.decision}, 0));
    return encodeStudy(study);
}

void useRarerChoices(Study& study) {
    study.settings.types["credit_score"] = ColumnType::Category;
    study.settings.roles["witnesses"] = Role::Score;
    study.settings.values.set(splitMethodSetting, "time")
        .set(splitColumnSetting, "incident_date")
        .set(resamplingSetting, "weight")
        .set(calibrationSetting, "isotonic");
    study.decision.origin = ThresholdOrigin::TrainingMinimum;
    study.decision.losses.missedClaim() = {50, 0.4, "claimed_amount"};
    study.decision.capacity = Capacity{25, true};
}

/// An edit is two bytes of place, a byte of kind and length, and up to eight bytes to write or insert there.
QByteArray edited(QByteArray contents, std::span<const std::uint8_t> edits) {
    while (edits.size() > 3 && !contents.isEmpty()) {
        const qsizetype place = (edits[0] + 256 * edits[1]) % contents.size();
        const std::size_t length = std::min<std::size_t>(1 + edits[2] % 8, edits.size() - 3);
        const auto size = static_cast<qsizetype>(length);
        const int kind = edits[2] / 16;
        contents.replace(place, kind == 15 ? 0 : size, reinterpret_cast<const char*>(&edits[3]),
                         kind == 14 ? 0 : size);
        edits = edits.subspan(3 + length);
    }
    return contents;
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
                                     smallProject(useRarerChoices)};
    if (size == 0)
        return 0;
    try {
        const std::span rest(data + 1, size - 1);
        use(decodeStudy(data[0] == format1Mark ? format1::migrate(QByteArrayView(rest))
                                               : edited(projects[data[0] % projects.size()], rest)));
    } catch (const Error&) {
        return 0;
    }
    return 0;
}
