#pragma once

#include "engine/pipeline/matching/expected_file.h"
#include "engine/shape/apply_steps.h"
#include "engine/shape/earlier_rows.h"

namespace claimlens {

/// What another file must be like to stand in for a joined table.
struct ExpectedJoin {
    /// An index into the steps.
    std::size_t step = 0;
    ExpectedFile file{};
    double unmatchedShare = 0;

    static void fields(auto& self, auto& archive) {
        archive("step", self.step);
        archive("file", self.file);
        archive("unmatchedShare", self.unmatchedShare);
    }
};

/// A study's steps, as far as new claims need them.
struct FittedSteps {
    /// One for each of the study's. Those that no decision needs are off, and hold no table.
    Steps steps{};
    /// Of the columns that they make.
    ChosenTypes types{};
    std::vector<ExpectedJoin> neededJoins{};
    /// The study's joins that were on, needed or not, as indexes into the steps.
    std::vector<std::size_t> studyJoins{};
    /// Conditions that read what is known only afterwards, and so cannot be put to new claims.
    QStringList conditionsPassedOver{};

    /// The columns that they make or replace.
    QStringList made{};
    /// The file's own columns that they read, and of those the ones that serve only as keys and times, whose
    /// values are expected to be new.
    QStringList read{};
    QStringList readAsKeys{};

    /// For history: what the study's claims add to it, and the columns that tell whether a claim of another
    /// file is one of them. The identifiers among those are read only if the file has them.
    EarlierRows earlier{};
    Table studyClaims{};
    QStringList identifiers{};
    /// The file's own columns that history rests on.
    QStringList readByHistory{};

    bool isEmpty() const;
    bool hasHistory() const { return !earlier.isEmpty(); }
    /// The tables that new claims are joined to, in order, unless they are given others.
    std::vector<StepFile> joins() const;

    /// All but the tables, and what history needs of the study.
    static void fields(auto& self, auto& archive) {
        archive("steps", self.steps);
        archive("types", self.types);
        archive("neededJoins", self.neededJoins);
        archive("studyJoins", self.studyJoins);
        archive("conditionsPassedOver", self.conditionsPassedOver);
        archive("made", self.made);
        archive("read", self.read);
        archive("readAsKeys", self.readAsKeys);
    }
};

} // namespace claimlens
