#include "engine/models/regression/tabulation.h"

#include "engine/models/regression/regression_facts.h"

#include <algorithm>
#include <numbers>

namespace claimlens {
namespace {

WaldTest waldTest(double estimate, double standardError) {
    constexpr double quantile = 1.959963984540054;
    const double z = estimate / standardError;
    return {standardError, z, std::erfc(std::abs(z) / std::numbers::sqrt2),
            estimate - quantile * standardError, estimate + quantile * standardError};
}

QString termName(const Feature& feature, std::size_t level) {
    return feature.isCategory() ? feature.name + ": " + feature.levels[static_cast<qsizetype>(level)]
                                : feature.name;
}

class Tabulator {
public:
    Tabulator(const Estimate& estimate, const Sample& sample, double ridge, const JobControl& job)
        : estimate_(estimate), terms_(estimate.terms), schema_(sample.features.schema), ridge_(ridge),
          hasTests_(estimate.maximum.hasConverged && !estimate.isSeparated && !estimate.isTooLarge),
          table_{.referenceClass = terms_.classes.front(),
                 .rows = sample.rowCount(),
                 .logLikelihood = estimate.maximum.point.logLikelihood,
                 .nullLogLikelihood = estimate.nullLogLikelihood} {
        if (hasTests_)
            variances_ = estimate.maximum.curvature->inverseDiagonal(job);
        for (std::size_t equation = 0; equation < terms_.equations(); ++equation) {
            job.throwIfCancelled();
            addIntercept(equation);
            for (std::size_t feature = 0; feature < schema_.size(); ++feature)
                addFeature(equation, feature);
        }
        table_.aliased.removeDuplicates();
        addReferenceLevels();
        addLikelihoodRatio();
        noteWithheldTests();
        noteSample(sample);
    }

    CoefficientTable take() { return std::move(table_); }

private:
    using Treatment = Estimate::Treatment;

    /// The fit's own intercept is that of numbers at their means, and the table's that of numbers at 0.
    void addIntercept(std::size_t equation) {
        std::vector<double> origin(terms_.coefficientCount());
        origin[terms_.indexOf(equation, 0)] = 1;
        for (const FeatureTerms& feature : terms_.features)
            if (feature.levelRows.empty())
                origin[terms_.indexOf(equation, feature.terms.front())] = -feature.mean * feature.scale;
        const auto along = [&origin](const std::vector<double>& values) {
            return std::inner_product(origin.begin(), origin.end(), values.begin(), 0.0);
        };
        Coefficient row{"(Intercept)", terms_.classes[equation + 1], along(estimate_.maximum.coefficients)};
        if (hasTests_)
            row.test = waldTest(row.estimate, std::sqrt(along(estimate_.maximum.curvature->solve(origin))));
        table_.coefficients.push_back(row);
    }

    void addFeature(std::size_t equation, std::size_t index) {
        const FeatureTerms& feature = terms_.features[index];
        const bool isCategory = schema_[index].isCategory();
        const double unit = isCategory ? 1 : feature.scale;
        for (std::size_t level = 0; level < feature.terms.size(); ++level) {
            if (feature.terms[level] == noTerm)
                continue;
            const std::size_t at = terms_.indexOf(equation, feature.terms[level]);
            const Treatment treatment = estimate_.treatments[at];
            const QString name = termName(schema_[index], level);
            if (treatment == Treatment::Aliased || unit == 0 ||
                (isCategory && feature.levelRows[level] == 0)) {
                table_.aliased << name;
                continue;
            }
            Coefficient row{name, terms_.classes[equation + 1], estimate_.maximum.coefficients[at] * unit,
                            treatment != Treatment::Free || ridge_ > 0 || estimate_.isSeparated ||
                                estimate_.isTooLarge};
            if (treatment == Treatment::Runaway)
                runaways_ << name;
            else if (treatment == Treatment::Unbounded && isCategory)
                oneOutcomeLevels_ << name;
            else if (treatment == Treatment::Unbounded)
                dividingNumbers_ << name;
            else if (hasTests_)
                row.test = waldTest(row.estimate, std::sqrt(variances_[at]) * unit);
            table_.coefficients.push_back(row);
        }
    }

    void addReferenceLevels() {
        QStringList passedOver;
        for (std::size_t index = 0; index < schema_.size(); ++index) {
            if (schema_[index].isCategory())
                table_.referenceLevels << termName(schema_[index], terms_.features[index].reference);
            if (terms_.features[index].reference != 0)
                passedOver << schema_[index].name;
        }
        noteTerms(NotedTerms::Why::OtherReference, passedOver);
    }

    void addLikelihoodRatio() {
        if (!hasTests_ || estimate_.degreesOfFreedom == 0)
            return;
        const double statistic = std::max(0.0, 2 * (table_.logLikelihood - table_.nullLogLikelihood));
        table_.likelihoodRatio = {statistic, estimate_.degreesOfFreedom,
                                  chiSquareTail(statistic, static_cast<double>(estimate_.degreesOfFreedom))};
    }

    /// The columns that separate the outcomes alone or, failing those, the ones that weigh most in the fit.
    CompleteSeparation separationCause() const {
        constexpr qsizetype mostLeading = 4;
        constexpr double leastShareOfLargest = 0.25;
        QStringList alone;
        std::vector<std::pair<double, QString>> weights;
        for (std::size_t index = 0; index < schema_.size(); ++index) {
            if (terms_.features[index].separates)
                alone << schema_[index].name;
            double largest = 0;
            for (const Term term : terms_.features[index].terms)
                for (std::size_t equation = 0; equation < terms_.equations() && term != noTerm; ++equation)
                    largest = std::max(
                        largest, std::abs(estimate_.maximum.coefficients[terms_.indexOf(equation, term)]));
            weights.emplace_back(-largest, schema_[index].name);
        }
        if (!alone.isEmpty())
            return {alone, true};
        std::ranges::sort(weights);
        QStringList leading;
        for (const auto& [weight, name] : weights)
            if (leading.size() < mostLeading && weight <= leastShareOfLargest * weights.front().first)
                leading << name;
        return {leading, false};
    }

    void noteTerms(NotedTerms::Why why, QStringList names) {
        names.removeDuplicates();
        if (!names.isEmpty())
            table_.notes.push_back(noteOf(NotedTerms{why, std::move(names)}));
    }

    void noteWithheldTests() {
        using Why = NotedTerms::Why;
        noteTerms(Why::Aliased, table_.aliased);
        if (estimate_.isSeparated) {
            table_.notes.push_back(noteOf(separationCause()));
        } else if (estimate_.isTooLarge) {
            table_.notes.push_back(noteOf(TooManyCoefficients{table_.coefficients.size()}));
        } else {
            noteTerms(terms_.equations() == 1 ? Why::OneOutcomeLevel : Why::LevelLacksOutcome,
                      oneOutcomeLevels_);
            noteTerms(Why::DividingNumber, dividingNumbers_);
            noteTerms(Why::RunawayTogether, runaways_);
        }
        if (terms_.equations() > 0 && !estimate_.maximum.hasConverged)
            table_.notes.push_back(noteOf(StoppedShortOfMaximum{}));
        if (ridge_ > 0)
            table_.notes.push_back(noteOf(ShrunkByRidge{ridge_}));
    }

    void noteSample(const Sample& sample) {
        const auto isUneven = [](const std::vector<double>& factors) {
            return std::ranges::any_of(factors, [](double factor) { return factor != 1; });
        };
        if (isUneven(sample.priorFactors))
            table_.notes.push_back(noteOf(TableOfResampledRows{isUneven(sample.classWeights)}));
        if (terms_.classes.size() < sample.classCount())
            table_.notes.push_back(noteOf(ClassWithoutRows{}));
    }

    const Estimate& estimate_;
    const Terms& terms_;
    const Schema& schema_;
    double ridge_;
    bool hasTests_;
    CoefficientTable table_;
    std::vector<double> variances_;
    QStringList oneOutcomeLevels_;
    QStringList dividingNumbers_;
    QStringList runaways_;
};

} // namespace

CoefficientTable tabulate(const Estimate& estimate, const Sample& sample, const EstimationOptions& options,
                          const JobControl& job) {
    return Tabulator(estimate, sample, options.ridge, job).take();
}

} // namespace claimlens
