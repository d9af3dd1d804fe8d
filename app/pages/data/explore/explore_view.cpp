#include "app/pages/data/explore/explore_view.h"

#include "app/pages/common/export_button.h"
#include "app/pages/common/page.h"

#include <QStackedLayout>

namespace claimlens {

ExploreView::ExploreView(const QString& name)
    : stack_(new QStackedLayout(this)), nothing_(new EmptyState("data")),
      whenVisible_(new WhenVisible(this, [this] {
          if (voice_.exploration)
              refresh();
      })) {
    named(this, name);
    stack_->addWidget(nothing_);
    connect(&working_, &JobSlot::failed, this, &ExploreView::failed);
}

void ExploreView::explore(const ExploreVoice& voice) {
    working_.cancel();
    // What is on show must not be clicked once its columns and rows are those of another table.
    if (voice.exploration != voice_.exploration)
        showNothing("Looking…", {});
    voice_ = voice;
    whenVisible_->request();
}

void ExploreView::setContent(QLayout* layout) {
    stack_->addWidget(widgetOf(layout));
    showNothing("Looking…", {});
}

void ExploreView::showNothing(const QString& title, const QString& text) {
    nothing_->showMessage(title, text);
    stack_->setCurrentWidget(nothing_);
}

void ExploreView::showContent() {
    stack_->setCurrentIndex(1);
}

QStringList ExploreView::namesOf(const std::vector<std::size_t>& columns) const {
    QStringList names;
    for (const std::size_t column : columns)
        names << voice_.nameOf(column);
    return names;
}

ExploreChart::ExploreChart(const QString& name, QLayout* controls)
    : title_(makeParagraph({}, Tone::Heading)),
      caption_(named(makeParagraph({}, Tone::Muted), name + " caption")), chart_(new ChartView(name)) {
    chart_->allowChoosing();
    auto* exportButton = new ExportButton("Export " + name.toLower(), [this] { return chart_->drawing(); });
    QBoxLayout* heading = makeRow({{title_, 1}, exportButton});
    if (controls)
        heading->insertLayout(1, controls);
    body()->setSpacing(2);
    body()->addLayout(heading);
    body()->addWidget(caption_);
    body()->addWidget(chart_, 1);
    // Choosing may show another chart, so a copy runs.
    connect(chart_, &ChartView::areaChosen, this, [this](const ChartArea& area) {
        if (const Choose choose = choose_)
            choose(area);
    });
}

void ExploreChart::showChart(ChartSpec spec, const QString& caption, Choose choose) {
    constexpr qsizetype longestTitle = 110;
    title_->setText(spec.title.size() > longestTitle ? spec.title.left(longestTitle) + "…" : spec.title);
    showText(caption_, caption, Tone::Muted);
    choose_ = std::move(choose);
    chart_->clearChoice();
    chart_->showChart(std::move(spec));
}

QString describeSpan(const std::vector<Band>& bands, BandSpan span) {
    return span.first == span.last ? inWords(bands[span.first], {})
                                   : shortName(bands[span.first]) + " … " + shortName(bands[span.last]);
}

} // namespace claimlens
