#include "app/pages/common/file_prompts.h"

#include "app/pages/common/question_prompt.h"

#include <QFileDialog>
#include <QRegularExpression>
#include <QSettings>

namespace claimlens {
namespace {

const QString folderKey = "files/folder";

QFileDialog* makePrompt(QWidget* parent, const QString& title, const QString& filter) {
    auto* dialog = new QFileDialog(parent, title, lastFolder(), filter);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    return dialog;
}

QString takePath(const QFileDialog& dialog) {
    QString path = dialog.selectedFiles().value(0);
    rememberFolderOf(path);
    return path;
}

QStringList suffixesIn(const QString& filter) {
    static const QRegularExpression pattern(R"(\*\.(\w+))");
    QStringList suffixes;
    for (const QRegularExpressionMatch& match : pattern.globalMatch(filter))
        suffixes << match.captured(1);
    return suffixes;
}

QString withListedSuffix(const QString& path, const QString& filter, const QString& chosenType) {
    const QStringList listed = suffixesIn(filter);
    if (listed.isEmpty() || listed.contains(QFileInfo(path).suffix(), Qt::CaseInsensitive))
        return path;
    return path + '.' + suffixesIn(chosenType).value(0, listed.first());
}

} // namespace

void askForFileToOpen(QWidget* parent, const QString& title, const QString& filter,
                      const PathHandler& chosen) {
    QFileDialog* dialog = makePrompt(parent, title, filter);
    dialog->setFileMode(QFileDialog::ExistingFile);
    QObject::connect(dialog, &QFileDialog::accepted, parent, [=] { chosen(takePath(*dialog)); });
    dialog->open();
}

void askForFileToSave(QWidget* parent, const QString& title, const QString& filter,
                      const QString& suggestedName, const PathHandler& chosen) {
    QFileDialog* dialog = makePrompt(parent, title, filter);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    // Some desktops' dialogs would check the name as it was typed, before it has its suffix.
    dialog->setOption(QFileDialog::DontConfirmOverwrite);
    dialog->selectFile(suggestedName);
    QObject::connect(dialog, &QFileDialog::accepted, parent, [=] {
        const QString path = withListedSuffix(takePath(*dialog), filter, dialog->selectedNameFilter());
        if (!QFileInfo(path).isFile()) {
            chosen(path);
            return;
        }
        askBeforeLoss(parent, "Replace a file",
                      QString("%1 is already there. Replace it?").arg(QFileInfo(path).fileName()),
                      "What it holds now will be lost.", {{"Replace", [=] { chosen(path); }, true}});
    });
    dialog->open();
}

QString lastFolder() {
    return QSettings().value(folderKey, QDir::currentPath()).toString();
}

void rememberFolderOf(const QString& path) {
    QSettings().setValue(folderKey, QFileInfo(path).absolutePath());
}

} // namespace claimlens
