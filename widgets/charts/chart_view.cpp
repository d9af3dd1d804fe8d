#include "widgets/charts/chart_view.h"

#include "engine/core/text.h"
#include "widgets/charts/chart_menu_button.h"
#include "widgets/charts/plot.h"
#include "widgets/export/figure_style.h"
#include "widgets/kit/controls.h"
#include "widgets/kit/view_memory.h"

#include <QMenu>

namespace claimlens {
namespace {

constexpr double reach = 14;

QString readingOf(const Axis& axis, double value) {
    const QString text = !axis.categories.isEmpty()           ? axis.categories.value(qRound(value))
                         : axis.ticks == Axis::Ticks::Percent ? formatPercent(value)
                         : axis.ticks == Axis::Ticks::Date    ? formatDate(std::floor(value))
                                                              : formatNumber(value);
    return axis.label.isEmpty() ? text : axis.label + ": " + text;
}

QString readoutOf(const ChartSpec& spec, ChartMark mark) {
    const Series& series = spec.series[mark.series];
    if (!series.readouts.isEmpty())
        return series.readouts[static_cast<qsizetype>(mark.point)];
    QStringList lines{series.legendText(), readingOf(spec.y, series.y[mark.point]),
                      readingOf(spec.x, series.x[mark.point])};
    if (!series.details.empty() && std::isfinite(series.details[mark.point]))
        lines << series.detailName + ": " + formatNumber(series.details[mark.point]);
    lines.removeAll(QString());
    return lines.join('\n');
}

ChartArea areaBetween(const QPointF& one, const QPointF& other) {
    return {{std::min(one.x(), other.x()), std::max(one.x(), other.x())},
            {std::min(one.y(), other.y()), std::max(one.y(), other.y())}};
}

} // namespace

ChartView::ChartView(const QString& name) : plot_(new Plot) {
    named(this, name);
    plot_->setAttribute(Qt::WA_TransparentForMouseEvents);
    plot_->setFocusPolicy(Qt::NoFocus);
    // Its own hint follows its labels, and would move the layout around it.
    plot_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    setLayout(makeColumn({plot_}));
    setMinimumSize(160, 120);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    plot_->showSpec({}, ChartLook::onScreen());
}

void ChartView::showChart(ChartSpec spec) {
    setAccessibleDescription(spec.title);
    if (spec.title.isEmpty())
        spec.title = accessibleName();
    // Two views may show charts of one title, and one view charts of many.
    if (spec.id.isEmpty())
        spec.id = accessibleName() + '/' + spec.title;
    if (const ViewMemory* memory = ViewMemory::of(this)) {
        spec.hidden = hiddenCurves(choicesOf(memory->views(), spec.idOrTitle()));
        connect(memory, &ViewMemory::changed, this, &ChartView::followMemory, Qt::UniqueConnection);
    } else {
        spec.hidden = plot_->spec().hidden;
    }
    plot_->showSpec(std::move(spec), ChartLook::onScreen());
}

void ChartView::followMemory() {
    if (isVisible())
        showChart(spec());
}

void ChartView::setCurveShown(const QString& key, bool isShown) {
    ChartSpec changed = spec();
    changed.hidden.removeAll(key);
    if (!isShown)
        changed.hidden << key;
    plot_->showSpec(std::move(changed), ChartLook::onScreen());
    if (ViewMemory* memory = ViewMemory::of(this))
        memory->edit(spec().idOrTitle(), [&](Choices& choices) { showCurve(choices, key, isShown); });
}

QRect ChartView::legendEntry(const QString& key) const {
    return plot_->shownLegend().boxOf(key).toRect();
}

const ChartSpec& ChartView::spec() const {
    return plot_->spec();
}

ChartSpec ChartView::visibleSpec() const {
    ChartSpec framed = spec();
    if (plot_->isZoomed()) {
        framed.x.range = plot_->xRange();
        framed.y.range = plot_->yRange();
    }
    return framed;
}

Drawing ChartView::drawing() const {
    return drawingOf(visibleSpec());
}

QPoint ChartView::pixelOf(const QPointF& point) const {
    return plot_->pixelOf(point).toPoint();
}

QString ChartView::readoutText() const {
    return plot_->readout().value_or(Plot::Readout()).text;
}

ChartView::Nearest ChartView::nearestPoint(const QPointF& pixel,
                                           std::optional<std::size_t> onlySeries) const {
    Nearest nearest;
    for (std::size_t index = 0; index < spec().series.size(); ++index) {
        const Series& series = spec().series[index];
        if (!spec().shows(series))
            continue;
        for (std::size_t point = 0; onlySeries.value_or(index) == index && point < series.x.size(); ++point) {
            const double distance =
                QLineF(pixel, plot_->pixelOf({series.x[point], series.y[point]})).length();
            if (distance < nearest.distance)
                nearest = {index, point, distance};
        }
    }
    return nearest;
}

std::optional<std::size_t> ChartView::markerAt(const QPointF& pixel) const {
    std::optional<std::size_t> found;
    double closest = reach * theme().scale;
    for (std::size_t index = 0; index < spec().markers.size(); ++index) {
        if (const double distance = QLineF(pixel, plot_->pixelOf(spec().markers[index].at)).length();
            distance <= closest && spec().shows(spec().markers[index])) {
            closest = distance;
            found = index;
        }
    }
    return found;
}

std::optional<ChartMark> ChartView::markAt(const QPointF& pixel) const {
    if (!plot_->axisRect()->rect().contains(pixel.toPoint()))
        return std::nullopt;
    if (const auto solid = solidMarkAt(spec(), plot_->pointAt(pixel)))
        return solid;
    const Nearest nearest = nearestPoint(pixel, std::nullopt);
    if (nearest.distance > 2 * reach || spec().series[nearest.series].isSolid())
        return std::nullopt;
    return ChartMark{nearest.series, nearest.point};
}

void ChartView::readOff(std::optional<ChartMark> mark) {
    mark_ = mark;
    plot_->setReadout(mark ? std::optional(Plot::Readout{tipOf(spec(), *mark), readoutOf(spec(), *mark)})
                           : std::nullopt);
}

void ChartView::choose(const ChartArea& area) {
    plot_->setChosenArea(area);
    Q_EMIT areaChosen(area);
}

void ChartView::clearChoice() {
    plot_->setChosenArea(std::nullopt);
}

bool ChartView::choosesByKey(int key) {
    static const std::map<int, QPointF> directions{
        {Qt::Key_Left, {-1, 0}}, {Qt::Key_Right, {1, 0}}, {Qt::Key_Up, {0, 1}}, {Qt::Key_Down, {0, -1}}};
    // Drawing the chart afresh ends the reading.
    if (!plot_->readout())
        mark_.reset();
    if (directions.contains(key) && !plot_->isZoomed())
        readOff(nextMark(spec(), mark_, directions.at(key)));
    else if (mark_ && (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Space))
        choose(areaOf(spec(), *mark_));
    else
        return false;
    return true;
}

void ChartView::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::RightButton && contextMenuPolicy() == Qt::DefaultContextMenu)
        return;
    const auto marker = markerAt(event->position());
    press_ = {event->position(), marker, marker ? spec().markers[*marker].track : std::nullopt};
    if (allowsChoosing_ && !event->modifiers().testFlag(Qt::ShiftModifier) &&
        plot_->axisRect()->rect().contains(event->pos()))
        press_->brushFrom = plot_->pointAt(event->position());
}

void ChartView::mouseMoveEvent(QMouseEvent* event) {
    const QPointF pixel = event->position();
    if (!press_) {
        const auto marker = markerAt(pixel);
        setCursor(marker && spec().markers[*marker].track       ? Qt::OpenHandCursor
                  : plot_->shownLegend().keyAt(pixel).isEmpty() ? Qt::ArrowCursor
                                                                : Qt::PointingHandCursor);
        readOff(markAt(pixel));
        return;
    }
    if (!press_->hasMoved && QLineF(pixel, press_->last).length() < 3)
        return;
    press_->hasMoved = true;
    const QPointF moved = pixel - std::exchange(press_->last, pixel);
    const std::optional<std::size_t> track = press_->track;
    plot_->setReadout(std::nullopt);
    if (press_->brushFrom) {
        plot_->setChosenArea(areaBetween(*press_->brushFrom, plot_->pointAt(pixel)));
    } else if (!track) {
        if (plot_->isZoomed())
            plot_->pan(moved);
    } else if (const Nearest nearest = nearestPoint(pixel, track); std::isfinite(nearest.distance)) {
        Q_EMIT markerDragged(nearest.series, nearest.point);
    }
}

void ChartView::mouseReleaseEvent(QMouseEvent* event) {
    const std::optional<Press> press = std::exchange(press_, std::nullopt);
    if (!press)
        return;
    const auto mark = allowsChoosing_ ? markAt(event->position()) : std::nullopt;
    if (press->hasMoved && press->brushFrom)
        choose(areaBetween(*press->brushFrom, plot_->pointAt(event->position())));
    else if (press->hasMoved)
        Q_EMIT dragFinished();
    else if (press->marker && *press->marker < spec().markers.size())
        Q_EMIT markerClicked(*press->marker);
    else if (const QString key = plot_->shownLegend().keyAt(event->position()); !key.isEmpty())
        setCurveShown(key, spec().hidden.contains(key));
    else if (mark)
        choose(areaOf(spec(), *mark));
    else if (plot_->axisRect()->rect().contains(event->pos()))
        Q_EMIT clicked(plot_->pointAt(event->position()), event->button());
}

void ChartView::mouseDoubleClickEvent(QMouseEvent* event) {
    if (plot_->isZoomed() && plot_->shownLegend().keyAt(event->position()).isEmpty())
        plot_->resetZoom();
    else
        mousePressEvent(event);
}

void ChartView::wheelEvent(QWheelEvent* event) {
    event->setAccepted(spec().zooms());
    if (event->isAccepted())
        plot_->zoom(std::pow(0.8, event->angleDelta().y() / 120.0), event->position());
}

void ChartView::keyPressEvent(QKeyEvent* event) {
    static const std::map<int, QPointF> pans{
        {Qt::Key_Left, {30, 0}}, {Qt::Key_Right, {-30, 0}}, {Qt::Key_Up, {0, 30}}, {Qt::Key_Down, {0, -30}}};
    const int key = event->key();
    if (allowsChoosing_ && choosesByKey(key))
        return;
    ChartMenuButton* button = ChartMenuButton::nearest(this);
    if (event->matches(QKeySequence::Copy) && button)
        button->copy();
    else if (spec().zooms() && (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus))
        plot_->zoom(key == Qt::Key_Minus ? 1.25 : 0.8, plot_->axisRect()->center());
    else if (key == Qt::Key_0)
        plot_->resetZoom();
    else if (pans.contains(key) && plot_->isZoomed())
        plot_->pan(pans.at(key));
    else
        QWidget::keyPressEvent(event);
}

void ChartView::contextMenuEvent(QContextMenuEvent* event) {
    auto* menu = named(new QMenu(this), "Chart menu");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (const ChartMenuButton* button = ChartMenuButton::nearest(this))
        menu->addActions(button->menu()->actions());
    menu->addSeparator();
    for (const Curve& curve : curvesOf(spec())) {
        // An ampersand would mark a shortcut.
        const QString text = plot_->look().shortened(curve.name, 48).replace('&', "&&");
        QAction* shown =
            menu->addAction(text, this, [this, curve](bool on) { setCurveShown(curve.key, on); });
        shown->setCheckable(true);
        shown->setChecked(!spec().hidden.contains(curve.key));
    }
    menu->addSeparator();
    menu->addAction("Show the whole chart", plot_, &Plot::resetZoom)->setEnabled(plot_->isZoomed());
    menu->popup(event->globalPos());
}

void ChartView::leaveEvent(QEvent*) {
    plot_->setReadout(std::nullopt);
}

void ChartView::showEvent(QShowEvent*) {
    followMemory();
    plot_->replot(QCustomPlot::rpQueuedRefresh);
}

void ChartView::changeEvent(QEvent* event) {
    if (event->type() == QEvent::StyleChange)
        plot_->showSpec(spec(), ChartLook::onScreen());
    QWidget::changeEvent(event);
}

} // namespace claimlens
