#pragma once

#include "app/pages/common/page.h"

class QPushButton;
class QTabBar;

namespace claimlens {

class Lesson;

/// The lessons, each built when it is first shown. They need no open study.
class LearnPage : public Page {
public:
    LearnPage();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void showLesson();
    void reset();

    QTabBar* tabs_;
    QPushButton* reset_;
    QStackedLayout* stack_;
    std::vector<Lesson*> lessons_;
};

} // namespace claimlens
