#pragma once

#include "engine/core/rows.h"
#include "engine/lessons/findings.h"
#include "engine/lessons/question.h"

namespace claimlens {

/// Log-odds that are a straight line in one predictor.
struct LogOddsLine {
    double intercept = 0;
    double slope = 0;

    double probabilityAt(double x) const;
};

struct StraightLine {
    double intercept = 0;
    double slope = 0;

    double at(double x) const { return intercept + slope * x; }
};

/// Synthetic claims that are more often positive the later they are reported.
class LogisticExperiment {
public:
    static constexpr double latestWeek = 10;

    LogisticExperiment();

    const std::vector<double>& weeks() const { return weeks_; }
    const Labels& labels() const { return labels_; }
    /// By the product's own regression.
    const LogOddsLine& fitted() const { return fitted_; }

    double logLikelihood(const LogOddsLine& line) const;
    /// Least squares on the outcomes as 0 and 1.
    StraightLine straightLine() const;
    LogOddsLine newtonStepFrom(const LogOddsLine& line) const;
    /// A closed ring of the lines whose log-likelihood is `drop` below the greatest.
    std::vector<LogOddsLine> contour(double drop) const;
    QString describeStraightLine() const;
    LessonFindings findings(const LogOddsLine& line) const;

    /// The fitted odds ratio for one week.
    static Answer answer();

private:
    std::vector<double> weeks_;
    Labels labels_;
    LogOddsLine fitted_;
    double greatestLogLikelihood_ = 0;
    double nullLogLikelihood_ = 0;
};

} // namespace claimlens
