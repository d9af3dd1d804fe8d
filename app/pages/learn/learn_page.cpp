#include "app/pages/learn/learn_page.h"

#include "app/pages/learn/lessons/lessons.h"
#include "widgets/kit/controls.h"

#include <QShortcut>
#include <QStackedLayout>
#include <QTabBar>

namespace claimlens {
namespace {

struct CourseEntry {
    /// Names its file in resources/lessons.
    const char* key;
    Lesson* (*make)(const LessonText&);
};

constexpr std::array<CourseEntry, 11> course{{{"matrix", makeMatrixLesson},
                                              {"roc", makeRocLesson},
                                              {"threshold", makeThresholdLesson},
                                              {"scaling", makeScalingLesson},
                                              {"flexibility", makeFlexibilityLesson},
                                              {"logistic", makeLogisticLesson},
                                              {"rarity", makeRarityLesson},
                                              {"leakage", makeLeakageLesson},
                                              {"split", makeSplitLesson},
                                              {"averaging", makeAveragingLesson},
                                              {"folds", makeFoldsLesson}}};

} // namespace

LearnPage::LearnPage()
    : tabs_(named(new QTabBar, "Lessons")), reset_(makeButton("Reset")), stack_(new QStackedLayout),
      lessons_(course.size()) {
    for (const CourseEntry& entry : course)
        tabs_->addTab(QString("%1 %2").arg(tabs_->count() + 1).arg(LessonText::load(entry.key).tab));
    tabs_->setExpanding(false);
    tabs_->setFocusPolicy(Qt::TabFocus);
    reset_->setShortcut(QKeySequence("Ctrl+R"));
    reset_->setToolTip("Put this lesson back as it began (Ctrl+R)");
    setPageLayout(this, makeColumn({makeRow({{tabs_, 1}, reset_}), {stack_, 1}}));
    layout()->setContentsMargins(14, 8, 14, 10);

    connect(tabs_, &QTabBar::currentChanged, this, &LearnPage::showLesson);
    connect(reset_, &QPushButton::clicked, this, &LearnPage::reset);
    for (const auto& [key, step] : {std::pair(Qt::Key_PageUp, -1), {Qt::Key_PageDown, 1}})
        new QShortcut(key, this, this,
                      [this, by = step] { tabs_->setCurrentIndex(tabs_->currentIndex() + by); });
}

void LearnPage::showEvent(QShowEvent*) {
    showLesson();
}

void LearnPage::showLesson() {
    const auto index = static_cast<std::size_t>(tabs_->currentIndex());
    const bool isChoosingByKey = tabs_->hasFocus();
    Lesson*& lesson = lessons_[index];
    if (!lesson) {
        lesson = course[index].make(LessonText::load(course[index].key));
        stack_->addWidget(lesson);
        lesson->followInTabOrder(reset_);
        lesson->refresh();
    }
    stack_->setCurrentWidget(lesson);
    if (!isChoosingByKey)
        lesson->focusMainControl();
}

void LearnPage::reset() {
    // Building it anew can leave nothing behind.
    const std::unique_ptr<Lesson> old(std::exchange(lessons_[tabs_->currentIndex()], nullptr));
    showLesson();
}

} // namespace claimlens
