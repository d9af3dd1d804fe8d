#pragma once

#include "engine/study/comparison.h"

namespace claimlens {

/// One class against the rest, in a look at the test set.
struct TestedClass {
    QString name;
    /// The drawn vertices of its ROC curve. Empty where it is undefined, and for the negative one of two.
    std::vector<double> falsePositiveRates{};
    std::vector<double> sensitivities{};
    std::optional<double> auc{};
    DesignEffects effects{};

    static void fields(auto& self, auto& archive) {
        archive("name", self.name);
        archive("falsePositiveRates", self.falsePositiveRates);
        archive("sensitivities", self.sensitivities);
        archive("auc", self.auc);
        archive("effects", self.effects);
    }
};

/// What one look at the test set showed.
struct TestLook {
    QString modelTitle;
    /// The threshold and where it came from, as fixed before the look.
    QString rule;
    ConfusionMatrix confusion{};
    double cost = 0;
    double saving = 0;
    QString reference;
    std::optional<double> auc{};
    std::optional<Interval> aucInterval{};
    /// Of the rows that were looked at, and their outcomes.
    std::uint64_t testFingerprint = 0;
    DesignEffects effects{};
    /// Empty in projects from before curves were kept.
    std::vector<TestedClass> classes{};
    std::uint32_t series = 0;
    /// Whether `cost` and `saving` are numbers of errors.
    bool countedErrors = false;

    static void fields(auto& self, auto& archive) {
        archive("classes", self.classes);
        archive("series", self.series);
        archive("countedErrors", self.countedErrors);
        archive("modelTitle", self.modelTitle);
        archive("rule", self.rule);
        archive("confusion", self.confusion);
        archive("cost", self.cost);
        archive("saving", self.saving);
        archive("reference", self.reference);
        archive("auc", self.auc);
        archive("aucInterval", self.aucInterval);
        archive("testFingerprint", self.testFingerprint);
        archive("effects", self.effects);
    }
};

struct NoTestRows {};
struct NothingToTest {
    Standing standing;
};
QString inWords(const NoTestRows& fact, const Wording& wording);
QString inWords(const NothingToTest& fact, const Wording& wording);

/// Scores the test rows with one model, under the rule that it has in `validation`. This is the only function
/// that does. Throws DataError if there are no test rows or the model has no rule.
Comparison scoreTestSet(const Comparison& validation, std::size_t model, const JobControl& job = {});

/// Of the one model that scoreTestSet gives.
std::vector<TestedClass> testedClassesOf(const Comparison& test);

/// Differs for other claims in the same places, and for another outcome of the same claims.
std::uint64_t testFingerprintOf(const StudyPlan& plan);

/// Counts whatever makes a test figure less than a first, blind look. Undo does not wind it back.
class TestLedger {
public:
    void noteTraining(const StudyPlan& plan);
    /// Results on this plan's split have come into use.
    void noteSplit(const StudyPlan& plan);
    /// The test rows can no longer be told, so cannot be kept sealed. The next split counts as a reshuffle.
    void noteRowsMoved();
    void noteDecisionChange();
    void noteLook(TestLook look);

    const std::vector<TestLook>& looks() const { return looks_; }
    /// Whether these very test rows have been revealed.
    bool hasRevealed(const StudyPlan& plan) const;
    bool isFirstBlindLook() const { return looks_.size() == 1 && changes_ == 0 && reshuffles_ == 0; }
    std::size_t runsBeforeFirstLook() const { return runsBeforeFirstLook_; }
    std::size_t changes() const { return changes_; }
    std::size_t reshuffles() const { return reshuffles_; }
    bool hasChangedSinceLastLook() const { return changes_ > changesAtLastLook_; }

    static void fields(auto& self, auto& archive) {
        archive("looks", self.looks_);
        archive("runsBeforeFirstLook", self.runsBeforeFirstLook_);
        archive("changes", self.changes_);
        archive("changesAtLastLook", self.changesAtLastLook_);
        archive("reshuffles", self.reshuffles_);
        archive("trainedFingerprint", self.trainedFingerprint_);
    }

private:
    std::vector<TestLook> looks_;
    /// Deleted runs count too.
    std::uint32_t runsBeforeFirstLook_ = 0;
    /// Trainings and changes of the decision since the first look.
    std::uint32_t changes_ = 0;
    std::uint32_t changesAtLastLook_ = 0;
    /// Trainings on another split than the one before, whose test rows may have been seen as validation.
    std::uint32_t reshuffles_ = 0;
    std::optional<std::uint64_t> trainedFingerprint_;
};

} // namespace claimlens
