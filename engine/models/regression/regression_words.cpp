#include "engine/core/text.h"
#include "engine/models/regression/regression_facts.h"

namespace claimlens {
namespace {

constexpr auto allTermsSteadied = " A small penalty is put on all coefficients, and all tests are withheld.";

QString termsInQuotes(QStringList names) {
    for (QString& name : names)
        name = quoted(name);
    return listed(names);
}

QString notedTermsPattern(NotedTerms::Why why) {
    const QString steadied = " Those terms get a small penalty, and their tests are withheld.";
    switch (why) {
    case NotedTerms::Why::OtherReference:
        return "One outcome never occurs with the commonest level of %1, so another level is the reference.";
    case NotedTerms::Why::Aliased:
        return "Dropped as aliased, since they add nothing to the other terms: %1.";
    case NotedTerms::Why::OneOutcomeLevel:
        return "Levels with only one outcome in training: %1." + steadied;
    case NotedTerms::Why::LevelLacksOutcome:
        return "Levels with which some outcome never occurs in training: %1." + steadied;
    case NotedTerms::Why::DividingNumber:
        return "Beyond some value of %1, an outcome never occurs in training." + steadied;
    case NotedTerms::Why::RunawayTogether:
        break;
    }
    return "For some combination of %1 and other terms, an outcome never occurs in training." + steadied;
}

} // namespace

QString inWords(const RegressionSummary& fact, const Wording& /*wording*/) {
    return counted(fact.coefficients, "coefficient") +
           (fact.ridge > 0 ? ", ridge penalty " + formatNumber(fact.ridge) : QString());
}

QString inWords(const NotedTerms& fact, const Wording& wording) {
    return wording.say(notedTermsPattern(fact.why), termsInQuotes(fact.names));
}

QString inWords(const CompleteSeparation& fact, const Wording& wording) {
    QString cause = "a combination of columns, led by %1, tells";
    if (fact.doesEachAlone)
        cause = fact.columns.size() == 1 ? "%1 alone tells" : "%1 each tell";
    return wording.say("Complete separation: " + cause + " the outcome of every training row." +
                           allTermsSteadied,
                       termsInQuotes(fact.columns));
}

QString inWords(const TooManyCoefficients& fact, const Wording& wording) {
    return wording.say("%1 coefficients are too many for standard errors; pool rare levels or leave out a "
                       "category with many.",
                       formatCount(fact.count)) +
           allTermsSteadied;
}

QString inWords(const StoppedShortOfMaximum& /*fact*/, const Wording& /*wording*/) {
    return "The fit did not converge, so all tests are withheld.";
}

QString inWords(const ShrunkByRidge& fact, const Wording& wording) {
    return wording.say("A ridge penalty of %1 shrinks the coefficients towards 0, so their tests and "
                       "intervals are only approximate.",
                       formatNumber(fact.penalty));
}

QString inWords(const TableOfResampledRows& fact, const Wording& wording) {
    return wording.say(
        "The coefficients were fitted to %1 rows. Their standard errors and tests do not allow for that, and "
        "the intercept is not yet corrected to the true share of each class.",
        fact.isWeighted ? "weighted" : "resampled");
}

QString inWords(const ClassWithoutRows& /*fact*/, const Wording& /*wording*/) {
    return "An outcome with no training rows has no coefficients, and a probability of 0.";
}

} // namespace claimlens
