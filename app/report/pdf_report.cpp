#include "app/report/pdf_table.h"
#include "app/report/report_file.h"

#include <QBuffer>
#include <QSvgRenderer>

namespace claimlens::report {
namespace {

constexpr TextStyle bodyStyle{11.5};
constexpr TextStyle noteStyle{9.5, QFont::Normal, true};

void paintText(PdfPages& pages, const QString& text, const TextStyle& style) {
    pages.write(pages.take(pages.heightOf(text, style, PdfPages::width())), text, style);
}

/// One of `count` equal parts of a strip.
QRectF shareOf(const QRectF& strip, std::size_t index, std::size_t count, double gap) {
    const double step = (strip.width() + gap) / static_cast<double>(count);
    return {static_cast<double>(index) * step, strip.top(), step - gap, strip.height()};
}

void paintBlock(PdfPages& pages, const PageBreak& pageBreak) {
    pages.keepTogether(std::numeric_limits<double>::infinity());
    if (!pageBreak.title.isEmpty())
        paintText(pages, pageBreak.title, {22, QFont::Bold});
}

void paintBlock(PdfPages& pages, const Heading& heading) {
    constexpr double roomForAStart = 190;
    pages.skip(12);
    pages.keepTogether(roomForAStart);
    paintText(pages, heading.text, {16, QFont::Bold});
    pages.rule(pages.take(4).bottom(), pages.look().border);
}

void paintBlock(PdfPages& pages, const Paragraph& paragraph) {
    if (paragraph.style != Paragraph::Style::Verdict) {
        paintText(pages, paragraph.text, paragraph.style == Paragraph::Style::Note ? noteStyle : bodyStyle);
        return;
    }
    constexpr TextStyle style{13.5};
    constexpr QMarginsF padding(18, 12, 14, 12);
    const QRectF box = pages.take(
        pages.heightOf(paragraph.text, style, PdfPages::width() - padding.left() - padding.right()) +
        2 * padding.top());
    pages.painter().fillRect(box, pages.look().accentWash);
    pages.painter().fillRect(QRectF(box.topLeft(), QSizeF(3.5, box.height())), pages.look().accent);
    pages.write(box - padding, paragraph.text, style);
}

void paintBlock(PdfPages& pages, const Facts& list) {
    constexpr double valuesFrom = 128;
    constexpr double labelWidth = valuesFrom - 10;
    constexpr TextStyle labelStyle{11.5, QFont::Normal, true};
    for (const Fact& fact : list.facts) {
        const QRectF strip =
            pages.take(5 + std::max(pages.heightOf(fact.label, labelStyle, labelWidth),
                                    pages.heightOf(fact.value, bodyStyle, PdfPages::width() - valuesFrom)));
        pages.write({strip.topLeft(), QSizeF(labelWidth, 0)}, fact.label, labelStyle);
        pages.write(strip.adjusted(valuesFrom, 0, 0, 0), fact.value, bodyStyle);
    }
}

void paintBlock(PdfPages& pages, const Highlights& highlights) {
    TextStyle figureStyle{21, QFont::Bold};
    constexpr double gap = 10;
    constexpr QMarginsF padding(11, 8, 6, 10);
    const std::size_t count = highlights.facts.size();
    const double width = (shareOf({0, 0, PdfPages::width(), 0}, 0, count, gap) - padding).width();
    // A number must not be broken across lines.
    for (const Fact& fact : highlights.facts)
        for (const QString& word : fact.value.split(' '))
            if (!word.isEmpty() && word.back().isDigit() && word.contains(','))
                figureStyle.pixels *= std::min(1.0, (width - 2) / pages.widthOf(word, figureStyle));
    double figureHeight = 0;
    double labelHeight = 0;
    for (const Fact& fact : highlights.facts) {
        figureHeight = std::max(figureHeight, pages.heightOf(fact.value, figureStyle, width));
        labelHeight = std::max(labelHeight, pages.heightOf(fact.label, noteStyle, width));
    }
    const QRectF strip = pages.take(figureHeight + labelHeight + padding.top() + padding.bottom());
    for (std::size_t index = 0; index < count; ++index) {
        const QRectF tile = shareOf(strip, index, count, gap);
        pages.painter().setPen(QPen(pages.look().border, 0.8));
        pages.painter().drawRoundedRect(tile, 6, 6);
        pages.write(tile - padding, highlights.facts[index].value, figureStyle);
        pages.write((tile - padding).translated(0, figureHeight), highlights.facts[index].label, noteStyle);
    }
}

void paintBlock(PdfPages& pages, const FigureTable& table) {
    pages.skip(4);
    paintTable(pages, table);
}

void paintBlock(PdfPages& pages, const Charts& row) {
    const double width = PdfPages::unitsOf(chartWidthInCentimetres(row));
    const double chartHeight = PdfPages::unitsOf(row.charts.front().heightInCentimetres);
    double titleHeight = 0;
    double captionHeight = 0;
    for (const Chart& chart : row.charts) {
        titleHeight = std::max(titleHeight, pages.heightOf(chart.drawing.title, figureTitleStyle, width));
        captionHeight = std::max(captionHeight, pages.heightOf(chart.caption, noteStyle, width));
    }
    pages.skip(4);
    const QRectF strip = pages.take(titleHeight + chartHeight + captionHeight);
    for (std::size_t index = 0; index < row.charts.size(); ++index) {
        const Chart& chart = row.charts[index];
        const QRectF box = shareOf(strip, index, row.charts.size(), PdfPages::unitsOf(chartGapInCentimetres));
        pages.write(box, chart.drawing.title, figureTitleStyle);
        // Qt takes a list of font families for one name.
        QSvgRenderer(QByteArray(chart.svg).replace("Inter, Helvetica, Arial, sans-serif", "Inter"))
            .render(&pages.painter(), box.adjusted(0, titleHeight, 0, -captionHeight));
        pages.write(box.translated(0, titleHeight + chartHeight), chart.caption, noteStyle);
    }
}

} // namespace

QByteArray asPdf(const Report& report, const JobControl& job) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    PdfPages pages(buffer, report.title, report.footer);
    pages.painter().fillRect(pages.take(5), pages.look().accent);
    pages.skip(22);
    paintText(pages, report.title, {28, QFont::Bold});
    paintText(pages, report.subtitle, {12, QFont::Normal, true});
    for (const Block& block : report.blocks) {
        job.throwIfCancelled();
        pages.skip(12);
        std::visit([&](const auto& each) { paintBlock(pages, each); }, block);
    }
    pages.painter().end();
    return buffer.data();
}

} // namespace claimlens::report
