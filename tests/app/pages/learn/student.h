#pragma once

#include "tests/support/window/window_driver.h"
#include "widgets/charts/chart_view.h"
#include "widgets/tables/figure_view.h"

#include <QSlider>

namespace claimlens::testing {

class Student : public WindowDriver {
public:
    explicit Student(int lesson) {
        goTo("Learn");
        for (int turned = 1; turned < lesson; ++turned)
            press("PgDown");
    }

    /// Empty until the lesson has its figures.
    QString figure(std::size_t row, std::size_t column) {
        const FigureTable& table = static_cast<FigureView*>(find("Figures"))->table();
        return row < table.rows.size() ? table.rows[row].cells[column].text : QString();
    }
    const ChartSpec& chart(const QString& name) { return find<ChartView>(name)->spec(); }

    void slide(const QString& name, Qt::Key key, int times = 1) {
        for (int done = 0; done < times; ++done)
            QTest::keyClick(find<QSlider>(name), key);
    }
    void clickChart(const QString& name, const QPointF& at, Qt::MouseButton button = Qt::LeftButton) {
        auto* view = find<ChartView>(name);
        QTest::mouseClick(view, button, {}, view->pixelOf(at));
    }
    QString replyTo(const QString& answer) {
        type("Your answer", answer);
        return text("Reply");
    }
};

} // namespace claimlens::testing
