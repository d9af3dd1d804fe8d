#include "app/pages/learn/frame/question_card.h"

namespace claimlens {

QuestionCard::QuestionCard(LessonText text, Answer (*workOut)())
    : Card("Question"), text_(std::move(text)), workOut_(workOut), field_(makeField("Your answer")),
      reply_(named(makeParagraph(), "Reply")) {
    QPushButton* button = makeButton("Check", ButtonKind::Primary);
    field_->setPlaceholderText("Your answer");
    body()->setSpacing(6);
    body()->addWidget(makeParagraph(text_.question));
    body()->addLayout(makeRow({{field_, 1}, button}));
    body()->addWidget(reply_);
    reply_->hide();
    connect(button, &QPushButton::clicked, this, &QuestionCard::check);
    connect(field_, &QLineEdit::returnPressed, this, &QuestionCard::check);
    connect(field_, &QLineEdit::textEdited, reply_, &QWidget::hide);
    connect(&job_, &JobSlot::failed, this,
            [this](const QString& message) { showText(reply_, message, Tone::Error); });
}

void QuestionCard::check() {
    job_.start(
        {}, [workOut = workOut_](const Job&) { return workOut(); },
        [this, typed = field_->text()](const Answer& answer) { reply(markAnswer(typed, answer), answer); });
}

void QuestionCard::reply(Mark mark, const Answer& answer) {
    constexpr int triesBeforeWorking = 3;
    if (mark == Mark::Unreadable)
        showText(reply_, "Type one number, such as 0.4, 40% or 2/5.", Tone::Error);
    else if (mark == Mark::Right)
        showText(reply_, "Right. " + answer.working + ". " + text_.right, Tone::Good);
    else if (++wrongAnswers_ >= triesBeforeWorking)
        showText(reply_, "Not yet. Here is the working. " + answer.working + '.', Tone::Warning);
    else if (mark == Mark::Slip)
        showText(reply_, text_.slip, Tone::Warning);
    else
        showText(reply_, (mark == Mark::TooLow ? "Too low. " : "Too high. ") + text_.hint, Tone::Warning);
}

} // namespace claimlens
