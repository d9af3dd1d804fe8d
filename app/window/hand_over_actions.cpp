#include "app/window/hand_over_actions.h"

#include "app/cli/train_line.h"
#include "app/pages/claims/claims_page.h"
#include "app/pages/common/file_prompts.h"
#include "app/pages/common/page.h"
#include "app/report/report_contents.h"
#include "app/report/report_file.h"
#include "app/scoring/check_dialog.h"
#include "app/scoring/model_export_dialog.h"
#include "app/study/output_paths.h"
#include "widgets/kit/controls.h"

#include <QClipboard>
#include <QFileInfo>
#include <QGuiApplication>
#include <QMenu>

namespace claimlens {

HandOverActions::HandOverActions(OpenStudy& study, QWidget& window)
    : study_(study), window_(window), reporting_(study.jobs()) {
    connect(&reporting_, &JobSlot::failed, this, &HandOverActions::failed);
}

void HandOverActions::addActions(QMenu& menu) {
    menu.addSeparator();
    QAction* score = menu.addAction(QString(), QKeySequence("Ctrl+Shift+N"), this, [this] {
        // Leaving a field is what commits it.
        window_.setFocus();
        window_.findChild<ClaimsPage*>()->askForNewClaims();
    });
    QAction* check = menu.addAction("Check against &outcomes…", QKeySequence("Ctrl+Shift+A"), this, [this] {
        window_.setFocus();
        askForFileToOpen(&window_, "Choose a later file with outcomes", tableFileFilter,
                         [this](const QString& path) {
                             if (!study_.results().isEmpty())
                                 (new CheckDialog(study_, path, &window_))->open();
                         });
    });
    QAction* exportModel = menu.addAction("E&xport the model…", QKeySequence("Ctrl+Shift+E"), this, [this] {
        window_.setFocus();
        auto* dialog = new ModelExportDialog(study_, &window_);
        connect(dialog, &ModelExportDialog::noted, this, &HandOverActions::noted);
        dialog->open();
    });
    menu.addSeparator();
    report_ =
        menu.addAction("Write the &report…", QKeySequence("Ctrl+P"), this, &HandOverActions::askForReport);
    withClaims_ = menu.addAction(QString());
    withClaims_->setCheckable(true);
    followWording(study_, this, [this, score](const Wording& wording) {
        const QString rows = QString(wording.rows).replace('&', "&&");
        score->setText("&Score new " + rows + "…");
        withClaims_->setText("Show individua&l " + rows + " in reports");
    });
    menu.addSeparator();
    QAction* copy =
        menu.addAction("&Copy as command", QKeySequence("Ctrl+Shift+K"), this, &HandOverActions::copyCommand);

    const auto enable = [this, score, check, exportModel, copy] {
        for (QAction* action : {score, check, exportModel, report_})
            action->setEnabled(!study_.results().isEmpty());
        copy->setEnabled(study_.hasData());
    };
    enable();
    connect(&study_, &OpenStudy::resultsChanged, this, enable);
    // Leave to show claims is given for one study.
    connect(&study_, &OpenStudy::opened, this, [this] { withClaims_->setChecked(false); });
}

QWidget* HandOverActions::makeReportButton() {
    QPushButton* button = makeButton("Report…", ButtonKind::Link);
    button->setEnabled(false);
    connect(button, &QPushButton::clicked, report_, &QAction::trigger);
    connect(report_, &QAction::enabledChanged, button, &QWidget::setEnabled);
    return button;
}

void HandOverActions::askForReport() {
    window_.setFocus();
    askForFileToSave(&window_, "Write the report", "PDF (*.pdf);;Web page (*.html *.htm)",
                     QFileInfo(study_.data().name()).completeBaseName() + " report.pdf",
                     [this](const QString& path) { writeReport(path); });
}

void HandOverActions::writeReport(const QString& path) {
    using namespace report;
    const QString title = "Writing the report";
    reporting_.start(
        title,
        [path, study = study_.study(),
         claimData = withClaims_->isChecked() ? ClaimData::Included : ClaimData::LeftOut](const Job& job) {
            formatOf(path);
            checkResultPath(path, study.data, stepPathsOf(study));
            return composeReport(study, claimData, job);
        },
        [this, path, title](Report document) {
            drawCharts(document);
            reporting_.start(
                title, [path, document](const Job& job) { report::writeReport(path, document, job); },
                [this, path] { Q_EMIT noted("Wrote the report to " + path); });
        });
}

void HandOverActions::copyCommand() {
    window_.setFocus();
    try {
        QGuiApplication::clipboard()->setText(trainLineOf(study_.study()));
        Q_EMIT noted("Copied the command, for a POSIX shell.");
    } catch (const Error& error) {
        Q_EMIT failed(error.message(study_.decision().wording));
    }
}

} // namespace claimlens
