#pragma once

#include "engine/models/forms/sum_of_terms.h"
#include "engine/models/learner.h"

namespace claimlens {

struct Estimate;

SumOfTerms sumOfTerms(const Estimate& estimate, std::size_t classCount);

/// Logistic regression or, with more than two classes, multinomial regression.
class RegressionModel final : public Model {
public:
    RegressionModel(SumOfTerms sum, CoefficientTable table);

    Scores predict(const Features& features, const JobControl& job) const override {
        return sum_.predict(features, job);
    }
    void save(ArchiveWriter& archive) const override;
    static std::shared_ptr<const Model> load(const ArchiveReader& archive, const Schema& schema,
                                             std::size_t classCount);

    FittedForm form() const override { return &sum_; }
    std::optional<Attribution> attribution(const Features& features, RowIndex row,
                                           ClassIndex label) const override {
        return sum_.attribution(features, row, label);
    }

    const CoefficientTable& table() const { return *sum_.table; }

private:
    SumOfTerms sum_;
};

} // namespace claimlens
