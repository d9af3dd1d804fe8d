#include "app/pages/learn/frame/lesson.h"

#include "app/pages/common/export_button.h"
#include "app/pages/learn/frame/question_card.h"
#include "widgets/kit/scaling.h"
#include "widgets/tables/figure_view.h"

#include <QCoreApplication>
#include <QHeaderView>
#include <QKeyEvent>

namespace claimlens {
namespace {

/// Those that Tab stops at, as they are laid out.
void addTabStops(const QLayout& layout, std::vector<QWidget*>& stops) {
    for (int index = 0; index < layout.count(); ++index) {
        QLayoutItem* item = layout.itemAt(index);
        QWidget* widget = item->widget();
        if (widget && (widget->focusPolicy() & Qt::TabFocus) != 0)
            stops.push_back(widget);
        else if (const QLayout* inner = widget ? widget->layout() : item->layout())
            addTabStops(*inner, stops);
    }
}

} // namespace

Lesson::Lesson(const LessonText& text, Answer (*workOut)())
    : controls_(makeRow({}, 16)), controlRows_(makeColumn({controls_}, 4)), pictures_(makeRow({})),
      foot_(makeRow({})), sentence_(named(makeParagraph("Fitting the models…", Tone::Muted), "Finding")),
      figures_(new FigureView("Figures")) {
    QLabel* title = named(makeParagraph(text.title, Tone::Title), "Lesson title");
    QLabel* words = makeParagraph(text.text, Tone::Lead);
    auto* practice = new Card("In your own study", {makeParagraph(text.practice)});
    practice->setProperty("kind", "note");
    QWidget* prose = widgetOf(makeColumn({words, practice, Stretch()}, 16));
    // A projector has no room for it.
    followScale(prose, [practice] { practice->setHidden(theme().scale > 1); });
    QBoxLayout* reading =
        makeColumn({new Card({}, {title, {scrolling(prose), 1}}), new QuestionCard(text, workOut)});
    reading->setStretch(0, 1);

    auto* controlsCard = new Card({}, {controlRows_});
    auto* figuresCard = new Card({}, {sentence_, figures_});
    for (Card* card : {controlsCard, figuresCard}) {
        card->body()->setContentsMargins(12, 6, 12, 8);
        card->body()->setSpacing(2);
    }
    figures_->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    figures_->setTabKeyNavigation(false);
    figures_->setToolTip("Click a number to see its formula");
    followScale(figures_, [this] { fitFigures(); });

    QWidget* left = widgetOf(reading);
    foot_->addWidget(figuresCard, 2);
    stage_ = makeColumn({controlsCard, {pictures_, 1}, foot_});
    QWidget* right = widgetOf(stage_);
    for (QWidget* side : {left, right})
        side->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    setLayout(makeRow({{left, 28}, {right, 72}}));
}

void Lesson::followInTabOrder(QWidget* before) {
    std::vector<QWidget*> stops;
    addTabStops(*layout(), stops);
    for (QWidget* stop : stops)
        setTabOrder(std::exchange(before, stop), stop);
}

void Lesson::startControlRow() {
    controls_ = makeRow({}, 16);
    controlRows_->addLayout(controls_);
}

void Lesson::endControlRow() {
    controls_->addStretch();
}

LessonSlider* Lesson::addSlider(const QString& name, SliderScale scale) {
    auto* slider = new LessonSlider(name, std::move(scale));
    controls_->addWidget(slider, 1);
    if (!mainControl_)
        mainControl_ = slider->track();
    connect(slider, &LessonSlider::changed, this, &Lesson::refresh);
    return slider;
}

QComboBox* Lesson::addChoice(const QString& name, const QStringList& items, int start) {
    QComboBox* combo = makeCombo(name, items, 11);
    combo->setCurrentIndex(start);
    addControl(name, combo);
    connect(combo, &QComboBox::currentIndexChanged, this, &Lesson::refresh);
    return combo;
}

void Lesson::addControl(const QString& name, QWidget* control) {
    if (name.isEmpty())
        controls_->addWidget(control);
    else
        controls_->addLayout(makeRow({makeLabel(name, Tone::Muted), control}, 6));
}

void Lesson::startPictureRow() {
    pictures_ = makeRow({});
    stage_->insertLayout(stage_->count() - 1, pictures_, 1);
}

ChartView* Lesson::addChart(const QString& heading, int share) {
    auto* chart = new ChartView(heading);
    addPicture(
        heading, chart, [chart] { return chart->drawing(); }, share);
    return chart;
}

ChartView* Lesson::addChartBesideFigures(const QString& heading) {
    ChartView* chart = addChart(heading);
    foot_->insertWidget(0, chart->parentWidget(), 3);
    figures_->parentWidget()->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    sentence_->setAlignment(Qt::AlignLeft | Qt::AlignTop);
    sentence_->setContentsMargins(0, 6, 0, 0);
    stage_->setStretchFactor(foot_, 1);
    return chart;
}

QBoxLayout* Lesson::addPicture(const QString& heading, QWidget* picture, std::function<Drawing()> drawing,
                               int share) {
    QBoxLayout* head = makeRow(
        {{makeLabel(heading, Tone::Heading), 1}, new ExportButton("Export: " + heading, std::move(drawing))});
    auto* card = new Card({}, {head, {picture, 1}});
    card->body()->setContentsMargins(10, 4, 6, 6);
    card->body()->setSpacing(0);
    addPanel(card, share);
    return head;
}

void Lesson::addPanel(QWidget* panel, int share) {
    panel->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    pictures_->addWidget(panel, share);
}

LatestJob* Lesson::addJob() {
    auto* job = new LatestJob;
    job->setParent(this);
    connect(job, &JobSlot::failed, this, &Lesson::showProblem);
    return job;
}

void Lesson::showFindings(LessonFindings findings) {
    showText(sentence_, findings.sentence, Tone::Lead);
    figures_->showTable(std::move(findings.table));
    fitFigures();
}

void Lesson::showProblem(const QString& message) {
    showText(sentence_, message, Tone::Error);
}

void Lesson::fitFigures() {
    const auto rows = static_cast<int>(figures_->table().rows.size());
    figures_->horizontalHeader()->setFixedHeight(theme().scaled(25));
    figures_->setFixedHeight(theme().scaled(25) + rows * tableRowHeight());
}

void Lesson::keyPressEvent(QKeyEvent* event) {
    // After a click on a picture, the arrow keys, Home and End still move the main control.
    if (event->key() < Qt::Key_Home || event->key() > Qt::Key_Down || mainControl_->hasFocus()) {
        QWidget::keyPressEvent(event);
        return;
    }
    focusMainControl();
    QCoreApplication::sendEvent(focusWidget(), event);
}

} // namespace claimlens
