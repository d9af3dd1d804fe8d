#include "app/pages/models/tree_view.h"

#include "app/pages/common/export_button.h"
#include "engine/core/text.h"
#include "engine/explain/fitted_models.h"
#include "engine/present/tree_tables.h"
#include "engine/present/tree_text.h"
#include "widgets/charts/chart_view.h"
#include "widgets/models/explanation_charts.h"
#include "widgets/models/figure_drawing.h"
#include "widgets/models/tree_diagram.h"

#include <QPlainTextEdit>
#include <QSlider>

namespace claimlens {
namespace {

constexpr double zoomStep = 1.5;

/// No more than can be laid out at once.
QString firstRules(const QString& rules) {
    constexpr qsizetype longest = 30'000;
    if (rules.size() <= longest)
        return rules;
    const qsizetype lastWhole = rules.lastIndexOf("\n\nRule ", longest);
    return rules.left(lastWhole > 0 ? lastWhole : longest) + "\n\nExport the rules as CSV for the rest.";
}

QString treeCaption(const StudyPlan& plan, bool asRules) {
    const bool isResampled = plan.settings.values.choice<Resampling>(resamplingSetting) != Resampling::None;
    const QString rows = isResampled ? "training rows, after any resampling," : "training rows";
    const Outcome& outcome = plan.outcome;
    if (asRules)
        return "A rule for each leaf, with the " + rows + " that meet it" +
               (outcome.isBinary() ? ". The highest shares of " + outcome.description + " come first." : ".");
    return QString("Each box gives the share of its %1 %2. Zoom in if any are shown as dots.")
        .arg(rows, outcome.isBinary() ? "with " + outcome.description : "in its commonest class");
}

} // namespace

TreeView::TreeView(OpenStudy& study)
    : ModelView(study, "Tree"), diagram_(new TreeDiagram("Tree diagram")),
      rules_(named(new QPlainTextEdit, "Tree rules")), curve_(new ChartView("Pruning curve")),
      size_(named(new QSlider(Qt::Horizontal), "Tree size")),
      sizeText_(named(makeLabel({}, Tone::Heading), "Leaves shown")), adopt_(makeButton("Use this size")),
      release_(makeButton("Back to auto", ButtonKind::Link)) {
    QPushButton* zoomIn = makeButton("Zoom in", ButtonKind::Link);
    QPushButton* zoomOut = makeButton("Zoom out", ButtonKind::Link);
    zoomButtons_ = widgetOf(makeRow({zoomIn, zoomOut}, 0));
    rules_->setReadOnly(true);
    rules_->setTabChangesFocus(true);
    release_->setToolTip("Lets cross-validation choose the size again");
    size_->setPageStep(5);
    auto* exportCurve = new ExportButton("Export the pruning curve", [this] { return curve_->drawing(); });
    QWidget* pruning = widgetOf(makeColumn(
        {makeRow({{sizeText_, 1}, exportCurve}), size_, {curve_, 1}, makeRow({{adopt_, 1}, release_})}, 4));
    pruning->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    setParts(makeRow({zoomButtons_}), makeRow({diagram_, rules_}), pruning);
    setFocusProxy(size_);
    showAsRules(false);

    connect(zoomIn, &QPushButton::clicked, this, [this] { diagram_->zoomBy(zoomStep); });
    connect(zoomOut, &QPushButton::clicked, this, [this] { diagram_->zoomBy(1 / zoomStep); });
    connect(size_, &QSlider::valueChanged, this, &TreeView::showStep);
    connect(curve_, &ChartView::markerDragged, this,
            [this](std::size_t, std::size_t step) { size_->setValue(static_cast<int>(step)); });
    connect(adopt_, &QPushButton::clicked, this,
            [this] { setLeaves(QString::number(fitted().steps()[size_->value()].leaves)); });
    connect(release_, &QPushButton::clicked, this, [this] { setLeaves("auto"); });
    connect(&study, &OpenStudy::settingsChanged, this, &TreeView::showSetting);
}

const PrunedTree& TreeView::fitted() const {
    return *formOf<PrunedTree>(*model());
}

void TreeView::showAsRules(bool asRules) {
    const bool changes = std::exchange(asRules_, asRules) != asRules;
    rules_->setVisible(asRules);
    diagram_->setVisible(!asRules);
    zoomButtons_->setVisible(!asRules);
    if (changes && model() && diagram_->tree()) {
        showBody(treeCaption(*plan(), asRules_));
        writeRules();
    }
}

void TreeView::refresh() {
    adopt_->setToolTip("Sets " + quoted(fitted().sizeSetting().label) + " in Setup, for the next training");
    const QSignalBlocker quiet(size_);
    size_->setRange(0, static_cast<int>(fitted().steps().size()) - 1);
    size_->setValue(static_cast<int>(fitted().chosenStep()));
    showBody(treeCaption(*plan(), asRules_));
    showStep();
}

void TreeView::showStep() {
    const std::size_t step = size_->value();
    diagram_->showTree(std::make_shared<const LabelledTree>(
        LabelledTree{fitted().treeAt(step), plan()->preparation.schema(), plan()->outcome.classNames,
                     plan()->outcome.description, wording()}));
    curve_->showChart(pruningChart(fitted(), step, ChartedModel::of(*model())));
    sizeText_->setText(counted(fitted().steps()[step].leaves, "leaf", "leaves") +
                       (step == fitted().chosenStep() ? ", in use" : ", a preview"));
    showSetting();
    writeRules();
}

void TreeView::writeRules() {
    leaves_.reset();
    writing_.cancel();
    if (!asRules_) {
        rules_->clear();
        return;
    }
    writing_.start(
        {},
        [shown = diagram_->tree()](const Job& job) {
            const QString text =
                firstRules(treeRules(shown->tree, shown->schema, shown->classNames, shown->wording, job));
            return std::pair(text,
                             leafFigures(shown->tree, shown->schema, shown->classNames, shown->wording));
        },
        [this](std::pair<QString, FigureTable> written) {
            rules_->setPlainText(written.first);
            leaves_ = std::move(written.second);
        });
}

void TreeView::showSetting() {
    if (!model() || !diagram_->tree())
        return;
    const std::optional<int> set = study().settings().values.fixedInteger(fitted().sizeSetting());
    release_->setVisible(set.has_value());
    const auto shown = static_cast<int>(diagram_->tree()->tree.leafCount());
    adopt_->setEnabled(shown != set.value_or(static_cast<int>(fitted().tree().leafCount())));
}

void TreeView::setLeaves(const QString& leaves) {
    const SettingSpec& size = fitted().sizeSetting();
    study().editSettings([&](StudySettings& settings) { settings.values.set(size, leaves); });
}

Drawing TreeView::drawing() const {
    return leaves_ ? drawingOf(*leaves_) : drawingOf(diagram_->tree());
}

} // namespace claimlens
