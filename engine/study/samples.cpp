#include "engine/study/samples.h"

#include "engine/study/preset.h"
#include "engine/synthetic/class_samples.h"
#include "engine/synthetic/sample_claims.h"

namespace claimlens {
namespace {

Study textbookStudyOf(const QString& key, Table table, const Wording& wording) {
    Study study = Study::of({std::move(table), {.path = {}, .sample = key}});
    study.decision.wording = wording;
    applyPreset(Preset::Textbook, study.settings);
    applyPreset(Preset::Textbook, study.decision);
    return study;
}

Study emailStudy() {
    Study study = textbookStudyOf("emails", sampleEmails(), {"e-mail", "e-mails"});
    study.settings.outcome = {
        .column = "kind", .kind = OutcomeDefinition::Kind::Values, .positives = {"spam"}};
    return study;
}

Study fruitStudy() {
    Study study = textbookStudyOf("fruit", sampleFruit(), {"fruit", "fruits"});
    study.settings.outcome = {.column = "fruit", .kind = OutcomeDefinition::Kind::Classes};
    return study;
}

} // namespace

const std::vector<BuiltInSample>& samples() {
    static const std::vector<BuiltInSample> all{
        {"claims", "Motor insurance", defaultSampleRows, sampleClaims, Study::sample},
        {"emails", "E-mails", defaultEmailRows, sampleEmails, emailStudy},
        {"fruit", "Fruit (3 classes)", defaultFruitRows, sampleFruit, fruitStudy}};
    return all;
}

const BuiltInSample& sampleNamed(const QString& key) {
    QStringList keys;
    for (const BuiltInSample& sample : samples()) {
        if (sample.key == key.trimmed().toLower())
            return sample;
        keys << sample.key;
    }
    throw UsageError(UnknownSample{key, keys});
}

} // namespace claimlens
