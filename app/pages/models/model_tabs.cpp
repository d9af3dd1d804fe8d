#include "app/pages/models/model_tabs.h"

#include "widgets/kit/controls.h"
#include "widgets/theme/theme.h"

#include <QEvent>

namespace claimlens {

ModelTabs::ModelTabs(const QString& name) {
    named(this, name);
    setExpanding(false);
    connect(this, &QTabBar::currentChanged, this, [this](int tab) { wanted_ = tabText(tab); });
}

void ModelTabs::showModels(const StudyResults& results) {
    constexpr qsizetype longest = 24;
    QStringList titles;
    series_.clear();
    for (const ModelResultPointer& model : results.models) {
        // A tab would take a column's & for a shortcut.
        titles << model->title.left(longest).replace('&', "&&") + (model->title.size() > longest ? "…" : "");
        series_.push_back(model->series);
    }
    setTabs(*this, titles, static_cast<int>(titles.indexOf(wanted_)));
    paintSwatches();
}

void ModelTabs::paintSwatches() {
    QPixmap swatch(theme().scaled(9), theme().scaled(9));
    setIconSize(swatch.size());
    for (int tab = 0; tab < std::min<int>(count(), static_cast<int>(series_.size())); ++tab) {
        swatch.fill(theme().colourOf(Ink::ofModel(series_[tab])));
        setTabIcon(tab, swatch);
    }
}

void ModelTabs::changeEvent(QEvent* event) {
    QTabBar::changeEvent(event);
    if (event->type() == QEvent::StyleChange)
        paintSwatches();
}

void setTabs(QTabBar& bar, const QStringList& titles, int current) {
    const QSignalBlocker quiet(bar);
    while (bar.count() > titles.size())
        bar.removeTab(bar.count() - 1);
    for (int tab = 0; tab < titles.size(); ++tab) {
        if (tab == bar.count())
            bar.addTab(titles[tab]);
        else if (bar.tabText(tab) != titles[tab])
            bar.setTabText(tab, titles[tab]);
    }
    bar.setCurrentIndex(std::max(0, current));
    // A bar that is off screen does not tell its layout that its tabs have changed.
    bar.updateGeometry();
}

} // namespace claimlens
