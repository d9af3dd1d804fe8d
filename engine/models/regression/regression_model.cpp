#include "engine/models/regression/regression_model.h"

#include "engine/core/archive.h"
#include "engine/core/parallel.h"
#include "engine/models/regression/estimation.h"

#include <algorithm>

namespace claimlens {
namespace {

/// No part of the log-odds goes beyond this, so that their sum stays finite however wild a value is.
constexpr double largestEffect = 1e100;

void turnLogOddsIntoProbabilities(std::span<double> row) {
    const double highest = std::ranges::max(row);
    double total = 0;
    for (double& value : row)
        total += value = std::exp(value - highest);
    for (double& value : row)
        value /= total;
}

} // namespace

double RegressionModel::Effect::at(const FeatureColumn& column, std::size_t row) const {
    if (!ofLevel.empty())
        return ofLevel[column.levels[row]];
    // Halves cannot overflow when subtracted.
    return std::clamp((column.numbers[row] / 2 - mean / 2) * slope * 2, -largestEffect, largestEffect);
}

RegressionModel::RegressionModel(const Estimate& estimate, std::size_t classCount, CoefficientTable table)
    : classCount_(classCount), table_(std::move(table)) {
    const Terms& terms = estimate.terms;
    table_.referenceClass = terms.classes.front();
    for (std::size_t index = 0; index < terms.equations(); ++index) {
        const auto coefficient = [&](Term term) {
            return term == noTerm ? 0 : estimate.maximum.coefficients[terms.indexOf(index, term)];
        };
        Equation& equation = equations_.emplace_back(Equation{terms.classes[index + 1], coefficient(0)});
        for (const FeatureTerms& feature : terms.features) {
            Effect& effect = equation.effects.emplace_back();
            if (feature.levelRows.empty()) {
                effect = {feature.mean, coefficient(feature.terms.front()) * feature.scale};
                continue;
            }
            double sum = 0;
            double rows = 0;
            for (std::size_t level = 0; level < feature.terms.size(); ++level) {
                sum += coefficient(feature.terms[level]) * static_cast<double>(feature.levelRows[level]);
                rows += static_cast<double>(feature.levelRows[level]);
            }
            for (const Term term : feature.terms)
                effect.ofLevel.push_back(coefficient(term) - sum / rows);
            equation.baseline += sum / rows;
        }
    }
}

Scores RegressionModel::predict(const Features& features, const JobControl& job) const {
    Scores scores = Scores::zeros(features.rowCount, classCount_);
    parallelBlocks(features.rowCount, 2048, [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end; ++row) {
            std::ranges::fill(scores.row(row), -std::numeric_limits<double>::infinity());
            scores.row(row)[table_.referenceClass] = 0;
        }
        for (const Equation& equation : equations_) {
            job.throwIfCancelled();
            std::vector<double> logOdds(end - begin, equation.baseline);
            for (std::size_t feature = 0; feature < equation.effects.size(); ++feature)
                for (std::size_t row = begin; row < end; ++row)
                    logOdds[row - begin] += equation.effects[feature].at(features.columns[feature], row);
            for (std::size_t row = begin; row < end; ++row)
                scores.row(row)[equation.outcome] = logOdds[row - begin];
        }
        for (std::size_t row = begin; row < end; ++row)
            turnLogOddsIntoProbabilities(scores.row(row));
    });
    return scores;
}

LogOddsParts RegressionModel::contributions(const Features& features, RowIndex row,
                                            ClassIndex outcome) const {
    LogOddsParts parts{0, std::vector<double>(features.columns.size())};
    if (const auto equation = std::ranges::find(equations_, outcome, &Equation::outcome);
        equation != equations_.end()) {
        parts.baseline = equation->baseline;
        for (std::size_t feature = 0; feature < parts.byFeature.size(); ++feature)
            parts.byFeature[feature] = equation->effects[feature].at(features.columns[feature], row);
    }
    return parts;
}

void RegressionModel::save(ArchiveWriter& archive) const {
    archive.fieldsOf(*this);
}

std::shared_ptr<const Model> RegressionModel::load(const ArchiveReader& archive, const Schema& schema,
                                                   std::size_t classCount) {
    auto model = std::make_shared<RegressionModel>();
    fields(*model, archive);
    model->classCount_ = classCount;
    const auto isModest = [](double value) { return std::abs(value) <= largestEffect; };
    ArchiveReader::require(model->table_.referenceClass < classCount &&
                           model->equations_.size() < classCount);
    for (const Coefficient& coefficient : model->table_.coefficients)
        ArchiveReader::require(coefficient.outcome < classCount);
    for (const auto& [outcome, baseline, effects] : model->equations_) {
        ArchiveReader::require(outcome < classCount && isModest(baseline) && effects.size() == schema.size());
        for (std::size_t index = 0; index < effects.size(); ++index) {
            const auto& [mean, slope, ofLevel] = effects[index];
            ArchiveReader::require(std::isfinite(mean) && std::isfinite(slope) &&
                                   std::ssize(ofLevel) == schema[index].levels.size() &&
                                   std::ranges::all_of(ofLevel, isModest));
        }
    }
    return model;
}

} // namespace claimlens
