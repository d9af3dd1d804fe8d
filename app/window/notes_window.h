#pragma once

#include <QDialog>

class QPlainTextEdit;

namespace claimlens {

class OpenStudy;

/// The project's page of notes. It stays open beside the work, and shows itself when a project has notes.
class NotesWindow : public QDialog {
public:
    NotesWindow(OpenStudy& study, QWidget* parent);

    void bringUp();

private:
    void showNotesOfNewStudy();

    OpenStudy& study_;
    QPlainTextEdit* text_;
};

} // namespace claimlens
