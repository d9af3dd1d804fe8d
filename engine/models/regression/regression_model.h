#pragma once

#include "engine/models/learner.h"
#include "engine/models/regression/coefficient_table.h"

namespace claimlens {

struct Estimate;

/// One row's log-odds, taken apart. The parts add up to the whole.
struct LogOddsParts {
    /// The mean log-odds of the training rows.
    double baseline = 0;
    /// In the order of the schema: how far each feature moves this row from that mean.
    std::vector<double> byFeature{};
};

/// Logistic regression or, with more than two classes, multinomial regression.
class RegressionModel : public Model {
public:
    RegressionModel() = default;
    RegressionModel(const Estimate& estimate, std::size_t classCount, CoefficientTable table);

    Scores predict(const Features& features, const JobControl& job) const override;
    void save(ArchiveWriter& archive) const override;
    static std::shared_ptr<const Model> load(const ArchiveReader& archive, const Schema& schema,
                                             std::size_t classCount);

    const CoefficientTable& table() const { return table_; }

    /// For the log-odds of `outcome` against the table's reference class. With two classes that is the logit
    /// of the raw score. All parts are 0 for the reference class itself, and for a class without training
    /// rows.
    LogOddsParts contributions(const Features& features, RowIndex row, ClassIndex outcome = 1) const;

    static void fields(auto& self, auto& archive) {
        archive("equations", self.equations_);
        archive("table", self.table_);
    }

private:
    /// What one feature adds to the log-odds: a slope about the mean, or an amount for each level.
    struct Effect {
        double mean = 0;
        double slope = 0;
        std::vector<double> ofLevel{};

        double at(const FeatureColumn& column, std::size_t row) const;
        static void fields(auto& self, auto& archive) {
            archive("mean", self.mean);
            archive("slope", self.slope);
            archive("ofLevel", self.ofLevel);
        }
    };

    struct Equation {
        ClassIndex outcome = 0;
        double baseline = 0;
        std::vector<Effect> effects{};

        static void fields(auto& self, auto& archive) {
            archive("outcome", self.outcome);
            archive("baseline", self.baseline);
            archive("effects", self.effects);
        }
    };

    std::size_t classCount_ = 2;
    std::vector<Equation> equations_;
    CoefficientTable table_;
};

} // namespace claimlens
