#include "engine/core/random.h"
#include "tests/support/checks.h"
#include "tests/support/test_registry.h"
#include "widgets/charts/axes.h"
#include "widgets/charts/chart_view.h"
#include "widgets/charts/clipping.h"
#include "widgets/export/figure.h"

#include <QXmlStreamReader>

using namespace claimlens;

class FigureLayoutTest : public QObject {
    Q_OBJECT

    /// Curves from far below chance to far above it.
    static ChartSpec randomRoc(std::uint64_t seed) {
        Random random(seed);
        ChartSpec spec{.title = "roc",
                       .x = {"x", Range{0, 1}},
                       .y = {"y", Range{0, 1}},
                       .legend = Qt::AlignRight | Qt::AlignBottom,
                       .isSquare = true};
        for (std::size_t model = 0; model <= seed % 5; ++model) {
            Series curve{
                QString("word ").repeated(1 + static_cast<int>(random.below(seed % 2 == 0 ? 2 : 12))) +
                    QString::number(model),
                Ink::ofModel(model)};
            const double power = std::exp(1.5 * random.normal());
            for (int step = 0; step <= 20; ++step)
                curve.add(step / 20.0, std::pow(step / 20.0, power));
            spec.series.push_back(curve);
        }
        return spec;
    }

    static ComposedFigure composed(const ChartSpec& spec, const Choices& choices) {
        return composeFigure(drawingOf(spec), {}, {{spec.title, choices}});
    }

private Q_SLOTS:
    void inOneColumnThePlotIsSquareAndTheLegendCoversNoCurve() {
        int inside = 0;
        const Choices choices{{"preset", "column"}};
        for (std::uint64_t seed = 0; seed < 24; ++seed) {
            const ChartSpec spec = randomRoc(seed);
            const QSizeF size = seed % 3 == 0 ? QSizeF(8.5, 8.5) : composed(spec, choices).size().centimetres;
            const auto [plot, legend, texts] = layoutOf(spec, FigureStyle(choices), size);
            COMPARE_NEAR(plot.width(), plot.height(), 0.005);
            QVERIFY(plot.width() > (seed % 3 == 0 ? 3.5 : 6.5));
            QVERIFY(QRectF({}, size).contains(legend));
            inside += plot.intersects(legend) ? 1 : 0;
            for (const Series& curve : spec.series) {
                const auto at = [&, area = plot](std::size_t point) {
                    return area.bottomLeft() +
                           QPointF(curve.x[point] * area.width(), -curve.y[point] * area.height());
                };
                for (std::size_t point = 1; point < curve.x.size(); ++point)
                    QVERIFY(!partWithin({at(point - 1), at(point)}, legend));
            }
        }
        QVERIFY(inside > 0 && inside < 24);
    }

    void typeIsSetInThePointsAskedFor() {
        const ComposedFigure figure = composed(randomRoc(0), {{"font_size", "7.5"}, {"width", "8.5"}});
        QXmlStreamReader svg(renderSvg(figure.drawing, figure.size()));
        double scale = 0;
        int texts = 0;
        while (!svg.atEnd()) {
            if (svg.readNext() != QXmlStreamReader::StartElement)
                continue;
            if (svg.name() == u"svg")
                QCOMPARE(svg.attributes().value("width").toString(), "85mm");
            const QStringList matrix =
                svg.attributes().value("transform").toString().section('(', 1).split(',');
            if (matrix.size() == 6)
                scale = std::hypot(matrix[0].toDouble(), matrix[1].toDouble());
            if (svg.name() == u"text") {
                COMPARE_NEAR(svg.attributes().value("font-size").toDouble() * scale * 72 / 96, 7.5, 0.001);
                ++texts;
            }
        }
        QVERIFY(texts > 10);
    }

    void typeTooLargeForTheFigureIsRefusedWithTheLargestThatFits() {
        const auto faultAt = [](const QString& points, const QString& file) {
            const ComposedFigure figure =
                composed(randomRoc(0), {{"preset", "column"}, {"font_size", points}});
            return testing::errorFrom([&] { prepareExport(figure, file, figure.size()); });
        };
        // 8.5 cm is 241 points, which is 14 sizes of 17.2.
        VERIFY_CONTAINS(faultAt("40", "a.pdf"), "Use 17 pt or less");
        QVERIFY(!faultAt("17", "a.pdf").contains("font"));
        QVERIFY(!faultAt("40", "a.csv").contains("font"));
    }

    void aShortAxisHasFewerNumbers() {
        const auto numbersAt = [](double height) {
            const ChartSpec spec{.title = "a",
                                 .y = {{}, Range{0, 1}, Axis::Ticks::Percent},
                                 .series = {{.x = {0, 1}, .y = {0, 1}}}};
            return renderSvg(drawingOf(spec), {{8, height}, 96}).count("%<");
        };
        QCOMPARE(numbersAt(8), 6);
        QCOMPARE(numbersAt(2.5), 3);
    }

    void theNumbersOnAnAxisReadAsTheirTicksAtEveryScale() {
        QCustomPlot plot;
        plot.resize(600, 400);
        styleAxis(plot.xAxis, {}, ChartLook::onScreen());
        for (int power = -9; power <= 20; ++power) {
            const double unit = std::pow(10.0, power);
            plot.xAxis->setRange(-0.6 * unit, 2.1 * unit);
            plot.replot();
            const QVector<QString> labels = plot.xAxis->tickVectorLabels();
            QVERIFY(labels.size() > 3);
            for (qsizetype tick = 0; tick < labels.size(); ++tick) {
                const double read = QString(labels[tick]).remove(',').toDouble();
                QVERIFY2(std::abs(read - plot.xAxis->tickVector()[tick]) < 1e-9 * unit,
                         qPrintable(labels.join(' ')));
            }
        }
    }

    void greyscaleLeavesNoColour() {
        ChartSpec spec = randomRoc(4);
        spec.markers = {{{0.5, 0.5}, Ink::accent()}};
        spec.guides = {Guide::diagonal("Chance")};
        spec.regions = Regions{{0, 1}, {0, 1}, 2, {0, 1}};
        QVERIFY(renderImage(composed(spec, {{"grey", "on"}}).drawing, {{12, 12}, 60}).allGray());
        QVERIFY(!renderImage(composed(spec, {}).drawing, {{12, 12}, 60}).allGray());
    }

    void theEqualCostLineMovesToTheCheapestCurveShown() {
        ChartSpec spec = randomRoc(2);
        spec.markers = {
            {{0.1, 0.9}, Ink::ofModel(0)}, {{0.5, 0.75}, Ink::ofModel(1)}, {{0.25, 0.75}, Ink::ofModel(2)}};
        spec.guides = {{.from = {0.1, 0.9}, .through = {1.1, 1.9}, .key = equalCostKey}};
        QCOMPARE(edited(spec, FigureStyle()).guides[0].from, QPointF(0.1, 0.9));
        const Guide line = edited(spec, FigureStyle({{"show." + spec.series[0].name, "off"}})).guides[0];
        QCOMPARE(line.from, QPointF(0.25, 0.75));
        QCOMPARE(line.through, QPointF(1.25, 1.75));
    }

    void entriesOfALegendInARowKeepTogetherHoweverWideTheChart() {
        ChartSpec spec = randomRoc(2);
        spec.legend = Qt::AlignTop;
        ChartView view("Chart");
        view.resize(1200, 300);
        view.showChart(spec);
        view.show();
        QVERIFY(QTest::qWaitForWindowExposed(&view));
        const QRect first = view.legendEntry(spec.series[0].name);
        const QRect second = view.legendEntry(spec.series[1].name);
        QCOMPARE(first.top(), second.top());
        QVERIFY(first.width() < 120);
        // Wider than the gap within an entry.
        COMPARE_NEAR(second.left() - first.right(), 20, 2);
    }
};

CLAIMLENS_TEST(FigureLayoutTest)
#include "figure_layout_test.moc"
