#include "engine/models/regression/tabulation.h"

#include "engine/core/text.h"

#include <boost/math/special_functions/gamma.hpp>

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

QString listedInQuotes(QStringList names) {
    names.removeDuplicates();
    for (QString& name : names)
        name = quoted(name);
    return listed(names);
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
            else if (treatment == Treatment::Unbounded)
                (isCategory ? oneOutcomeLevels_ : dividingNumbers_) << name;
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
        if (!passedOver.isEmpty())
            table_.notes << QString(
                                "The commonest level of %1 lacks an outcome, so another is the reference.")
                                .arg(listedInQuotes(passedOver));
    }

    void addLikelihoodRatio() {
        if (!hasTests_ || estimate_.degreesOfFreedom == 0)
            return;
        using Plain = boost::math::policies::policy<
            boost::math::policies::promote_double<false>,
            boost::math::policies::overflow_error<boost::math::policies::ignore_error>>;
        const double statistic = std::max(0.0, 2 * (table_.logLikelihood - table_.nullLogLikelihood));
        table_.likelihoodRatio = {statistic, estimate_.degreesOfFreedom,
                                  boost::math::gamma_q(static_cast<double>(estimate_.degreesOfFreedom) / 2,
                                                       statistic / 2, Plain())};
    }

    /// The columns that separate the outcomes alone or, failing those, the ones that weigh most in the fit.
    QString separationCause() const {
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
            return listedInQuotes(alone) + (alone.size() == 1 ? " alone tells" : " each tell");
        std::ranges::sort(weights);
        QStringList leading;
        for (const auto& [weight, name] : weights)
            if (leading.size() < 4 && weight <= weights.front().first / 4)
                leading << name;
        return QString("a combination of columns, led by %1, tells").arg(listedInQuotes(leading));
    }

    void noteWithheldTests() {
        const auto note = [this](const QString& sentence, const QStringList& names) {
            if (!names.isEmpty())
                table_.notes << sentence.arg(listedInQuotes(names));
        };
        const QString steadied =
            " A small penalty keeps those coefficients finite, and their tests are withheld.";
        const QString allSteadied =
            " A small penalty is put on all coefficients, and all tests are withheld.";
        note("Dropped as aliased, since they add nothing to the other terms: %1.", table_.aliased);
        if (estimate_.isSeparated) {
            table_.notes << "Complete separation: " + separationCause() +
                                " the outcome of every training row." + allSteadied;
        } else if (estimate_.isTooLarge) {
            table_.notes << QString(
                                "%1 coefficients are too many for standard errors; pool rare levels or leave "
                                "out a category with many.")
                                    .arg(formatCount(table_.coefficients.size())) +
                                allSteadied;
        } else {
            note((terms_.equations() == 1 ? "Levels with only one outcome in training: %1."
                                          : "Levels that lack an outcome in training: %1.") +
                     steadied,
                 oneOutcomeLevels_);
            note("Beyond some value of %1, an outcome never occurs in training." + steadied,
                 dividingNumbers_);
            note("An outcome never occurs in training in some combination of terms with %1." + steadied,
                 runaways_);
        }
        if (terms_.equations() > 0 && !estimate_.maximum.hasConverged)
            table_.notes << "The fit stopped short of its maximum, so all tests are withheld.";
        if (ridge_ > 0)
            table_.notes
                << QString("A ridge penalty of %1 shrinks the coefficients towards 0, so their tests and "
                           "intervals are only approximate.")
                       .arg(formatNumber(ridge_));
    }

    void noteSample(const Sample& sample) {
        const auto isUneven = [](const std::vector<double>& factors) {
            return std::ranges::any_of(factors, [](double factor) { return factor != 1; });
        };
        if (isUneven(sample.priorFactors))
            table_.notes
                << QString("The table is that of the %1 rows. Its standard errors and tests take them for "
                           "a plain sample, and its intercept is from before the correction to the "
                           "training prevalence.")
                       .arg(isUneven(sample.classWeights) ? "weighted" : "resampled");
        if (terms_.classes.size() < sample.classCount())
            table_.notes << "An outcome with no training rows has no coefficients, and a probability of 0.";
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
