#include "widgets/export/figure.h"

#include "engine/core/errors.h"
#include "engine/core/text.h"
#include "widgets/export/wrapped_text.h"

#include <qcustomplot.h>

#include <algorithm>
#include <numeric>

namespace claimlens {
namespace {

struct StyledPanel {
    Drawing drawing;
    FigureStyle style;
};

/// Panels in rows, each under its letter and title.
class PanelGrid {
public:
    PanelGrid(std::vector<StyledPanel> panels, std::size_t columns)
        : panels_(std::move(panels)), columns_(columns) {}

    double fittedHeight(double width) const {
        const std::vector<double> heights = rowHeights(width);
        return std::accumulate(heights.begin(), heights.end(), 0.0);
    }

    void paint(QCPPainter& painter, const QSizeF& size) const {
        const double width = panelWidth(size.width());
        const std::vector<double> heights =
            panels_.size() > columns_ ? rowHeights(size.width()) : std::vector{1.0};
        const double stretch = size.height() / std::accumulate(heights.begin(), heights.end(), 0.0);
        double top = 0;
        for (std::size_t row = 0; row < heights.size(); ++row) {
            const double heading = headingHeight(row, width);
            const double height = heights[row] * stretch;
            for (std::size_t index = row * columns_; index < endOf(row); ++index) {
                painter.save();
                painter.translate(static_cast<double>(index % columns_) * width, top);
                paintHeading(painter, index, width);
                painter.translate(0, heading);
                panels_[index].drawing.paint(painter, {width, std::max(1.0, height - heading)},
                                             panels_[index].style);
                painter.restore();
            }
            top += height;
        }
    }

private:
    /// Type is set this much larger and drawn smaller, since Qt's fonts take only whole pixels.
    static constexpr double typeZoom = 7.5;
    static constexpr double headingMargin = 3;

    double panelWidth(double whole) const { return whole / static_cast<double>(columns_); }
    std::size_t endOf(std::size_t row) const { return std::min(panels_.size(), (row + 1) * columns_); }

    QFont headingFont() const {
        const FigureStyle& style = panels_.front().style;
        return style.theme().font((style.fontSize + 1) / Drawing::pointsPerUnit * typeZoom, QFont::Bold);
    }

    QString headingOf(std::size_t index, double width) const {
        constexpr qsizetype longest = 300;
        const QString title = panels_[index].style.title.left(longest).simplified();
        const QString letter = QChar('A' + static_cast<int>(index));
        return wrappedText(panels_.size() > 1 ? (letter + "  " + title).trimmed() : title,
                           QFontMetricsF(headingFont()), (width - 2 * headingMargin) * typeZoom);
    }

    /// The same all along a row, so that its plots line up.
    double headingHeight(std::size_t row, double width) const {
        double height = 0;
        for (std::size_t index = row * columns_; index < endOf(row); ++index)
            if (const QString text = headingOf(index, width); !text.isEmpty())
                height = std::max(height, QFontMetricsF(headingFont()).size(0, text).height() / typeZoom +
                                              headingMargin);
        return height;
    }

    void paintHeading(QCPPainter& painter, std::size_t index, double width) const {
        painter.save();
        painter.translate(headingMargin, headingMargin);
        painter.scale(1 / typeZoom, 1 / typeZoom);
        painter.setFont(headingFont());
        painter.setPen(Qt::black);
        painter.drawText(QRectF(0, 0, (width - 2 * headingMargin) * typeZoom, 1),
                         (panels_.size() > 1 ? Qt::AlignLeft : Qt::AlignHCenter) | Qt::TextDontClip,
                         headingOf(index, width));
        painter.restore();
    }

    std::vector<double> rowHeights(double whole) const {
        const double width = panelWidth(whole);
        std::vector<double> heights((panels_.size() + columns_ - 1) / columns_);
        for (std::size_t index = 0; index < panels_.size(); ++index) {
            const auto& [drawing, style] = panels_[index];
            const std::size_t row = index / columns_;
            heights[row] =
                std::max(heights[row], headingHeight(row, width) + drawing.fittedHeight(width, style));
        }
        return heights;
    }

    std::vector<StyledPanel> panels_;
    std::size_t columns_;
};

/// A later panel keeps its own words, and takes its look and its curves' names from the first.
Choices choicesOfPanel(Choices own, const Choices& first) {
    static const QStringList look{"preset", "font", "font_size", "line_width", "grey", "grid"};
    static const QStringList words{"title", "x_label", "y_label"};
    for (const QString& key : look)
        own.erase(key);
    for (const auto& [key, value] : first)
        if (!words.contains(key))
            own[key] = value;
    return own;
}

std::size_t columnsFor(const Choices& choices, std::size_t panels) {
    constexpr double twoAbreast = 12;
    const double width = figureValue(choices, "width").toDouble();
    const auto chosen = static_cast<std::size_t>(figureValue(choices, "columns").toDouble());
    return std::min(panels, chosen > 0 ? chosen : width > 0 && width < twoAbreast ? 1 : 2);
}

} // namespace

QStringList otherPanelsOf(const Choices& choices) {
    QStringList ids = figureValue(choices, "panels").split(',', Qt::SkipEmptyParts);
    for (QString& id : ids)
        id = id.trimmed();
    ids.removeDuplicates();
    return ids;
}

ComposedFigure composeFigure(const Drawing& first, const std::vector<OtherPanel>& others,
                             const ViewChoices& views, const JobControl& job) {
    constexpr std::size_t letters = 26;
    ComposedFigure figure{first, choicesOf(views, first.id), {}};
    std::vector<StyledPanel> styled;
    const auto add = [&](const Drawing& drawing, const Choices& choices) {
        job.throwIfCancelled();
        figure.panels.push_back(drawing.extended ? drawing.extended(choices, job) : drawing);
        styled.push_back({figure.panels.back(), FigureStyle(choices)});
    };
    add(first, figure.choices);
    for (const QString& id : otherPanelsOf(figure.choices)) {
        const auto other = std::ranges::find(others, id, &OtherPanel::id);
        if (other != others.end() && styled.size() < letters)
            if (const Drawing panel = other->make(); panel.id != first.id)
                add(panel, choicesOfPanel(choicesOf(views, panel.id), figure.choices));
    }

    if (!styled.front().style.title.isEmpty())
        figure.drawing.title = styled.front().style.title;
    const std::size_t columns = columnsFor(figure.choices, styled.size());
    const auto grid = std::make_shared<const PanelGrid>(std::move(styled), columns);
    figure.drawing.data = figure.panels.front().data;
    figure.drawing.paint = [grid](QCPPainter& painter, const QSizeF& size, const FigureStyle&) {
        grid->paint(painter, size);
    };
    figure.drawing.fittedHeight = [grid](double width, const FigureStyle&) {
        return grid->fittedHeight(width);
    };
    return figure;
}

std::function<void()> prepareExport(const ComposedFigure& figure, const QString& path,
                                    const ExportSize& size) {
    if (isPicture(exportFormatOf(path)))
        figure.requireRoom(size);
    return prepareExport(figure.drawing, path, size);
}

void ComposedFigure::requireRoom(const ExportSize& page) const {
    // In sizes of the type. With less, labels overlap and leave no plot.
    constexpr double leastWidth = 14;
    constexpr double leastHeight = 10;
    const std::size_t columns = columnsFor(choices, panels.size());
    const std::size_t rows = (panels.size() + columns - 1) / columns;
    const QSizeF points = page.centimetres * Drawing::unitsPerCentimetre * Drawing::pointsPerUnit;
    const double largest = std::min(points.width() / static_cast<double>(columns) / leastWidth,
                                    points.height() / static_cast<double>(rows) / leastHeight);
    const double chosen = FigureStyle(choices).fontSize;
    if (chosen <= largest)
        return;
    const QString remedy = largest < figureKey("font_size").least
                               ? QString("Use fewer panels, or a larger figure.")
                               : QString("Use %1 pt or less, or a larger figure.").arg(std::floor(largest));
    throw UsageError(QString("A font of %1 pt does not fit a figure of %2 × %3 cm. %4")
                         .arg(formatNumber(chosen), formatNumber(page.centimetres.width()),
                              formatNumber(page.centimetres.height()), remedy));
}

ExportSize ComposedFigure::size() const {
    constexpr double widthOfSeveral = 20;
    const bool isSeveral = panels.size() > 1;
    const double chosenWidth = figureValue(choices, "width").toDouble();
    const double width = chosenWidth > 0 ? chosenWidth
                         : isSeveral     ? widthOfSeveral
                                         : drawing.naturalSize.width();
    double height = figureValue(choices, "height").toDouble();
    if (height == 0 && chosenWidth == 0 && !isSeveral)
        height = drawing.naturalSize.height();
    if (height == 0) {
        const double fitted = drawing.fittedHeight(width * Drawing::unitsPerCentimetre, FigureStyle()) /
                              Drawing::unitsPerCentimetre;
        const FigureKey& key = figureKey("height");
        height = std::clamp(std::ceil(fitted * 10) / 10, key.least, key.most);
    }
    return {{width, height}, qRound(figureValue(choices, "dpi").toDouble())};
}

} // namespace claimlens
