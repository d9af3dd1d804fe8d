#include "app/pages/common/question_prompt.h"

#include "widgets/kit/controls.h"

#include <QMessageBox>
#include <QPushButton>

namespace claimlens {

void askBeforeLoss(QWidget* parent, const QString& title, const QString& question, const QString& detail,
                   const std::vector<PromptAnswer>& answers) {
    auto* prompt = new QMessageBox(QMessageBox::NoIcon, title, {}, QMessageBox::NoButton, parent);
    prompt->setAttribute(Qt::WA_DeleteOnClose);
    // Only the main text can be kept plain, so a user's names belong in the question.
    prompt->setTextFormat(Qt::PlainText);
    prompt->setText(question);
    prompt->setInformativeText(detail);
    for (const PromptAnswer& answer : answers) {
        QPushButton* button =
            makeButton(answer.text, answer.losesSomething ? ButtonKind::Normal : ButtonKind::Primary);
        prompt->addButton(button,
                          answer.losesSomething ? QMessageBox::DestructiveRole : QMessageBox::AcceptRole);
        if (!answer.losesSomething)
            prompt->setDefaultButton(button);
        QObject::connect(prompt, &QDialog::finished, parent, [prompt, button, act = answer.act] {
            if (prompt->clickedButton() == button)
                act();
        });
    }
    QPushButton* cancel = makeButton("Cancel");
    prompt->addButton(cancel, QMessageBox::RejectRole);
    prompt->setEscapeButton(cancel);
    if (prompt->defaultButton() == nullptr)
        prompt->setDefaultButton(cancel);
    prompt->open();
}

} // namespace claimlens
