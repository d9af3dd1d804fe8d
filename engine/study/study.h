#pragma once

#include "engine/study/runs.h"
#include "engine/study/test_set.h"
#include "engine/study/view_choices.h"

namespace claimlens {

/// All of a user's work on one table. Copies share the table and the models.
struct Study {
    StudyData data;
    StudySettings settings{};
    DecisionSettings decision{};
    /// The current run's. Their plan's settings differ from `settings` once those have been changed.
    StudyResults results{};
    TestLedger ledger{};
    /// The name of the model that the user marked, or last tested. May be empty.
    QString chosenModel{};
    /// Empty where the results were not made in the window.
    RunHistory runs{};
    ViewChoices views{};
    /// The user's own.
    QString notes{};

    /// With the likeliest outcome already filled in.
    static Study of(StudyData data);
    /// The built-in synthetic claims.
    static Study sample();

    /// Every change of the settings comes through here, since a second file dictates the split.
    void setSettings(StudySettings wanted);
    /// The same work on other data, with no results yet. The runs stay.
    Study withData(StudyData other) const;

    /// The tables that its steps, or those of its runs, join or append, each once.
    std::vector<StepFile> stepFiles() const;

    /// The chosen model's place in `results`, if it is there.
    std::optional<std::size_t> chosenIndex() const;
    /// What scoring and the report use unless told otherwise: the chosen model, or else the cheapest.
    /// `results` has a model.
    std::size_t defaultModel() const;
    /// The same, given the comparison of `results`.
    std::size_t defaultModel(const Comparison& comparison) const;
};

} // namespace claimlens
