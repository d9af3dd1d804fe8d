#include "widgets/charts/axes.h"

#include "engine/core/text.h"
#include "engine/table/bands.h"

namespace claimlens {
namespace {

template <class Base>
class PlainTicker : public Base {
public:
    explicit PlainTicker(bool percent) : percent_(percent) {}

protected:
    QString getTickLabel(double tick, const QLocale&, QChar, int) override {
        // Rounding error can leave a tick a hair from zero.
        const double value = std::abs(tick) < 1e-12 ? 0 : tick;
        // In full, or close ticks such as 1,994.5 and 1,995 would read alike.
        const QString text = formatSignificant(percent_ ? 100 * value : value, 12);
        return percent_ ? text + '%' : text;
    }

    /// 0.0, 0.5 and 1.0, where the step is even.
    QVector<QString> createLabelVector(const QVector<double>& ticks, const QLocale& locale, QChar format,
                                       int precision) override {
        QVector<QString> labels = Base::createLabelVector(ticks, locale, format, precision);
        if (percent_ || !std::is_same_v<Base, QCPAxisTicker> || labels.join(' ').contains('e'))
            return labels;
        qsizetype decimals = 0;
        for (const QString& label : labels)
            decimals = std::max(decimals, label.section('.', 1).size());
        for (QString& label : labels)
            if (decimals > 0)
                label = label.section('.', 0, 0) + '.' + label.section('.', 1).leftJustified(decimals, '0');
        return labels;
    }

private:
    bool percent_;
};

/// Powers of ten alone would leave a short range with one tick, or none.
class RoundLogTicker : public QCPAxisTickerLog {
protected:
    QVector<double> createTickVector(double step, const QCPRange& range) override {
        const double decades = std::log10(range.upper / range.lower);
        if (decades < 0.8)
            // NOLINTNEXTLINE(bugprone-parent-virtual-call): so short a range takes evenly spaced ticks.
            return QCPAxisTicker::createTickVector(QCPAxisTicker::getTickStep(range), range);
        if (decades > 3.5)
            return QCPAxisTickerLog::createTickVector(step, range);
        QVector<double> ticks;
        const auto first = static_cast<int>(std::floor(std::log10(range.lower)));
        for (int power = first; power <= first + 4; ++power)
            for (const double leading : decades < 2 ? QList{1.0, 2.0, 5.0} : QList{1.0, 3.0})
                ticks << leading * std::pow(10, power);
        return ticks;
    }
};

class WholeTicker : public QCPAxisTicker {
protected:
    double getTickStep(const QCPRange& range) override {
        constexpr double mostTicks = 7;
        return std::max(1.0, roundStep(range.size() / mostTicks));
    }
};

class CalendarTicker : public QCPAxisTicker {
protected:
    QVector<double> createTickVector(double /*step*/, const QCPRange& range) override {
        constexpr std::size_t mostTicks = 6;
        constexpr std::size_t mostPeriods = 2 * mostTicks + 1;
        step_ = stepCovering(range.lower, range.upper, mostPeriods);
        const std::int64_t stride =
            step_.periodsBetween(range.lower, range.upper) > std::int64_t{mostTicks} ? 2 : 1;
        QVector<double> ticks;
        for (auto period = step_.periodOf(range.lower); period <= step_.periodOf(range.upper); ++period)
            if (period % stride == 0)
                ticks << step_.startOf(period);
        return ticks;
    }

    QString getTickLabel(double tick, const QLocale&, QChar, int) override {
        const CalendarUnit unit = step_.unit == CalendarUnit::Quarter ? CalendarUnit::Month : step_.unit;
        return shortName({.kind = Band::Kind::Period, .low = tick, .high = tick, .step = {unit}});
    }

private:
    CalendarStep step_;
};

/// Keeps the end, since names such as "region: North" often differ only there.
QString shortenedInMiddle(const QString& text, qsizetype length) {
    const QString plain = text.simplified();
    return plain.size() > length ? plain.left(length / 2) + "…" + plain.right((length - 1) / 2) : plain;
}

QSharedPointer<QCPAxisTicker> tickerFor(const Axis& axis, qsizetype longest) {
    if (!axis.categories.isEmpty()) {
        auto ticker = QSharedPointer<QCPAxisTickerText>::create();
        for (int place = 0; place < axis.categories.size(); ++place)
            ticker->addTick(place, shortenedInMiddle(axis.categories[place], longest));
        return ticker;
    }
    if (axis.ticks == Axis::Ticks::Logarithmic)
        return QSharedPointer<PlainTicker<RoundLogTicker>>::create(false);
    if (axis.ticks == Axis::Ticks::Whole)
        return QSharedPointer<PlainTicker<WholeTicker>>::create(false);
    if (axis.ticks == Axis::Ticks::Date)
        return QSharedPointer<CalendarTicker>::create();
    return QSharedPointer<PlainTicker<QCPAxisTicker>>::create(axis.ticks == Axis::Ticks::Percent);
}

} // namespace

void styleAxis(QCPAxis* drawn, const Axis& axis, const ChartLook& look) {
    const bool named = !axis.categories.isEmpty();
    const bool upright = drawn->orientation() == Qt::Vertical;
    const Theme& colours = look.theme;
    const QColor text = look.isPrint ? colours.text : colours.mutedText;
    drawn->setLabel(look.shortened(axis.label, 70));
    drawn->setLabelFont(look.font(12));
    drawn->setLabelColor(text);
    drawn->setLabelPadding(colours.scaled(upright ? 8 : 3));
    drawn->setTickLabelFont(look.font(11));
    drawn->setTickLabelColor(text);
    drawn->setTickLabelPadding(colours.scaled(4));
    drawn->setTickLabelRotation(named && !upright && axis.categories.join(' ').size() > 48 ? -35 : 0);
    drawn->setPadding(colours.scaled(look.isPrint ? 2 : 5));
    drawn->setBasePen(look.framePen());
    drawn->setTickPen(look.framePen());
    drawn->setTickLength(0, colours.scaled(3));
    drawn->setSubTicks(false);
    drawn->setTicks(axis.ticks != Axis::Ticks::None);
    drawn->setTickLabels(axis.ticks != Axis::Ticks::None);
    drawn->setScaleType(axis.ticks == Axis::Ticks::Logarithmic ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
    drawn->setRangeReversed(named && upright);
    // Slanted names take their room from the height of the plot.
    drawn->setTicker(tickerFor(axis, upright ? 34 : 23));
    const QPen gridPen(colours.border, look.framePen().widthF());
    drawn->grid()->setVisible(look.hasGrid && !named);
    drawn->grid()->setPen(gridPen);
    drawn->grid()->setZeroLinePen(gridPen);
}

bool thinTicks(QCPAxis* drawn) {
    constexpr int fewest = 2;
    constexpr int usual = 5;
    // In lines of type. QCustomPlot rounds the step, which can give half as many ticks again as it is asked
    // for.
    constexpr double roomUp = 2;
    constexpr double roomAcross = 3.2;
    const bool upright = drawn->orientation() == Qt::Vertical;
    const double length = upright ? drawn->axisRect()->height() : drawn->axisRect()->width();
    const double room = (upright ? roomUp : roomAcross) * QFontMetricsF(drawn->tickLabelFont()).height();
    const int count = std::clamp(static_cast<int>(length / room), fewest, usual);
    const bool changes = count != drawn->ticker()->tickCount();
    drawn->ticker()->setTickCount(count);
    return changes;
}

void styleFarSide(QCPAxis* side, const ChartLook& look) {
    side->setVisible(look.isPrint);
    side->setTicks(false);
    side->setPadding(0);
    side->setBasePen(look.framePen());
}

Range homeRange(QCPAxis* drawn, const Axis& axis) {
    if (!axis.categories.isEmpty()) {
        const auto count = static_cast<double>(axis.categories.size());
        const double margin = 0.6 + std::max(0.0, axis.fewestPlaces - count) / 2;
        return {-margin, count - 1 + margin};
    }
    if (axis.range)
        return *axis.range;
    drawn->setRange(axis.ticks == Axis::Ticks::Logarithmic ? QCPRange(0.1, 10) : QCPRange(0, 1));
    drawn->rescale();
    const bool startsAtZero = drawn->range().lower == 0;
    drawn->scaleRange(1.1);
    return {startsAtZero ? 0 : drawn->range().lower, drawn->range().upper};
}

} // namespace claimlens
