#include "app/report/sections.h"

#include "engine/core/text.h"
#include "engine/explain/permutation_importance.h"
#include "engine/present/business_words.h"
#include "engine/present/metric_words.h"
#include "engine/present/verdict.h"
#include "engine/study/judgement.h"
#include "widgets/charts/chart_drawing.h"
#include "widgets/decision/team_chart.h"
#include "widgets/models/explanation_charts.h"

namespace claimlens::report {
namespace {

/// The one model that the first page is about, with its savings.
class ManagerPage {
public:
    ManagerPage(const Draft& draft, const SizeRanking* sizes, std::span<const SavingIntervals> savings)
        : draft_(draft), comparison_(draft.comparison), wording_(comparison_.wording()),
          model_(draft.leadingModel()), standing_(comparison_.standings()[model_]), sizes_(sizes),
          savings_(savings[model_]), verdict_(judge(comparison_, savings)), team_(comparison_, model_) {}

    const TeamCurve& team() const { return team_; }
    bool saves() const { return comparison_.savingOf(model_) > 0; }

    QString advice() const {
        if (!verdict_.doubts.empty())
            return "Do not act on these figures yet. " + textsOf(verdict_.doubts, wording_).join(' ');
        if (!saves())
            return wording_.say("Do not use %1 at these costs: it does no better than %2.", title(),
                                referenceName(comparison_));
        const BaselineCost& simple = bestSimplePolicy();
        if (simple.cost <= standing_.assessment.cost)
            return wording_.say("%1 saves money, but no more than %2, which needs no model. Prefer that.",
                                title(), nameOf(simple));
        const QString action = wording_.say(
            "{Review} the {claims} that %1 flags: about %2. It saves about %3.", title(),
            inAPeriod(standing_.assessment.flagged()), money(comparison_.savingOf(model_)) + when());
        if (!isSurelyPositive(savings_.overReference) || isLucky())
            return action + " That could be chance, so try it on a small scale first.";
        if (!isSurelyPositive(simple.savingInterval))
            return action + " Whether it beats " + nameOf(simple) + " is too close to call.";
        return action;
    }

    Highlights highlights() const {
        const BinaryCounts counts = standing_.assessment.confusion.counts();
        const std::optional<Volume>& volume = comparison_.volume();
        return {
            {{"Saving" + when(), money(comparison_.savingOf(model_))},
             {wording_.say("{Claims} to {review}") +
                  (volume ? ' ' + perPeriod(workingPeriodOf(comparison_)) : QString()),
              paceOf(standing_.assessment.flagged())},
             {wording_.say("Positive {claims} caught"), formatRate(valueOf(Metric::Sensitivity, counts))},
             {wording_.say("{Reviews} that are positive"), formatRate(valueOf(Metric::Precision, counts))}}};
    }

    Facts facts(const Importance& importance) const {
        Facts list{{{"How sure", howSure()},
                    {"Without a model", againstSimplePolicy()},
                    {"Workload", workload()},
                    {"Main drivers", drivers(importance)},
                    {"Doubts", doubts()},
                    {"What is assumed", describeCells(comparison_.losses().incurred, wording_) + ' ' +
                                            describeVolume(comparison_)}}};
        std::erase_if(list.facts, [](const Fact& fact) { return fact.value.isEmpty(); });
        return list;
    }

private:
    const QString& title() const { return standing_.model->title; }
    static bool isSurelyPositive(const std::optional<Interval>& saving) { return saving && saving->low > 0; }
    bool isLucky() const { return verdict_.kind == Verdict::Kind::LuckySaving; }

    /// These three speak of a year where there is a volume, and otherwise of the assessed claims.
    QString money(double total) const {
        return comparison_.volume() ? yearlyMoney(total, comparison_) : wording_.money(total);
    }
    QString range(const Interval& interval) const {
        return money(interval.low) + " to " + money(interval.high);
    }
    QString when() const {
        return comparison_.volume() ? " a year" : " on " + wording_.counted(comparison_.claimCount());
    }

    QString paceOf(std::size_t claims) const {
        const std::optional<Volume>& volume = comparison_.volume();
        return volume ? formatPaceAmount(volume->scaled(static_cast<double>(claims), comparison_.claimCount(),
                                                        workingPeriodOf(comparison_)))
                      : formatCount(claims);
    }
    QString inAPeriod(std::size_t claims) const {
        return paceOf(claims) + (comparison_.volume() ? ' ' + perPeriod(workingPeriodOf(comparison_))
                                                      : " in " + formatCount(comparison_.claimCount()));
    }

    const BaselineCost& bestSimplePolicy() const {
        return *std::ranges::min_element(savings_.baselines, {}, [](const BaselineCost& each) {
            return std::pair(each.isOverCapacity || each.baseline == Baseline::EvenThreshold, each.cost);
        });
    }
    QString nameOf(const BaselineCost& policy) const {
        if (policy.baseline == Baseline::LargestFirst)
            return wording_.say("taking the largest {claims} first");
        return wording_.say(policy.baseline == Baseline::ReviewNothing ? "{reviewing} nothing"
                                                                       : "{reviewing} everything");
    }

    QString howSure() const {
        const std::optional<Interval>& interval = savings_.overReference;
        return wording_.say("Against %1, the saving %2. It was measured on %3.", referenceName(comparison_),
                            interval ? "is likely to be " + range(*interval) + when() + " (95% interval)"
                                     : "has no interval",
                            countedJudged(comparison_));
    }

    QString againstSimplePolicy() const {
        const BaselineCost& simple = bestSimplePolicy();
        const double lead = simple.cost - standing_.assessment.cost;
        const QString how =
            simple.baseline == Baseline::LargestFirst
                ? " (the same number, by " + quoted(draft_.plan().table.column(sizes_->column).name()) + ')'
                : QString();
        QString text = wording_.say(
            "The best simple policy is %1. Compared with that, %2 saves %3%4.", nameOf(simple) + how, title(),
            money(lead) + when(),
            simple.savingInterval ? " (95% interval " + range(*simple.savingInterval) + ')' : QString());
        if (!sizes_)
            return text + wording_.say(" Taking the largest {claims} first was not tried, since no column of "
                                       "amounts has been chosen.");
        const auto largest =
            std::ranges::find(savings_.baselines, Baseline::LargestFirst, &BaselineCost::baseline);
        if (&*largest != &simple)
            text += wording_.say(" Taking the largest {claims} first, with as many {reviews}, costs %1 more "
                                 "than the best simple policy.",
                                 money(largest->cost - simple.cost) + when());
        return text;
    }

    QString workload() const {
        const BinaryCounts counts = standing_.assessment.confusion.counts();
        QStringList sentences{wording_.say("%1 of {claims} are flagged: %2, of which %3 are false alarms.",
                                           formatRate(valueOf(Metric::FlagRate, counts)),
                                           inAPeriod(standing_.assessment.flagged()), paceOf(counts.fp))};
        if (comparison_.capacity())
            sentences << (standing_.fillsCapacity() ? "That fills the capacity."
                                                    : "That is within the capacity.");
        return (sentences << describeOneMore(team_, comparison_)).join(' ').trimmed();
    }

    QString drivers(const Importance& importance) const {
        constexpr qsizetype mostDrivers = 5;
        // Beside the first, anything weaker than this is hardly told from noise.
        constexpr double leastShareOfFirst = 0.05;
        QStringList names;
        for (const PredictorImportance& each : importance.predictors)
            if (each.aucLoss > leastShareOfFirst * importance.predictors.front().aucLoss)
                names << each.name;
        return names.isEmpty()
                   ? QString()
                   : wording_.say("%1 leans most on %2. These go with the outcome, but need not cause it.",
                                  title(), listed(names.mid(0, mostDrivers)));
    }

    QString doubts() const {
        QStringList sentences;
        if (!verdict_.doubts.empty())
            sentences << "See the top of this page.";
        if (comparison_.losses().incurred == LossMatrix())
            sentences << "The costs are the program's defaults, and may not be yours.";
        if (isLucky())
            sentences << "The best of " + counted(comparison_.modelsTried(), "model") +
                             " could do as well by luck.";
        if (comparison_.settings().origin == ThresholdOrigin::Hand)
            sentences << describeThreshold(comparison_);
        if (verdict_.cheapest && *verdict_.cheapest != model_)
            sentences << wording_.say(
                "%1 was chosen, but %2 saves %3 more.", title(),
                comparison_.standings()[*verdict_.cheapest].model->title,
                money(comparison_.savingOf(*verdict_.cheapest) - comparison_.savingOf(model_)) + when());
        for (const ReversedScore& score : verdict_.reversed)
            sentences << inWords(score, wording_);
        sentences << caveatsOnModels(draft_);
        if (draft_.study.ledger.looks().empty() && !draft_.plan().split.test.empty())
            sentences << "The sealed test set has not yet confirmed the figures.";
        return (sentences << wording_.say("The figures hold only while new {claims} are like these."))
            .join(' ');
    }

    const Draft& draft_;
    const Comparison& comparison_;
    const Wording& wording_;
    std::size_t model_;
    const Standing& standing_;
    const SizeRanking* sizes_;
    const SavingIntervals& savings_;
    Verdict verdict_;
    TeamCurve team_;
};

} // namespace

bool hasManagerPage(const Draft& draft) {
    const Standing& leading = draft.comparison.standings()[draft.leadingModel()];
    return draft.comparison.isBinary() && !draft.comparison.wording().countsErrors && leading.rule &&
           !tooRareClass(leading.model->assessed);
}

void addManagerPage(Draft& draft, const SizeRanking* sizes, std::span<const SavingIntervals> savings) {
    constexpr double chartHeightInCentimetres = 5.8;
    constexpr std::size_t mostBars = 6;
    const ManagerPage page(draft, sizes, savings);
    const ModelResult& model = *draft.comparison.standings()[draft.leadingModel()].model;
    Importance importance =
        model.isScoreColumn() ? Importance() : importanceOf(draft.plan(), model, draft.job);
    std::erase_if(importance.predictors, [](const PredictorImportance& each) { return each.aucLoss <= 0; });
    draft.addHeading("What to do");
    draft.addText(page.advice(), Paragraph::Style::Verdict);
    draft.blocks.emplace_back(page.highlights());
    draft.blocks.emplace_back(page.facts(importance));

    std::vector<Chart> charts;
    ChartSpec team = teamChart(page.team(), draft.comparison, draft.leadingModel());
    team.title = "Saving against team size";
    if (page.team().usefulReviews() > 0)
        charts.push_back({drawingOf(team), {}, chartHeightInCentimetres});
    ChartSpec drivers = importanceChart(importance, ChartedModel::of(model), mostBars);
    drivers.title = "Main drivers";
    drivers.x.label = "How much the model relies on it (AUC lost)";
    if (!importance.predictors.empty())
        charts.push_back({drawingOf(drivers), {}, chartHeightInCentimetres});
    draft.addCharts(charts);
    draft.blocks.emplace_back(PageBreak());
}

} // namespace claimlens::report
