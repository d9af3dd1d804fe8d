#include "widgets/models/explanation_charts.h"

#include "engine/core/text.h"
#include "engine/present/explanation_words.h"

namespace claimlens {
namespace {

Coefficient inRoundUnits(Coefficient coefficient, const Schema& schema) {
    const auto feature = std::ranges::find(schema, coefficient.term, &Feature::name);
    if (feature == schema.end() || feature->isCategory() || feature->spread < 10)
        return coefficient;
    const double unit = std::pow(10, std::floor(std::log10(feature->spread)));
    coefficient.term += " (per " + formatNumber(unit) + ')';
    for (double* figure : {&coefficient.estimate, &coefficient.test->low, &coefficient.test->high})
        *figure *= unit;
    return coefficient;
}

Axis axisOf(const SurfaceAxis& axis) {
    return {.label = axis.name, .range = Range{axis.low, axis.high}, .categories = axis.levels};
}

} // namespace

double addNamedRow(ChartSpec& spec, const QString& name) {
    constexpr double fewestRows = 8;
    spec.y.categories << name;
    spec.y.fewestPlaces = fewestRows;
    return static_cast<double>(spec.y.categories.size() - 1);
}

ChartSpec pruningChart(const PrunedTree& model, std::size_t step, const ChartedModel& owner) {
    ChartSpec spec{.title = owner.title + ": pruning",
                   .x = {.label = "Leaves", .ticks = Axis::Ticks::Logarithmic},
                   .y = {capitalised(inWords(model.loss(), {}))},
                   .legend = Qt::AlignTop};
    Series heldOut{.name = "Cross-validated", .ink = owner.ink, .line = Qt::SolidLine};
    Series training{.name = "Training", .ink = Ink::muted(), .line = Qt::DotLine};
    for (const PruningStep& each : model.steps()) {
        training.add(each.leaves, each.trainingLoss);
        if (each.heldOutLoss)
            heldOut.add(each.leaves, *each.heldOutLoss);
    }
    if (!heldOut.x.empty()) {
        // Training loss falls on and on, and would flatten the curve that matters.
        const auto [least, most] = std::ranges::minmax(heldOut.y);
        constexpr double roomBelow = 0.8;
        constexpr double roomAbove = 0.15;
        const double span = most - least;
        if (span > 0)
            spec.y.range = {std::max(0.0, least - roomBelow * span), most + roomAbove * span};
        spec.series.push_back(std::move(heldOut));
    }
    spec.series.push_back(std::move(training));
    const Series& track = spec.series.front();
    spec.markers = {{.at = {track.x[step], track.y[step]}, .ink = owner.ink, .track = 0}};
    const double chosen = track.x[model.chosenStep()];
    spec.guides = {Guide::vertical(chosen, Ink::muted(), "In use: " + formatNumber(chosen))};
    return spec;
}

ChartSpec importanceChart(const Importance& importance, const ChartedModel& owner, std::size_t most) {
    ChartSpec spec{.title = owner.title + ": permutation importance", .x = {"Fall in AUC when shuffled"}};
    Series bars{.ink = owner.ink, .shape = Series::Shape::HorizontalBars};
    for (const PredictorImportance& each : importance.predictors)
        if (bars.x.size() < most)
            bars.add(each.aucLoss, addNamedRow(spec, each.name));
    spec.series = {bars};
    return spec;
}

ChartSpec errorByTreesChart(const ErrorByTrees& errors, ErrorMeasure measure, const ChartedModel& owner) {
    Series line{.ink = owner.ink, .shape = Series::Shape::LineWithDots, .line = Qt::SolidLine};
    for (const ErrorPoint& point : errors.points) {
        const std::array<std::optional<double>, 3> figures{point.brierScore, point.errorRate, point.auc};
        if (const auto& figure = figures[static_cast<std::size_t>(measure)])
            line.add(point.trees, *figure);
    }
    return {.title = owner.title + ": error by number of trees",
            .x = {"Trees"},
            .y = {.label = errorMeasureNames[static_cast<int>(measure)],
                  .ticks = measure == ErrorMeasure::ErrorRate ? Axis::Ticks::Percent : Axis::Ticks::Number},
            .series = {line}};
}

ChartSpec dependenceChart(const PartialDependence& dependence, const QString& predictor,
                          const Outcome& outcome, ClassIndex label, Ink ink) {
    const std::vector<double> means = dependence.means.ofClass(label);
    // From zero, so that a slight effect looks slight.
    const Axis probability{"Mean probability of " +
                               (outcome.isBinary() ? outcome.description : outcome.classNames[label]),
                           Range{0, std::max(0.001, 1.1 * std::ranges::max(means))}, Axis::Ticks::Percent};
    ChartSpec spec{.title = "Partial dependence on " + predictor};
    if (dependence.levels.isEmpty()) {
        spec.x = {predictor};
        spec.y = probability;
        spec.series = {{{}, ink, Series::Shape::LineWithDots, dependence.values, means, Qt::SolidLine}};
        return spec;
    }
    spec.x = probability;
    spec.y = {predictor};
    Rows order = allRows(means.size());
    std::ranges::stable_sort(order, {}, [&](RowIndex level) { return -means[level]; });
    Series bars{.ink = ink, .shape = Series::Shape::HorizontalBars};
    for (const RowIndex level : order)
        bars.add(means[level], addNamedRow(spec, dependence.levels[level]));
    spec.series = {bars};
    return spec;
}

ChartSpec neighbourErrorChart(const NeighbourErrors& errors, std::size_t k, const ChartedModel& owner) {
    ChartSpec spec{.title = owner.title + ": error against 1/k",
                   .x = {.label = "1/k (more flexible to the right)", .ticks = Axis::Ticks::Logarithmic},
                   .y = {.label = "Error rate", .ticks = Axis::Ticks::Percent},
                   .legend = Qt::AlignTop};
    const auto add = [&](const QString& name, const std::vector<double>& rates, Ink colour,
                         Qt::PenStyle line) {
        Series series{.name = name,
                      .ink = colour,
                      .shape = Series::Shape::LineWithDots,
                      .line = line,
                      .detailName = "k"};
        for (std::size_t index = 0; index < rates.size(); ++index) {
            series.details.push_back(static_cast<double>(errors.ks[index]));
            series.add(1 / series.details.back(), rates[index]);
        }
        if (!rates.empty())
            spec.series.push_back(std::move(series));
    };
    add("Validation", errors.validation, owner.ink, Qt::SolidLine);
    add("Cross-validated", errors.heldOut, Ink::text(), Qt::DashLine);
    add("Training", errors.training, Ink::muted(), Qt::DotLine);
    spec.guides = {
        Guide::vertical(1 / static_cast<double>(k), Ink::muted(), "In use: k = " + formatCount(k))};
    return spec;
}

ChartSpec oddsRatioChart(const CoefficientTable& table, const Schema& schema, ClassIndex label,
                         const ChartedModel& owner, std::size_t most) {
    // Beyond this, an end of the interval is more than a logarithmic axis can hold.
    constexpr double widestLogOdds = 200;
    std::vector<Coefficient> terms;
    for (const Coefficient& each : table.coefficients)
        if (each.outcome == label && each.test && each.term != "(Intercept)")
            terms.push_back(inRoundUnits(each, schema));
    std::erase_if(terms, [](const Coefficient& each) {
        return std::max(-each.test->low, each.test->high) > widestLogOdds;
    });
    std::ranges::stable_sort(terms, {}, [](const Coefficient& each) { return -std::abs(each.test->z); });
    terms.resize(std::min(most, terms.size()));
    std::ranges::stable_sort(terms, {}, [](const Coefficient& each) { return -each.estimate; });

    ChartSpec spec{.title = owner.title + ": odds ratios",
                   .x = {.label = "Odds ratio, with its 95% interval", .ticks = Axis::Ticks::Logarithmic},
                   .guides = {Guide{.from = {1, 1}, .through = {1, 2}, .meaning = "No effect"}}};
    Series dots{.ink = owner.ink, .shape = Series::Shape::Dots};
    Range span{-0.01, 0.01};
    for (const Coefficient& each : terms) {
        dots.add(each.oddsRatio(), addNamedRow(spec, each.term));
        dots.xIntervals.push_back({std::exp(each.test->low), std::exp(each.test->high)});
        span = {std::min(span.low, each.test->low), std::max(span.high, each.test->high)};
    }
    constexpr double marginShare = 0.04;
    const double margin = marginShare * (span.high - span.low);
    spec.x.range = {std::exp(span.low - margin), std::exp(span.high + margin)};
    spec.series = {dots};
    return spec;
}

ChartSpec regionsChart(const DecisionSurface& surface, Labels decided, const Outcome& outcome) {
    ChartSpec spec{.title = "Decision regions",
                   .x = axisOf(surface.x),
                   .y = axisOf(surface.y),
                   .regions = Regions{{surface.x.low, surface.x.high},
                                      {surface.y.low, surface.y.high},
                                      surface.x.cells,
                                      std::move(decided)},
                   .legend = Qt::AlignTop};
    for (int label = 0; label < outcome.classNames.size(); ++label)
        spec.series.push_back({outcome.classNames[label], Ink::ofClass(label), Series::Shape::Dots});
    for (const SurfaceClaim& claim : surface.claims)
        spec.series[claim.label].add(claim.x, claim.y);
    // Rare classes are drawn last, on top.
    std::ranges::stable_sort(spec.series, std::greater(), [](const Series& each) { return each.x.size(); });
    return spec;
}

ChartSpec contributionsChart(const Contributions& contributions, std::size_t most) {
    ChartSpec spec{.title = "Contributions by predictor",
                   .x = {contributions.logOddsAgainst ? "Contribution to the log-odds"
                                                      : "Contribution to the raw score"}};
    Series raising{.ink = Ink::ofClass(1), .shape = Series::Shape::HorizontalBars};
    Series lowering{.ink = Ink::ofClass(0), .shape = Series::Shape::HorizontalBars};
    const auto addBar = [&](const QString& name, double amount) {
        Series& bars = amount > 0 ? raising : lowering;
        bars.add(amount, addNamedRow(spec, name));
    };
    const std::vector<Contribution>& parts = contributions.parts;
    const std::size_t named = parts.size() <= most ? parts.size() : most - 1;
    double rest = contributions.sumOfParts();
    for (const Contribution& part : std::span(parts).first(named)) {
        addBar(part.predictor + ": " + valueOrMissing(part.value), part.amount);
        rest -= part.amount;
    }
    if (named < parts.size())
        addBar(counted(parts.size() - named, "other"), rest);
    spec.series = {raising, lowering};
    return spec;
}

} // namespace claimlens
