#pragma once

#include "app/jobs/job_slot.h"
#include "app/pages/learn/frame/lesson_text.h"
#include "engine/lessons/question.h"
#include "widgets/kit/panels.h"

namespace claimlens {

/// Asks a lesson's question, and replies to each answer.
class QuestionCard : public Card {
public:
    QuestionCard(LessonText text, Answer (*workOut)());

private:
    void check();
    void reply(Mark mark, const Answer& answer);

    LessonText text_;
    Answer (*workOut_)();
    QLineEdit* field_;
    QLabel* reply_;
    int wrongAnswers_ = 0;
    JobSlot job_;
};

} // namespace claimlens
