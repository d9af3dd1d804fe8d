#include "engine/table/csv_writer.h"
#include "tests/support/checks.h"
#include "tests/support/test_files.h"
#include "tests/support/test_registry.h"
#include "widgets/charts/chart_view.h"
#include "widgets/charts/clipping.h"
#include "widgets/export/figure.h"
#include "widgets/kit/controls.h"

#include <QBuffer>
#include <QPainter>
#include <QSvgRenderer>
#include <QXmlStreamReader>

using namespace claimlens;
using namespace claimlens::testing;

class ExportTest : public QObject {
    Q_OBJECT

    static ChartSpec staircase(const QString& name) {
        ChartSpec spec{name, {name, Range{0, 1}}, {"y", Range{0, 1}}, {{name, Ink::ofModel(1)}}};
        for (int step = 0; step < 200; ++step) {
            spec.series[0].add(step / 200.0, step / 200.0);
            spec.series[0].add(step / 200.0, (step + 1) / 200.0);
        }
        return spec;
    }

    static QRect inkedArea(const QImage& image, const QColor& ink) {
        QRect area;
        for (int y = 0; y < image.height(); ++y)
            for (int x = 0; x < image.width(); ++x)
                if (image.pixelColor(x, y) == ink)
                    area |= QRect(x, y, 1, 1);
        return area;
    }

private Q_SLOTS:
    void aGuideStopsAtTheLegend() {
        ChartSpec spec = staircase("a");
        spec.series.resize(8, {"A long name, so that the legend is wide", Ink::ofModel(1)});
        const ExportSize size{{12, 10}, 100};
        const auto inCorner = [&] {
            return composeFigure(drawingOf(spec), {}, {{"a", {{"legend", "bottom_right"}}}}).drawing;
        };
        const QImage plain = renderImage(inCorner(), size);
        spec.guides.push_back(Guide::horizontal(0.2, Ink::text()));
        const QImage guided = renderImage(inCorner(), size);
        const QRect insideLegend(plain.width() * 6 / 10, 0, plain.width() / 4, plain.height());
        QVERIFY(guided != plain);
        QCOMPARE(guided.copy(insideLegend), plain.copy(insideLegend));
    }

    void aPngHasTheChosenSizeAndResolution() {
        prepareExport(drawingOf(staircase("a")), scratchPath("a.PNG"), {{10.16, 7.62}, 150})();
        const QImage image(scratchPath("a.PNG"));
        QCOMPARE(image.size(), QSize(600, 450));
        QCOMPARE(qRound(image.dotsPerMeterX() * 0.0254), 150);
    }

    void pdfAndSvgHoldNoBitmap() {
        prepareExport(drawingOf(staircase("a")), scratchPath("a.pdf"), {})();
        const QByteArray pdf = fileContents(scratchPath("a.pdf"));
        QVERIFY(pdf.contains("/Type /Font") && !pdf.contains("/Subtype /Image"));
        QVERIFY(!renderSvg(drawingOf(staircase("a")), {}).contains("<image"));
    }

    void aZoomedCurveStaysWithinItsAxesInSvg() {
        ChartSpec zoomed = staircase({});
        zoomed.x.range = zoomed.y.range = Range{0.4025, 0.6025};
        const ExportSize size{{16, 12}, 192};
        const QImage png = renderImage(drawingOf(zoomed), size);
        QImage svg(png.size(), png.format());
        QPainter painter(&svg);
        QSvgRenderer(renderSvg(drawingOf(zoomed), size)).render(&painter);
        painter.end();
        const QColor ink = Theme::light().colourOf(Ink::ofModel(1));
        QVERIFY(inkedArea(png, ink).width() > 800);
        QVERIFY(inkedArea(png, ink).adjusted(-5, -5, 5, 5).contains(inkedArea(svg, ink)));
        QVERIFY(inkedArea(svg, ink).adjusted(-5, -5, 5, 5).contains(inkedArea(png, ink)));
    }

    void aMarkerAtAnUndefinedRateIsNotDrawn() {
        ChartSpec spec = staircase("a");
        const QByteArray plain = renderSvg(drawingOf(spec), {});
        spec.markers.push_back({{0, missingNumber}});
        QCOMPARE(renderSvg(drawingOf(spec), {}), plain);
    }

    void aLineIsCutWhereItLeavesTheBox() {
        QCOMPARE(clipLine({-1, 0, 3, 2}, {0, 1}, {0, 1}), std::optional(QLineF(0, 0.5, 1, 1)));
        QVERIFY(!clipLine({-1, 2, 3, 2}, {0, 1}, {0, 1}));
    }

    void markupInANameStaysTextInSvgAndLabels() {
        const QString name = "<script>a</script>&\"";
        QXmlStreamReader svg(renderSvg(drawingOf(staircase(name + '\x01')), {}));
        int mentions = 0;
        while (!svg.atEnd()) {
            QVERIFY(svg.readNext() != QXmlStreamReader::StartElement || svg.name() != u"script");
            if (svg.isStartElement() && (svg.name() == u"text" || svg.name() == u"title"))
                mentions += svg.readElementText() == name ? 1 : 0;
        }
        QVERIFY2(!svg.hasError(), qPrintable(svg.errorString()));
        QCOMPARE(mentions, 3);
        QCOMPARE(std::unique_ptr<QLabel>(makeLabel(name))->textFormat(), Qt::PlainText);
        QVERIFY(!plainToolTip(name).contains("<script"));
    }

    void formulasStayTextAndNegativeNumbersStayNumbers() {
        QBuffer buffer;
        buffer.open(QIODevice::WriteOnly);
        CsvWriter(buffer).writeRow(
            {"=1+1", "@SUM(A1)", "+cmd", "-2+3", "\t=A1", "-12.5", "-1e-07", "-", "a \"b\", c", "x;=1"});
        QCOMPARE(buffer.data(),
                 "'=1+1,'@SUM(A1),'+cmd,'-2+3,\"'\t=A1\",-12.5,-1e-07,-,\"a \"\"b\"\", c\",\"x;=1\"\n");
    }

    void anOversizedOrUnknownExportIsRefused() {
        VERIFY_CONTAINS(errorFrom([] {
                            prepareExport(drawingOf(staircase("a")), "a.png", {{100, 100}, 1200});
                        }),
                        "limit is 100 million");
        VERIFY_CONTAINS(errorFrom([] { prepareExport(drawingOf(staircase("a")), "a.gif", {}); }),
                        ".png, .pdf, .svg or .csv");
    }
};

CLAIMLENS_TEST(ExportTest)
#include "export_test.moc"
