#include "app/pages/models/regions_view.h"

#include "app/pages/common/page.h"
#include "app/pages/decide/ratio_slider.h"
#include "engine/core/text.h"
#include "engine/study/explain/predictor_effects.h"
#include "engine/study/verdict.h"
#include "widgets/charts/chart_view.h"
#include "widgets/kit/panels.h"
#include "widgets/models/explanation_charts.h"

namespace claimlens {
namespace {

/// The strongest number, along which a boundary can be seen to move, and then the strongest of the rest.
std::vector<std::size_t> suggestedAxes(const UsedPredictors& used, const Schema& schema) {
    std::vector<std::size_t> order = used.byStrength;
    const auto number = std::ranges::find_if(
        order, [&](std::size_t place) { return !schema[used.features[place]].isCategory(); });
    if (number != order.end())
        std::rotate(order.begin(), number, number + 1);
    return order;
}

} // namespace

RegionsView::RegionsView(OpenStudy& study)
    : ModelView(study, "Decision regions"), across_(refreshingCombo("Predictor across")),
      up_(refreshingCombo("Predictor up")), others_(refreshingCombo("Other predictors")),
      chart_(new ChartView("Decision regions chart")), threshold_(named(makeLabel(), "Region threshold")) {
    others_->addItems({"Others: a doubtful claim's", "Others: typical values"});
    auto* slider = new RatioSlider(study);
    QPushButton* held = makeButton("Held values", ButtonKind::Link);
    threshold_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    costs_ = widgetOf(
        makeRow({makeLabel("False alarm : missed claim", Tone::Muted), {slider, 2}, {threshold_, 1}}));
    setParts(
        makeColumn({makeRow({makeLabel("Across", Tone::Muted), across_, makeLabel("Up", Tone::Muted), up_}),
                    others_},
                   4),
        makeColumn({{chart_, 1}, makeRow({{costs_, 30}, Stretch(), held})}, 4));
    connect(slider, &RatioSlider::refused, threshold_, &QLabel::setText);
    connect(held, &QPushButton::clicked, this, [this, held] {
        constexpr qsizetype mostLines = 24;
        const QStringList& values = surface_->held;
        showWorking(this, held->mapToGlobal(QPoint()),
                    values.isEmpty()            ? "There are no other predictors."
                    : values.size() > mostLines ? listed(values, 200)
                                                : values.join('\n'));
    });
    (new WhenVisible(this, [this] { showDecisions(); }))->on(study, &OpenStudy::comparisonChanged);
}

void RegionsView::refresh() {
    surface_ = nullptr;
    const UsedPredictors used = UsedPredictors::of(*plan());
    if (used.names.size() < 2) {
        showMessage("Decision regions need two predictors that vary among the training rows.");
        return;
    }
    const std::vector<std::size_t> suggested = suggestedAxes(used, plan()->preparation.schema());
    keepChoice(across_, used.names, suggested[0]);
    const auto across = static_cast<std::size_t>(across_->currentIndex());
    keepChoice(up_, used.names, suggested[across == suggested[1] ? 0 : 1]);
    if (up_->currentIndex() == across_->currentIndex()) {
        showMessage("Choose two different predictors.");
        return;
    }
    compute(
        [fittedPlan = plan(), fitted = model(), x = used.features[across],
         y = used.features[up_->currentIndex()],
         held = static_cast<HeldValues>(others_->currentIndex())](const Job& job) {
            return std::make_shared<const DecisionSurface>(
                decisionSurface(*fittedPlan, *fitted, x, y, held, job));
        },
        [this](std::shared_ptr<const DecisionSurface> surface) {
            surface_ = std::move(surface);
            surfaceModel_ = model();
            showDecisions();
        });
}

void RegionsView::showDecisions() {
    if (!model() || !surface_ || surfaceModel_.lock() != model())
        return;
    const Comparison& comparison = *study().comparison();
    const std::size_t index = comparison.results().indexOf(model()->name);
    const Standing& standing = comparison.standings()[index];
    if (!standing.rule) {
        showMessage(standing.whyUndecided);
        return;
    }
    Labels decided = decideSurface(*surface_, comparison, index);
    const bool isUniform = std::ranges::count(decided, decided.front()) == std::ssize(decided);
    threshold_->setText("Threshold " + thresholdText(standing) +
                        (isUniform ? ": all " + decisionNames(plan()->outcome)[decided.front()] : QString()));
    costs_->setVisible(comparison.isBinary());
    ChartSpec spec = regionsChart(*surface_, std::move(decided), plan()->outcome);
    spec.title = model()->title + ": decision regions";
    chart_->showChart(std::move(spec));
    showBody(caption());
}

QString RegionsView::caption() const {
    const Comparison& comparison = *study().comparison();
    QString text = QString("%1, with the other predictors held at %2. Dots are %3 by outcome; their other "
                           "values, and so their decisions, can differ.")
                       .arg(comparison.isBinary() ? "Orange is review and blue is pass"
                                                  : "Shading is the class of least expected cost",
                            static_cast<HeldValues>(others_->currentIndex()) == HeldValues::Typical
                                ? "their training median or most frequent level"
                                : "those of one training claim that the model is unsure of",
                            counted(surface_->claims.size(), "validation claim"));
    if (comparison.losses().steering.varies())
        text += " A cost column that is not an axis is at its mean.";
    return text;
}

Drawing RegionsView::drawing() const {
    Drawing drawing = chart_->drawing();
    drawing.data = [surface = surface_, decided = chart_->spec().regions->classes, fittedPlan = plan()] {
        return surfaceTable(*surface, decided, fittedPlan->outcome);
    };
    return drawing;
}

} // namespace claimlens
