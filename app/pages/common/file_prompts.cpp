#include "app/pages/common/file_prompts.h"

#include <QFileDialog>
#include <QSettings>

namespace claimlens {
namespace {

const QString folderKey = "files/folder";

QFileDialog* makePrompt(QWidget* parent, const QString& title, const QString& filter,
                        const PathHandler& chosen) {
    auto* dialog = new QFileDialog(parent, title, lastFolder(), filter);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(dialog, &QFileDialog::accepted, parent, [dialog, chosen] {
        const QString path = dialog->selectedFiles().value(0);
        rememberFolderOf(path);
        chosen(path);
    });
    return dialog;
}

} // namespace

void askForFileToOpen(QWidget* parent, const QString& title, const QString& filter,
                      const PathHandler& chosen) {
    QFileDialog* dialog = makePrompt(parent, title, filter, chosen);
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->open();
}

void askForFileToSave(QWidget* parent, const QString& title, const QString& filter,
                      const QString& suggestedName, const PathHandler& chosen) {
    QFileDialog* dialog = makePrompt(parent, title, filter, chosen);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(QFileInfo(suggestedName).suffix());
    dialog->selectFile(suggestedName);
    dialog->open();
}

QString lastFolder() {
    return QSettings().value(folderKey, QDir::currentPath()).toString();
}

void rememberFolderOf(const QString& path) {
    QSettings().setValue(folderKey, QFileInfo(path).absolutePath());
}

} // namespace claimlens
