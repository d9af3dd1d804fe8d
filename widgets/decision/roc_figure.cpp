#include "widgets/decision/roc_figure.h"

#include "engine/core/text.h"
#include "engine/evaluate/roc_band.h"
#include "engine/present/verdict.h"
#include "engine/study/judged_rows.h"
#include "widgets/charts/chart_drawing.h"

#include <algorithm>

namespace claimlens {
namespace {

using RocPart = RocCurves::Part;

Table rocVertices(const StudyResults& results, std::size_t positive, const QStringList& hidden) {
    QStringList models;
    std::vector<LevelCode> modelOf;
    std::array<std::vector<double>, 3> values;
    const auto share = [](std::size_t part, std::size_t whole) {
        return whole == 0 ? missingNumber : static_cast<double>(part) / static_cast<double>(whole);
    };
    for (const ModelResultPointer& model : results.models) {
        if (hidden.contains(model->name))
            continue;
        const Ranking& ranking = model->assessed.ranking(positive);
        for (std::size_t vertex = 0; vertex < ranking.vertexCount(); ++vertex) {
            const BinaryCounts counts = ranking.countsAt(vertex);
            modelOf.push_back(static_cast<LevelCode>(models.size()));
            values[0].push_back(ranking.thresholdOf(vertex));
            values[1].push_back(share(counts.fp, ranking.negativeCount()));
            values[2].push_back(share(counts.tp, ranking.positiveCount()));
        }
        models << model->name;
    }
    return Table({Column::ofCodes("model", modelOf, models), Column::ofNumbers("threshold", values[0]),
                  Column::ofNumbers("false_positive_rate", values[1]),
                  Column::ofNumbers("true_positive_rate", values[2])});
}

/// Gathers one model's curves, from that of its validation rows.
class ModelRocSeries {
public:
    ModelRocSeries(const Series& validation, const RocCurves& curves, std::size_t model, bool isAlone)
        : validation_(validation), curves_(curves), model_(model), isAlone_(isAlone) {}

    std::vector<Series> chosen(const Choices& choices, const JobControl& job) {
        const bool withBands = isFigureOn(choices, "band");
        if (isFigureOn(choices, "folds"))
            addFolds(curves_.curves(model_, RocPart::Folds, false, job));
        if (isFigureOn(choices, "training"))
            for (const RocCurve& curve : curves_.curves(model_, RocPart::Training, false, job))
                add(curve, "training", Qt::DashLine, thin);
        if (isFigureOn(choices, "validation")) {
            const bool hasCompany = isFigureOn(choices, "folds") || isFigureOn(choices, "training") ||
                                    isFigureOn(choices, "test");
            series_.push_back(validation_);
            if (hasCompany)
                series_.back().part = judgedKind(curves_.planOf(model_));
            if (hasCompany && isAlone_)
                series_.back().line = Qt::SolidLine;
            if (withBands)
                for (const RocCurve& curve : curves_.curves(model_, RocPart::Validation, true, job))
                    addBand(curve, judgedKind(curves_.planOf(model_)));
        }
        if (isFigureOn(choices, "test")) {
            for (const RocCurve& curve : curves_.curves(model_, RocPart::Test, withBands, job)) {
                add(curve, "test", Qt::DotLine, thick);
                addBand(curve, "test");
            }
        }
        return std::move(series_);
    }

private:
    static constexpr double thin = 0.45;
    static constexpr double thick = 1.9;

    /// Among several models the dashes tell the model, so the weight tells the rows.
    Series& add(const RocCurve& curve, const QString& part, Qt::PenStyle lineIfAlone, double weightIfNot) {
        series_.push_back({.name = validation_.name,
                           .ink = validation_.ink,
                           .x = curve.falsePositiveRates,
                           .y = curve.sensitivities,
                           .line = isAlone_ ? std::optional(lineIfAlone) : std::nullopt,
                           .detailName = validation_.detailName,
                           .details = curve.thresholds,
                           .key = validation_.key,
                           .part = part,
                           .remark = "AUC " + formatAuc(curve.auc),
                           .weight = isAlone_ ? 1 : weightIfNot});
        return series_.back();
    }

    void addFolds(const std::vector<RocCurve>& curves) {
        if (curves.empty())
            return;
        const std::size_t folds = curves.size() - 1;
        for (std::size_t fold = 0; fold < folds; ++fold) {
            Series& each = add(curves[fold], "fold " + formatCount(fold + 1), Qt::SolidLine, thin);
            each.meaning = "One fold";
            each.line = Qt::SolidLine;
            each.weight = thin;
            each.strength = 0.4;
        }
        Series& mean = add(curves.back(), "mean of " + counted(folds, "fold"), Qt::DashDotLine, thick);
        mean.strength = isAlone_ ? 1 : 0.6;
    }

    void addBand(const RocCurve& curve, const QString& part) {
        if (curve.band.empty())
            return;
        Series band{.name = validation_.name,
                    .ink = validation_.ink,
                    .shape = Series::Shape::Band,
                    .x = falsePositiveGrid(),
                    .key = validation_.key,
                    .part = part + " band",
                    .meaning = "95% pointwise band"};
        band.y.assign(band.x.size(), missingNumber);
        for (const Interval& interval : curve.band)
            band.yIntervals.push_back({interval.low, interval.high});
        series_.push_back(std::move(band));
    }

    const Series& validation_;
    const RocCurves& curves_;
    std::size_t model_;
    bool isAlone_;
    std::vector<Series> series_;
};

/// `spec` has a series for each model, in their order.
ChartSpec extendedRoc(ChartSpec spec, const RocCurves& curves, const Choices& choices,
                      const JobControl& job) {
    spec.hidden = hiddenCurves(choices);
    const bool isAlone =
        std::ranges::count_if(spec.series, [&](const Series& each) { return spec.shows(each); }) == 1;
    const std::vector<Series> validation = std::exchange(spec.series, {});
    for (std::size_t model = 0; model < validation.size(); ++model) {
        if (!spec.shows(validation[model]))
            spec.series.push_back(validation[model]);
        else
            std::ranges::move(ModelRocSeries(validation[model], curves, model, isAlone).chosen(choices, job),
                              std::back_inserter(spec.series));
    }
    // They stand on the validation curves.
    if (!isFigureOn(choices, "validation")) {
        spec.markers.clear();
        std::erase_if(spec.guides, [](const Guide& guide) { return guide.key == equalCostKey; });
    }
    return spec;
}

} // namespace

Drawing rocDrawing(const ChartSpec& spec, const FigureSubject& subject) {
    const auto curves = std::make_shared<const RocCurves>(subject.sources, subject.ledger,
                                                          static_cast<ClassIndex>(subject.focus.positive));
    const auto unless = [&](RocPart part, const QString& why) {
        for (std::size_t model = 0; model < subject.sources.size(); ++model)
            if (curves->offers(model, part))
                return QString();
        return why;
    };
    Drawing drawing = drawingOf(spec);
    drawing.naturalSize = {14, 13};
    drawing.extras = {
        {"band", {}},
        {"validation", {}},
        {"training", unless(RocPart::Training, "No model here was fitted to training rows.")},
        {"test", unless(RocPart::Test, "A model has a test curve once the test set is revealed for it.")},
        {"folds", unless(RocPart::Folds, "No model here has scores from training folds.")}};
    drawing.extended = [spec, curves, subject](const Choices& choices, const JobControl& job) {
        const ChartSpec chosen = extendedRoc(spec, *curves, choices, job);
        Drawing extended = drawingOf(chosen);
        if (isFigureOn(choices, "test") &&
            std::ranges::count(chosen.series, QString("test"), &Series::part) == 0)
            extended.note = "No test curve is drawn: the test set has not been revealed for these models as "
                            "they now are.";
        if (chosen.series == spec.series)
            extended.data = [subject, hidden = chosen.hidden] {
                return rocVertices(subject.comparison->results(), subject.focus.positive, hidden);
            };
        return extended;
    };
    return drawing;
}

} // namespace claimlens
