#include "app/pages/models/models_page.h"

#include "app/pages/models/charts_view.h"
#include "app/pages/models/coefficients_view.h"
#include "app/pages/models/model_tabs.h"
#include "app/pages/models/regions_view.h"
#include "app/pages/models/scorecard_views.h"
#include "app/pages/models/tree_view.h"
#include "app/pages/models/words_view.h"
#include "engine/core/text.h"
#include "engine/explain/contribution_summary.h"
#include "engine/explain/fitted_models.h"
#include "engine/explain/telling_words.h"
#include "engine/present/coefficient_tables.h"
#include "engine/present/verdict.h"
#include "engine/study/judged_rows.h"
#include "widgets/kit/panels.h"
#include "widgets/kit/scaling.h"

#include <QShortcut>
#include <QStackedWidget>

namespace claimlens {
namespace {

/// Takes whatever room is left. Otherwise each change of layout would wrap the captions of all its views
/// again.
class ViewStack : public QStackedWidget {
public:
    bool hasHeightForWidth() const override { return false; }
    QSize sizeHint() const override { return minimumSizeHint(); }
    QSize minimumSizeHint() const override { return {640, 240}; }
};

template <class Form>
bool hasForm(const ModelResult& model) {
    return formOf<Form>(model) != nullptr;
}

bool canPredict(const ModelResult& model) {
    return model.scorer.model != nullptr;
}

bool hasCoefficients(const ModelResult& model) {
    return coefficientsOf(model) != nullptr;
}

/// A pruned tree's curve is beside its diagram.
bool hasTuningView(const ModelResult& model) {
    return model.tuning && !hasForm<PrunedTree>(model);
}

QString modelSummary(const ModelResult& model, const StudyPlan& plan, const Wording& wording) {
    QString judged = capitalised(judgedKind(plan)) + " AUC " + formatAuc(model.assessed);
    if (model.nestedAuc)
        judged += "; nested " + formatAuc(model.nestedAuc, model.nestedInterval);
    return (textOf(model.summary, wording) + '\n' + judged).trimmed();
}

} // namespace

ModelsPage::ModelsPage(OpenStudy& study)
    : ResultsPage(study, "models"), models_(new ModelTabs("Model to look into")),
      summary_(named(makeParagraph(), "Model summary")), notes_(named(makeParagraph(), "Model notes")),
      tabs_(named(new QTabBar, "Views of the model")), views_(new ViewStack) {
    tabs_->setExpanding(false);
    summary_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    addViews();
    auto* head = new Card({}, {makeRow({models_, {summary_, 1}}, 16), notes_});
    auto* body = new Card({}, {makeRow({tabs_, Stretch()}), {views_, 1}});
    for (Card* card : {head, body}) {
        card->body()->setContentsMargins(12, 4, 12, card == head ? 4 : 10);
        card->body()->setSpacing(4);
    }
    setContent(makeColumn({head, {body, 1}}));

    // At once, and not when the page is next shown, so that no view outlives its model.
    connect(&study, &OpenStudy::resultsChanged, this, &ModelsPage::showResults);
    (new WhenVisible(this, [this] { showSummary(); }))->on(study, &OpenStudy::comparisonChanged);
    connect(models_, &QTabBar::currentChanged, this, &ModelsPage::showModel);
    connect(tabs_, &QTabBar::currentChanged, this, [this](int tab) {
        wanted_ = tabs_->tabText(tab);
        showView();
    });
    for (const auto& [key, step] : {std::pair(Qt::Key_PageUp, -1), {Qt::Key_PageDown, 1}}) {
        auto* turn = new QShortcut(key, this, this, [this, by = step] { turnView(by); });
        // For a clicker. Outside a presentation these keys scroll.
        followScale(this, [turn] { turn->setEnabled(theme().scale > 1); });
    }
}

void ModelsPage::turnView(int by) {
    if (study().results().isEmpty())
        return;
    const auto has = [](const QTabBar* bar, int tab) { return tab >= 0 && tab < bar->count(); };
    if (has(tabs_, tabs_->currentIndex() + by)) {
        tabs_->setCurrentIndex(tabs_->currentIndex() + by);
    } else if (has(models_, models_->currentIndex() + by)) {
        wanted_ = by > 0 ? QString() : entries_.back().title;
        models_->setCurrentIndex(models_->currentIndex() + by);
    }
    // Each view hands this to its slider, table or chart, for the arrow keys.
    views_->currentWidget()->setFocus();
}

void ModelsPage::addViews() {
    const auto charts = [this](const QString& title, bool (*suits)(const ModelResult&), ChartMaker maker,
                               ChartsView::Subject subject = ChartsView::Subject::Model) {
        return Entry{title, suits, new ChartsView(study(), title, maker, subject)};
    };
    auto* tree = new TreeView(study());
    entries_ = {
        {"Diagram", hasForm<PrunedTree>, tree, [tree] { tree->showAsRules(false); }},
        {"Rules", hasForm<PrunedTree>, tree, [tree] { tree->showAsRules(true); }},
        {"Coefficients", hasCoefficients, new CoefficientsView(study())},
        charts("Odds ratios", hasCoefficients, makeOddsRatioCharts),
        {"Points", hasForm<PointsTable>, new PointsView(study())},
        charts("Curves", hasForm<PointsTable>, makePointsCharts),
        charts("Weights", hasForm<Blend>, makeBlendWeightCharts),
        charts("Importance", canPredict, makeImportanceCharts),
        charts("Contributions", hasContributionSummary, makeContributionCharts),
        {"Words",
         [this](const ModelResult& model) { return canPredict(model) && readsText(*study().results().plan); },
         new WordsView(study())},
        charts("Tuning", hasTuningView, makeTuningCharts),
        charts("Error by trees", hasForm<TreeEnsemble>, makeTreeCountCharts),
        charts("Error against 1/k", hasForm<NearestRows>, makeNeighbourErrorCharts),
        charts("Partial dependence", canPredict, makeDependenceCharts, ChartsView::Subject::Predictor),
        charts(
            "Calibration", [](const ModelResult&) { return true; }, makeCalibrationCharts),
        {"Decision regions", canPredict, new RegionsView(study())}};
    for (const Entry& entry : entries_)
        if (views_->indexOf(entry.view) < 0)
            views_->addWidget(entry.view);
}

void ModelsPage::showResults() {
    const std::vector<ModelResultPointer>& models = study().results().models;
    for (const Entry& entry : entries_)
        if (std::ranges::find(models, entry.view->model()) == models.end())
            entry.view->showModel(nullptr);
    models_->showModels(study().results());
    if (!models.empty())
        showModel();
}

void ModelsPage::showSummary() {
    const std::vector<ModelResultPointer>& models = study().results().models;
    // The comparison can change before the tabs have followed new results.
    const auto index = static_cast<std::size_t>(models_->currentIndex());
    if (index >= models.size())
        return;
    const Wording& wording = study().decision().wording;
    summary_->setText(modelSummary(*models[index], *study().results().plan, wording));
    showText(notes_, textsOf(models[index]->notes, wording).join(' '), Tone::Warning);
}

void ModelsPage::showModel() {
    const ModelResult& model = *study().results().models[models_->currentIndex()];
    showSummary();
    QStringList titles;
    for (const Entry& entry : entries_)
        if (entry.suits(model))
            titles << entry.title;
    setTabs(*tabs_, titles, static_cast<int>(titles.indexOf(wanted_)));
    showView();
}

void ModelsPage::showView() {
    const Entry& entry = *std::ranges::find(entries_, tabs_->tabText(tabs_->currentIndex()), &Entry::title);
    if (entry.onChosen)
        entry.onChosen();
    entry.view->showModel(study().results().models[models_->currentIndex()]);
    views_->setCurrentWidget(entry.view);
}

} // namespace claimlens
