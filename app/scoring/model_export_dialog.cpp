#include "app/scoring/model_export_dialog.h"

#include "app/pages/common/file_prompts.h"
#include "app/pages/common/page.h"
#include "app/study/output_paths.h"
#include "engine/core/output_file.h"
#include "engine/export/model_file.h"
#include "engine/export/sql/sql_export.h"
#include "engine/study/study_pipeline.h"
#include "widgets/kit/panels.h"

#include <QFileInfo>
#include <QFormLayout>

namespace claimlens {

ModelExportDialog::ModelExportDialog(OpenStudy& study, QWidget* parent)
    : QDialog(parent), study_(study.study()), model_(makeCombo("Exported model", modelTitles(study))),
      form_(makeCombo("Exported form", {"A model file", "SQL for SQLite", "SQL for PostgreSQL",
                                        "SQL for DuckDB", "SQL for Spark"})),
      table_(makeField("Table")), fields_(new QFormLayout),
      about_(named(makeParagraph(), "About the export")), writing_(study.jobs()) {
    setWindowTitle("Export the model");
    setAttribute(Qt::WA_DeleteOnClose);
    model_->setCurrentIndex(
        static_cast<int>(study.comparison() ? study_.defaultModel(*study.comparison()) : 0));
    table_->setText(study_.decision.wording.rows);
    fields_->addRow(makeLabel("Model", Tone::Muted), model_);
    fields_->addRow(makeLabel("As", Tone::Muted), form_);
    fields_->addRow(makeLabel("Table", Tone::Muted), table_);
    about_->setAlignment(Qt::AlignTop);
    QPushButton* cancel = makeButton("Cancel");
    QPushButton* save = makeButton("Export…", ButtonKind::Primary);
    save->setDefault(true);
    setPageLayout(
        this,
        makeColumn({{new Card({}, {fields_, {about_, 1}}), 1}, makeRow({Stretch(), cancel, save})}, 12));
    resize(480, 280);

    for (QComboBox* choice : {model_, form_})
        connect(choice, &QComboBox::currentIndexChanged, this, &ModelExportDialog::showChoice);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(save, &QPushButton::clicked, this, &ModelExportDialog::askForFile);
    connect(&writing_, &JobSlot::failed, this,
            [this](const QString& message) { showText(about_, message, Tone::Error); });
    showChoice();
}

std::optional<SqlDialect::Engine> ModelExportDialog::engine() const {
    return form_->currentIndex() == 0
               ? std::nullopt
               : std::optional(static_cast<SqlDialect::Engine>(form_->currentIndex() - 1));
}

void ModelExportDialog::showChoice() {
    fields_->setRowVisible(table_, engine().has_value());
    showText(about_,
             study_.decision.wording.say(engine()
                                             ? "One query that adds a probability and a decision to each "
                                               "{claim} of the table. No capacity is applied."
                                             : "The model, its preparation and its rule, with none of the "
                                               "{claims}. The score command takes it on any machine."),
             Tone::Muted);
}

void ModelExportDialog::askForFile() {
    if (engine() && table_->text().trimmed().isEmpty()) {
        showText(about_, "Name the table that the query is to read.", Tone::Error);
        return;
    }
    const QString suffix = engine() ? "sql" : modelSuffix;
    askForFileToSave(this, windowTitle(), (engine() ? "SQL (*." : "Model file (*.") + suffix + ')',
                     QFileInfo(study_.data.name()).completeBaseName() + '.' + suffix,
                     [this](const QString& path) { write(path); });
}

void ModelExportDialog::write(const QString& path) {
    writing_.start(
        "Exporting the model",
        [path, study = study_, model = static_cast<std::size_t>(model_->currentIndex()), dialect = engine(),
         table = table_->text().trimmed()](const Job& job) {
            checkResultPath(path, study.data, stepPathsOf(study));
            const FittedPipeline pipeline = pipelineOf(study, model, job);
            if (dialect)
                writeFileAtomically(path, sqlOf(pipeline, {*dialect, table}).toUtf8());
            else
                saveModelFile(path, pipeline, job);
        },
        [this, path] {
            Q_EMIT noted("Exported the model to " + path);
            accept();
        });
}

} // namespace claimlens
