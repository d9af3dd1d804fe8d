#pragma once

#include "app/pages/learn/frame/latest_job.h"
#include "app/pages/learn/frame/lesson_slider.h"
#include "app/pages/learn/frame/lesson_text.h"
#include "engine/lessons/findings.h"
#include "engine/lessons/question.h"
#include "widgets/charts/chart_view.h"

class QBoxLayout;
class QComboBox;
class QLabel;

namespace claimlens {

class FigureView;

/// What every lesson has: words and a question on the left; controls, pictures and figures on the right. A
/// lesson adds its controls and pictures as it is constructed, and draws them in `refresh`.
class Lesson : public QWidget {
    Q_OBJECT

public:
    /// Called once the lesson is built, and whenever a control moves.
    virtual void refresh() = 0;
    /// Not by a focus proxy, which would make the lesson itself a stop for Tab.
    void focusMainControl() { mainControl_->setFocus(); }
    /// Makes Tab go from `before` through the lesson in reading order.
    void followInTabOrder(QWidget* before);

protected:
    Lesson(const LessonText& text, Answer (*workOut)());

    void startControlRow();
    /// For a row with no slider to fill it.
    void endControlRow();
    /// The first is the main control, which the arrow keys move.
    LessonSlider* addSlider(const QString& name, SliderScale scale);
    QComboBox* addChoice(const QString& name, const QStringList& items, int start = 0);
    /// With its name beside it, unless that is empty.
    void addControl(const QString& name, QWidget* control);
    void startPictureRow();
    ChartView* addChart(const QString& heading, int share = 1);
    /// Under the other pictures, with half of the height.
    ChartView* addChartBesideFigures(const QString& heading);
    /// Returns the row of its heading.
    QBoxLayout* addPicture(const QString& heading, QWidget* picture, std::function<Drawing()> drawing,
                           int share);
    /// Among the pictures.
    void addPanel(QWidget* panel, int share);
    LatestJob* addJob();

    void showFindings(LessonFindings findings);
    void showProblem(const QString& message);

    void keyPressEvent(QKeyEvent* event) override;

private:
    void fitFigures();

    QBoxLayout* controls_;
    QBoxLayout* controlRows_;
    QBoxLayout* pictures_;
    QBoxLayout* foot_;
    QBoxLayout* stage_ = nullptr;
    QWidget* mainControl_ = nullptr;
    QLabel* sentence_;
    FigureView* figures_;
};

} // namespace claimlens
