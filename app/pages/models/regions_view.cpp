#include "app/pages/models/regions_view.h"

#include "app/pages/common/page.h"
#include "app/pages/decide/ratio_slider.h"
#include "app/pages/decide/threshold_slider.h"
#include "engine/core/text.h"
#include "engine/explain/predictor_effects.h"
#include "engine/present/explanation_words.h"
#include "engine/present/verdict.h"
#include "engine/study/judged_rows.h"
#include "widgets/charts/chart_view.h"
#include "widgets/models/explanation_charts.h"

#include <QSlider>

namespace claimlens {

RegionsView::RegionsView(OpenStudy& study)
    : ModelView(study, "Decision regions"), across_(refreshingCombo("Predictor across")),
      up_(refreshingCombo("Predictor up")), others_(refreshingCombo("Other predictors")),
      chart_(new ChartView("Decision regions chart")), ratioName_(makeLabel({}, Tone::Muted)),
      threshold_(named(makeLabel(), "Region threshold")) {
    others_->addItems({QString(), "Typical values"});
    auto* slider = new RatioSlider(study);
    QPushButton* held = listingLink("Values", [this] { return heldValueLines(*surface_); });
    threshold_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* byThreshold = new ThresholdSlider(study);
    costs_ = widgetOf(makeRow({ratioName_, {slider, 2}, {byThreshold, 3}, {threshold_, 1}}));
    setParts(
        makeRow({makeLabel("Across", Tone::Muted), across_, makeLabel("Up", Tone::Muted), up_}),
        makeColumn(
            {{chart_, 1},
             makeRow({{costs_, 30}, Stretch(), makeLabel("Hold the rest at", Tone::Muted), others_, held})},
            4));
    followWording(study, this, [this, slider, byThreshold](const Wording& words) {
        ratioName_->setHidden(words.countsErrors);
        slider->setHidden(words.countsErrors);
        byThreshold->setHidden(!words.countsErrors);
        setFocusProxy(words.countsErrors ? byThreshold->findChild<QSlider*>()
                                         : slider->findChild<QSlider*>());
    });
    connect(slider, &RatioSlider::refused, threshold_, &QLabel::setText);
    // The held values stay while the boundary is watched, and are chosen anew for costs set elsewhere.
    connect(&study, &OpenStudy::comparisonChanged, this, [this] {
        if (isVisible())
            showDecisions();
        else
            requestRefresh();
    });
}

void RegionsView::refresh() {
    surface_ = nullptr;
    others_->setItemText(0, wording().say("A borderline {claim}"));
    ratioName_->setText(wording().say("False alarm : missed {claim}"));
    const UsedPredictors used = UsedPredictors::of(*plan());
    if (used.names.size() < 2) {
        showMessage("Decision regions need two predictors that vary among the training rows.");
        return;
    }
    if (suggestedFor_.lock() == model()) {
        showSurface(used);
        return;
    }
    compute([fittedPlan = plan(),
             fitted = model()](const Job& job) { return suggestedAxes(*fittedPlan, *fitted, job); },
            [this, used](std::array<std::size_t, 2> axes) {
                suggested_ = axes;
                suggestedFor_ = model();
                showSurface(used);
            });
}

void RegionsView::showSurface(const UsedPredictors& used) {
    // An axis that the user has not chosen gives way to one that they have.
    const auto suggest = [&](QComboBox* axis, std::size_t wanted, std::size_t otherwise,
                             const QComboBox* other) {
        keepChoice(axis, used.names,
                   other->currentText() == used.names.value(static_cast<qsizetype>(wanted)) ? otherwise
                                                                                            : wanted);
    };
    keepChoice(up_, used.names, suggested_[1]);
    suggest(across_, suggested_[0], suggested_[1], up_);
    suggest(up_, suggested_[1], suggested_[0], across_);
    if (up_->currentIndex() == across_->currentIndex()) {
        showMessage("Choose two different predictors.");
        return;
    }
    compute(
        [comparison = study().comparison(), index = study().results().indexOf(model()->name),
         x = used.features[across_->currentIndex()], y = used.features[up_->currentIndex()],
         held = static_cast<HeldValues>(others_->currentIndex())](const Job& job) {
            return std::make_shared<const DecisionSurface>(
                decisionSurface(*comparison, index, x, y, held, job));
        },
        [this](std::shared_ptr<const DecisionSurface> surface) {
            surface_ = std::move(surface);
            showDecisions();
        });
}

void RegionsView::showDecisions() {
    if (!model() || !surface_)
        return;
    const Comparison& comparison = *study().comparison();
    const std::size_t index = comparison.results().indexOf(model()->name);
    const Standing& standing = comparison.standings()[index];
    if (!standing.rule) {
        showMessage(whyUndecided(standing, comparison.wording()));
        return;
    }
    Labels decided = decideSurface(*surface_, comparison, index);
    const bool isUniform = std::ranges::count(decided, decided.front()) == std::ssize(decided);
    threshold_->setText(
        "Threshold " + thresholdText(standing) +
        (isUniform ? ": all " + decisionNames(plan()->outcome, comparison.wording())[decided.front()]
                   : QString()));
    costs_->setVisible(comparison.isBinary());
    ChartSpec spec = regionsChart(*surface_, std::move(decided), plan()->outcome);
    if (const auto& rule = comparison.standings()[index].rule)
        spec.regions->margins = marginsOf(*surface_, rule->threshold);
    spec.title = model()->title + ": decision regions";
    chart_->showChart(std::move(spec));
    showBody(caption());
}

QString RegionsView::caption() const {
    const Comparison& comparison = *study().comparison();
    const QStringList decisions = decisionNames(plan()->outcome, wording());
    QString text =
        QString("%1, with the other predictors held at %2. The dots are %3, "
                "whose other values differ.")
            .arg(
                comparison.isBinary()
                    ? wording().say("Orange is %1 and blue is %2", quoted(decisions[1]), quoted(decisions[0]))
                    : wording().say("Shading is {the class of least expected cost|the likeliest class}"),
                static_cast<HeldValues>(others_->currentIndex()) == HeldValues::Typical
                    ? "their training median or most frequent level"
                    : wording().say("one borderline training {claim}'s values"),
                wording().counted(surface_->claims.size(),
                                  judgedOn(*plan()) == JudgedOn::HeldBackRows ? "validation" : "training"));
    if (comparison.losses().steering.varies())
        text += " Costs that vary with another column use its average.";
    return text;
}

Drawing RegionsView::drawing() const {
    Drawing drawing = chart_->drawing();
    drawing.data = [surface = surface_, decided = chart_->spec().regions->classes, fittedPlan = plan(),
                    words = wording()] {
        return surfaceTable(*surface, decided, fittedPlan->outcome, words);
    };
    return drawing;
}

} // namespace claimlens
