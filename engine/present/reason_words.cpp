#include "engine/core/text.h"
#include "engine/pipeline/reasons/reason.h"
#include "engine/present/year_words.h"

#include <QLocale>

namespace claimlens {
namespace {

/// Words the evidence about one predictor.
class ReasonSentence {
public:
    ReasonSentence(const PredictorSource& source, const Wording& wording)
        : source_(source), wording_(wording) {}

    QString operator()(const NumberBesideUsual& number) const {
        const QLocale english(QLocale::English);
        if (source_.kind == PredictorSource::Kind::Month)
            return wording_.say("%1 is in %2", source_.column,
                                english.monthName(static_cast<int>(number.value)));
        if (source_.kind == PredictorSource::Kind::Weekday)
            return wording_.say("%1 is a %2", source_.column,
                                english.dayName(static_cast<int>(number.value)));
        const QString usual = usualBeside(number);
        if (source_.kind == PredictorSource::Kind::DaysBetween)
            return wording_.say("%1 is %2 %3 after %4; %5", source_.secondColumn, formatNumber(number.value),
                                number.value == 1 ? "day" : "days", source_.column, usual);
        return wording_.say("%1 is %2; %3", source_.column, shown(number.value, number), usual);
    }

    QString operator()(const LevelBesideUsual& level) const {
        const QString own =
            level.share ? wording_.say("%1 is %2, as in %3 of {claims}", source_.name(), quoted(level.level),
                                       shareInWords(*level.share))
                        : wording_.say("%1 is %2, which is uncommon", source_.name(), quoted(level.level));
        return level.commonest.isEmpty() ? own : own + "; the commonest is " + quoted(level.commonest);
    }

    QString operator()(const GapBesideUsual& gap) const {
        if (gap.share == 0)
            return wording_.say("%1 is missing; it is usually given", source_.name());
        return wording_.say("%1 is missing, as in %2 of {claims}", source_.name(), shareInWords(gap.share));
    }

    QString operator()(const OwnWording& /*words*/) const { return "the wording of " + source_.column; }

    QString operator()(const GivenScore& score) const {
        return source_.column + " is " + formatNumber(score.value);
    }

private:
    static QString shareInWords(double share) {
        constexpr double onePercent = 0.01;
        if (share < onePercent)
            return "under 1%";
        return share > 1 - onePercent ? "over 99%" : formatPercent(share, 0);
    }

    static QString shown(double value, const NumberBesideUsual& among) {
        return formatAmong(value, among.minimum, among.maximum);
    }

    static QString usualBeside(const NumberBesideUsual& number) {
        if (number.low == number.high)
            return (number.value == number.low ? "so are most" : "most are " + shown(number.low, number));
        if (number.value > number.high)
            return "most are " + shown(number.high, number) + " or less";
        if (number.value < number.low)
            return "most are " + shown(number.low, number) + " or more";
        return number.value == number.median ? "that is typical"
                                             : shown(number.median, number) + " is typical";
    }

    const PredictorSource& source_;
    const Wording& wording_;
};

} // namespace

QString inWords(const Reason& reason, const Wording& wording) {
    const QString sentence = std::visit(ReasonSentence(reason.source, wording), reason.evidence);
    return reason.lowersScore ? "Less likely: " + sentence : sentence;
}

} // namespace claimlens
