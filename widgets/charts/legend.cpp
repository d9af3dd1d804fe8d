#include "widgets/charts/legend.h"

#include "engine/core/text.h"
#include "widgets/export/wrapped_text.h"

#include <algorithm>

namespace claimlens {
namespace {

// In the theme's pixels. A label is much nearer to its own sample than to the next column's.
constexpr double labelGap = 5;
constexpr double columnGap = 20;
constexpr double legendPadding = 5;
constexpr double legendType = 11.5;

} // namespace

Legend::Legend(const ChartSpec& spec, ChartLook look) : look_(std::move(look)) {
    if (look_.legend == LegendPlace::None)
        return;
    for (const Series& series : spec.series) {
        // On screen a hidden curve keeps its entry, so that a click can bring it back.
        if (series.name.isEmpty() || !series.meaning.isEmpty() || (look_.isPrint && !spec.shows(series)))
            continue;
        Entry& entry = entries_.emplace_back(entryOf(series));
        entry.isHidden = !spec.shows(series);
    }
    for (const Series& series : spec.series)
        if (!series.meaning.isEmpty() && spec.shows(series) && !texts().contains(series.meaning))
            entries_.push_back(entryOf(series));
    addMarks(spec);
}

Legend::Entry Legend::entryOf(const Series& series) const {
    using Shape = Series::Shape;
    const bool isShared = !series.meaning.isEmpty();
    // An entry that several curves share is in none of their colours.
    const Series sample{.ink = isShared ? Ink::text() : series.ink,
                        .line = series.line,
                        .weight = series.weight,
                        .strength = series.strength};
    const Series worded{
        .name = look_.shortened(series.name, 44), .part = series.part, .remark = series.remark};
    Entry entry{isShared ? series.meaning : worded.legendText(), isShared ? QString() : series.keyOrName()};
    if (series.shape == Shape::Band)
        entry.area = look_.bandColour(sample.ink);
    if (series.isSolid())
        entry.area = look_.colourOf(sample);
    if (series.shape == Shape::Line || series.shape == Shape::LineWithDots)
        entry.line = look_.penOf(sample);
    if (series.shape == Shape::Dots || series.shape == Shape::LineWithDots)
        entry.symbols = {look_.dotOf(sample)};
    return entry;
}

void Legend::addMarks(const ChartSpec& spec) {
    for (const Marker& marker : spec.markers) {
        if (!look_.isPrint || marker.meaning.isEmpty() || !spec.shows(marker) ||
            std::isnan(marker.at.x() + marker.at.y()))
            continue;
        if (!texts().contains(marker.meaning))
            entries_.push_back({marker.meaning});
        auto& symbols = std::ranges::find(entries_, marker.meaning, &Entry::text)->symbols;
        const QCPScatterStyle symbol = look_.symbolOf(marker);
        if (std::ranges::count(symbols, symbol.shape(), &QCPScatterStyle::shape) == 0)
            symbols.push_back(symbol);
    }
    for (const Guide& guide : spec.guides)
        if (!guide.meaning.isEmpty() && (look_.isPrint ? spec.shows(guide) : !guide.key.isEmpty()))
            entries_.push_back({.text = look_.shortened(guide.meaning, 56),
                                .key = guide.key,
                                .isHidden = !spec.shows(guide),
                                .line = look_.penOf(guide)});
}

QStringList Legend::texts() const {
    QStringList all;
    for (const Entry& entry : entries_)
        all << entry.text;
    return all;
}

double Legend::sampleWidth(std::span<const Entry> column) const {
    // A line must be long enough to show its dashes. A dot in a wide space would drift from its label.
    double width = 0;
    for (const Entry& entry : column)
        width = std::max({width, entry.line ? (look_.isPrint ? 32.0 : 26.0) : 12.0,
                          9.0 * static_cast<double>(entry.symbols.size())});
    return width * look_.theme.scale;
}

QSizeF Legend::fill(const std::vector<Entry>& entries, std::size_t columns, double widestLabel) {
    const double unit = look_.theme.scale;
    const double padding = isFramed_ ? legendPadding * unit : 0;
    const QFontMetricsF metrics(look_.font(legendType));
    const std::size_t rows = (entries.size() + columns - 1) / columns;
    cells_.clear();
    QRectF taken;
    QPointF next(padding, padding);
    for (std::size_t index = 0; index < entries.size(); ++index) {
        if (index > 0 && index % rows == 0)
            next = {taken.right() + columnGap * unit, padding};
        const std::size_t top = index - index % rows;
        const double sample =
            sampleWidth(std::span(entries).subspan(top, std::min(rows, entries.size() - top)));
        const double beforeLabel = sample + labelGap * unit;
        Entry entry = entries[index];
        entry.text = wrappedText(entry.text, metrics, widestLabel - beforeLabel - 2 * padding);
        const QRectF cell(next, metrics.size(0, entry.text) + QSizeF(beforeLabel, unit));
        cells_.push_back({std::move(entry), cell, sample});
        taken |= cell;
        next.ry() += cell.height();
    }
    return taken.size() + QSizeF(2 * padding, 2 * padding);
}

QSizeF Legend::arrange(const QSizeF& room, std::size_t mostColumns, bool isFramed) {
    isFramed_ = isFramed;
    std::vector<Entry> entries = entries_;
    std::size_t columns = std::min(mostColumns, entries.size());
    QSizeF size = fill(entries, columns, room.width());
    while (size.width() > room.width() && columns > 1)
        size = fill(entries, --columns, room.width());
    while (size.height() > room.height() && entries.size() > 2) {
        entries.pop_back();
        entries.back() = {"and " + formatCount(entries_.size() - entries.size() + 1) + " more"};
        size = fill(entries, columns, room.width());
    }
    box_.setSize(size);
    return size;
}

QString Legend::keyAt(const QPointF& pixel) const {
    const auto cell = std::ranges::find_if(
        cells_, [&](const Cell& each) { return each.box.contains(pixel - box_.topLeft()); });
    return cell == cells_.end() ? QString() : cell->entry.key;
}

QRectF Legend::boxOf(const QString& key) const {
    const auto cell = std::ranges::find_if(cells_, [&](const Cell& each) { return each.entry.key == key; });
    return cell == cells_.end() ? QRectF() : cell->box.translated(box_.topLeft());
}

void Legend::paintSample(QCPPainter& painter, const Entry& entry, const QRectF& sample) const {
    const double middle = sample.center().y();
    if (entry.area)
        painter.fillRect(sample.adjusted(0, sample.height() / 5, 0, -sample.height() / 5), *entry.area);
    if (entry.line) {
        painter.setPen(*entry.line);
        painter.drawLine(QLineF(sample.left(), middle, sample.right(), middle));
    }
    // Without a line, symbols keep to the label's end of the space.
    const auto count = static_cast<double>(entry.symbols.size());
    const double step =
        entry.line ? sample.width() : std::min(sample.width() / count, 11 * look_.theme.scale);
    double across = sample.right() - (count - 0.5) * step;
    for (const QCPScatterStyle& symbol : entry.symbols) {
        symbol.applyTo(&painter, {});
        symbol.drawShape(&painter, across, middle);
        across += step;
    }
}

void Legend::paint(QCPPainter& painter) const {
    const Theme& colours = look_.theme;
    if (isFramed_ && !isEmpty()) {
        painter.setPen(
            QPen(look_.isPrint ? colours.strongBorder : colours.border, look_.framePen().widthF()));
        painter.setBrush(colours.surface);
        painter.drawRect(box_);
    }
    painter.setFont(look_.font(legendType));
    const double lineHeight = QFontMetricsF(painter.font()).height();
    for (const auto& [entry, place, width] : cells_) {
        const QRectF cell = place.translated(box_.topLeft());
        painter.setOpacity(entry.isHidden ? 0.35 : 1);
        paintSample(painter, entry, {cell.topLeft(), QSizeF(width, lineHeight)});
        painter.setPen(colours.text);
        painter.drawText(cell.translated(width + labelGap * colours.scale, 0),
                         Qt::AlignLeft | Qt::TextDontClip, entry.text);
    }
    painter.setOpacity(1);
}

} // namespace claimlens
