#include "app/window/notes_window.h"

#include "app/study/open_study.h"
#include "widgets/kit/controls.h"

#include <QPlainTextEdit>

namespace claimlens {

NotesWindow::NotesWindow(OpenStudy& study, QWidget* parent)
    : QDialog(parent), study_(study), text_(named(new QPlainTextEdit, "Notes")) {
    setWindowTitle("Notes");
    text_->setPlaceholderText("Questions for a class, answers, or what you did and why.");
    text_->setTabChangesFocus(true);
    QPushButton* close = named(makeButton("Close"), "Close the notes");
    setPageLayout(
        this,
        makeColumn(
            {{text_, 1},
             makeRow({{makeParagraph(
                           "Saved with the project, shown when it is opened, and printed in the report.",
                           Tone::Muted),
                       1},
                      close})}));
    resize(520, 420);
    connect(close, &QPushButton::clicked, this, &QWidget::hide);
    connect(text_, &QPlainTextEdit::textChanged, this, [this] { study_.setNotes(text_->toPlainText()); });
    connect(&study, &OpenStudy::replaced, this, &NotesWindow::showNotesOfNewStudy);
}

void NotesWindow::bringUp() {
    show();
    raise();
    activateWindow();
    text_->setFocus();
}

void NotesWindow::showNotesOfNewStudy() {
    const QSignalBlocker quiet(text_);
    text_->setPlainText(study_.study().notes);
    setVisible(!study_.study().notes.trimmed().isEmpty());
}

} // namespace claimlens
