#include "app/pages/common/export_button.h"

#include "app/pages/common/export_dialog.h"
#include "app/pages/common/page.h"
#include "app/study/open_study.h"
#include "widgets/kit/controls.h"

#include <QMenu>

namespace claimlens {

ExportButton::ExportButton(const QString& name, std::function<Drawing()> source)
    : source_(std::move(source)) {
    named(this, name);
    setToolTip(name);
    setIcon(themedIcon("export"));
    setIconSize({18, 18});
    setPopupMode(QToolButton::InstantPopup);
    auto* choices = new QMenu(this);
    choices->addAction("Export as PNG, PDF, SVG or CSV…", this, &ExportButton::exportToFile);
    choices->addAction("Copy as a picture", this, &ExportButton::copy);
    setMenu(choices);
}

void ExportButton::exportToFile() {
    const auto* study = window()->findChild<const OpenStudy*>();
    auto* dialog = new ExportDialog(source_(), study ? study->data() : StudyData(), window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &ExportDialog::written, this, [this](const QString& path) { note("Wrote " + path); });
    dialog->open();
}

void ExportButton::copy() {
    copyToClipboard(source_());
    note("Copied it as a picture.");
}

void ExportButton::note(const QString& message) {
    for (QWidget* owner = parentWidget(); owner; owner = owner->parentWidget())
        if (auto* page = qobject_cast<Page*>(owner))
            Q_EMIT page->noted(message);
}

} // namespace claimlens
