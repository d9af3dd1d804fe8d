#include "app/pages/common/export_button.h"

#include "app/figures/figure_editor.h"
#include "app/figures/study_figures.h"
#include "app/pages/common/page.h"
#include "app/study/open_study.h"
#include "app/study/output_paths.h"
#include "widgets/kit/controls.h"
#include "widgets/kit/view_memory.h"
#include "widgets/tables/text_table.h"

#include <QMenu>

namespace claimlens {

ExportButton::ExportButton(const QString& name, std::function<Drawing()> source,
                           std::function<ChartFocus()> focus)
    : source_(std::move(source)), focus_(std::move(focus)) {
    named(this, name);
    setToolTip(name);
    setIcon(themedIcon("export"));
    setIconSize({18, 18});
    setPopupMode(QToolButton::InstantPopup);
    auto* choices = new QMenu(this);
    choices->addAction("Edit and export the figure…", this, &ExportButton::edit);
    choices->addAction("Copy as a picture", this, &ExportButton::copy);
    choices->addAction("Copy its numbers as a table", this, &ExportButton::copyTable);
    setMenu(choices);
    connect(&copying_, &JobSlot::failed, this, &ExportButton::note);
}

void ExportButton::showEvent(QShowEvent* event) {
    ChartMenuButton::showEvent(event);
    // A chart has a fuller menu of its own. This one is for the matrices and the tree.
    QWidget* panel = parentWidget();
    if (panel->contextMenuPolicy() != Qt::DefaultContextMenu)
        return;
    panel->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(panel, &QWidget::customContextMenuRequested, this, [this, panel](const QPoint& at) {
        if (isVisible() && isEnabled())
            menu()->popup(panel->mapToGlobal(at));
    });
}

std::vector<OtherPanel> ExportButton::otherPanels() const {
    const auto* study = serviceAbove<OpenStudy>(this);
    return study && study->shownComparison()
               ? panelsOf(figureSubjectOf(*study, focus_ ? focus_() : ChartFocus()))
               : std::vector<OtherPanel>();
}

void ExportButton::edit() {
    const auto* study = serviceAbove<OpenStudy>(this);
    ViewMemory* memory = ViewMemory::of(this);
    auto* editor = new FigureEditor(
        source_(), otherPanels(), memory ? *memory : *new ViewMemory(window()),
        study ? sourcePathsOf(study->data()) + stepPathsOf(study->study()) : QStringList(), window());
    editor->setAttribute(Qt::WA_DeleteOnClose);
    connect(editor, &FigureEditor::written, this, [this](const QString& path) { note("Wrote " + path); });
    editor->open();
}

void ExportButton::compose(const std::function<void(const ComposedFigure&)>& use) {
    const ViewMemory* memory = ViewMemory::of(this);
    copying_.start(
        {},
        [first = source_(), others = otherPanels(), views = memory ? memory->views() : ViewChoices()](
            const Job& job) { return composeFigure(first, others, views, job); },
        [this, use](const ComposedFigure& figure) {
            try {
                use(figure);
            } catch (const Error& error) {
                note(error.message());
            }
        });
}

void ExportButton::copy() {
    compose([this](const ComposedFigure& figure) {
        copyAsPicture(figure);
        note("Copied it as a picture.");
    });
}

void ExportButton::copyTable() {
    compose([this](const ComposedFigure& figure) {
        copying_.start(
            {},
            [drawing = figure.drawing](const Job&) {
                return textTableOf(drawing.title, drawing.data()).checkedForCopying();
            },
            [this](const TextTable& table) {
                copyAsTable(table);
                note("Copied its numbers as a table.");
            });
    });
}

void ExportButton::note(const QString& message) {
    for (QWidget* owner = parentWidget(); owner; owner = owner->parentWidget())
        if (auto* page = qobject_cast<Page*>(owner))
            Q_EMIT page->noted(message);
}

} // namespace claimlens
