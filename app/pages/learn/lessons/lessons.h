#pragma once

#include "app/pages/learn/frame/lesson.h"

namespace claimlens {

Lesson* makeMatrixLesson(const LessonText& text);
Lesson* makeRocLesson(const LessonText& text);
Lesson* makeThresholdLesson(const LessonText& text);
Lesson* makeScalingLesson(const LessonText& text);
Lesson* makeFlexibilityLesson(const LessonText& text);
Lesson* makeLogisticLesson(const LessonText& text);
Lesson* makeRarityLesson(const LessonText& text);
Lesson* makeLeakageLesson(const LessonText& text);
Lesson* makeSplitLesson(const LessonText& text);
Lesson* makeAveragingLesson(const LessonText& text);
Lesson* makeFoldsLesson(const LessonText& text);

/// Empty series for the negative claims and the positive ones, in that order.
inline std::vector<Series> seriesByClass(Series::Shape shape) {
    return {{.name = "Negative", .ink = Ink::ofClass(0), .shape = shape, .line = Qt::SolidLine},
            {.name = "Positive", .ink = Ink::ofClass(1), .shape = shape, .line = Qt::SolidLine}};
}

inline Series lineSeries(const QString& name, Ink ink, Qt::PenStyle line = Qt::SolidLine) {
    return {.name = name, .ink = ink, .line = line};
}

/// Adds a stroke that is not joined to the others.
inline void addStroke(Series& series, const QPointF& from, const QPointF& to) {
    series.add(from.x(), from.y());
    series.add(to.x(), to.y());
    series.add(missingNumber, missingNumber);
}

} // namespace claimlens
