#pragma once

#include "engine/core/job_control.h"

#include <QStringList>

#include <optional>

namespace claimlens {

class ScoredClaims;
struct Scorer;
struct StudyPlan;

constexpr double alwaysDoubtedAuc = 0.995;

/// What a model's validation AUC leans on that new rows may lack. It is only ever reported: nothing is fitted
/// or chosen by it.
struct Reliance {
    /// On the validation rows that are related to no training row, where some are and enough are not.
    std::optional<double> unrelatedAuc{};

    /// Predictors of many values, each of which may be a person or an honest thing such as a repair shop.
    QStringList manyValued{};
    /// On the same validation rows, as they are and as if all those values were new.
    double knownValuesAuc = 0;
    double newValuesAuc = 0;

    /// Empty unless the AUC is too good to be true. The most needed comes first.
    QStringList tooGoodThrough{};

    static void fields(auto& self, auto& archive) {
        archive("unrelatedAuc", self.unrelatedAuc);
        archive("manyValued", self.manyValued);
        archive("knownValuesAuc", self.knownValuesAuc);
        archive("newValuesAuc", self.newValuesAuc);
        archive("tooGoodThrough", self.tooGoodThrough);
    }
};

/// `assessed` are the scorer's validation scores. Nothing is predicted unless there is cause for doubt.
Reliance measureReliance(const StudyPlan& plan, const Scorer& scorer, const ScoredClaims& assessed,
                         const JobControl& job = {});

} // namespace claimlens
