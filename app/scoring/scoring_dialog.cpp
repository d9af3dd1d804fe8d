#include "app/scoring/scoring_dialog.h"

#include "app/import/import_dialog.h"
#include "app/import/note_list.h"
#include "app/pages/common/file_prompts.h"
#include "app/pages/common/page.h"
#include "app/study/open_study.h"
#include "app/study/output_paths.h"
#include "app/study/sealed_files.h"
#include "widgets/kit/panels.h"
#include "widgets/tables/figure_view.h"

#include <QCheckBox>
#include <QDir>
#include <QFormLayout>
#include <QProgressBar>

namespace claimlens {
namespace {

QString typedPath(const QLineEdit* field) {
    return QDir(lastFolder()).absoluteFilePath(field->text().trimmed());
}

QCheckBox* makeOption(const QString& text) {
    return named(new QCheckBox(text), text);
}

} // namespace

ScoringDialog::ScoringDialog(OpenStudy& study, QWidget* parent)
    : QDialog(parent), open_(study), study_(study.study()),
      model_(makeCombo("Model to score with", modelTitles(study), 20)), input_(makeField("New claims")),
      format_(named(makeParagraph({}, Tone::Muted), "How the new claims are read")),
      output_(makeField("File to write")), limited_(makeOption("Limit the reviews in this file to")),
      capacity_(makeField("Reviews in this file", 90)),
      marksUnseen_(makeOption("Add a column that marks levels unseen in training")),
      headline_(named(makeParagraph({}, Tone::Title), "Receipt")),
      sentences_(named(makeParagraph(), "Receipt details")), checks_(new FigureView("Predictor checks")),
      findings_(new NoteList("Findings")), problem_(named(makeParagraph(), "Scoring problem")),
      progress_(named(new QProgressBar, "Scoring progress")),
      confirm_(makeButton("Score", ButtonKind::Primary)), dismiss_(makeButton("Close")) {
    setWindowTitle("Score new claims");
    setAttribute(Qt::WA_DeleteOnClose);
    form_ = makeForm(study);
    receipt_ = makeReceipt();
    progress_->setTextVisible(false);
    setPageLayout(
        this,
        makeColumn({form_, {receipt_, 1}, problem_, makeRow({{progress_, 8}, Stretch(), dismiss_, confirm_})},
                   12));
    for (QWidget* later : std::initializer_list<QWidget*>{receipt_, problem_, progress_})
        later->hide();
    confirm_->setDefault(true);
    input_->setFocus();
    setMinimumWidth(620);

    connect(confirm_, &QPushButton::clicked, this, &ScoringDialog::score);
    connect(dismiss_, &QPushButton::clicked, this, &QDialog::reject);
    connect(this, &QDialog::rejected, &scoring_, &JobSlot::cancel);
    connect(&scoring_, &JobSlot::changed, this, &ScoringDialog::showProgress);
    connect(&scoring_, &JobSlot::failed, this,
            [this](const QString& message) { showText(problem_, message, Tone::Error); });
}

QWidget* ScoringDialog::makeForm(const OpenStudy& study) {
    model_->setCurrentIndex(static_cast<int>(study.study().defaultModel(*study.comparison())));
    marksUnseen_->setChecked(true);
    capacity_->setText(study_.decision.capacity.value_or(Capacity{5, true}).text());
    capacity_->setEnabled(false);
    QPushButton* findInput = named(makeButton("Browse…"), "Browse for new claims");
    QPushButton* findOutput = named(makeButton("Browse…"), "Browse for the file to write");
    QPushButton* importOptions = named(makeButton("Import options…"), "Import options of the new claims");
    importOptions->setEnabled(false);
    connect(importOptions, &QPushButton::clicked, this, &ScoringDialog::askHowToRead);
    connect(limited_, &QCheckBox::toggled, capacity_, &QWidget::setEnabled);
    connect(input_, &QLineEdit::textChanged, this, [this, importOptions] {
        importOptions->setEnabled(QFileInfo(typedPath(input_)).isFile());
        setOptions({}, {});
        suggestOutput();
    });
    setOptions({}, {});
    connect(findInput, &QPushButton::clicked, this, [this] {
        askForFileToOpen(this, "New claims", tableFileFilter,
                         [this](const QString& path) { input_->setText(path); });
    });
    connect(findOutput, &QPushButton::clicked, this, [this] {
        askForFileToSave(this, "File to write", "CSV (*.csv)", "scored.csv", [this](const QString& path) {
            output_->setText(replaceable_ = path);
            output_->setModified(true);
        });
    });

    auto* fields = new QFormLayout;
    fields->setVerticalSpacing(10);
    fields->addRow("New claims", makeRow({{input_, 1}, findInput}));
    fields->addRow("Read as", makeRow({{format_, 1}, importOptions}));
    fields->addRow("Write to", makeRow({{output_, 1}, findOutput}));
    fields->addRow("Model", makeRow({model_, Stretch()}));
    fields->addRow(QString(), marksUnseen_);
    fields->addRow(QString(), makeRow({limited_, capacity_, Stretch()}));
    fields->setRowVisible(fields->rowCount() - 1, study.comparison()->isBinary());
    QString help =
        "The file needs the model's predictors, by name and in any order. Its own columns are written "
        "out again, with each claim's probability and decision.";
    if (study.resultsAreStale())
        help += " The settings have changed since training, and the models are used as they were trained.";
    return widgetOf(makeColumn({makeParagraph(help, Tone::Muted), new Card({}, {fields})}, 12));
}

QWidget* ScoringDialog::makeReceipt() {
    sentences_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    findings_->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
    findings_->setMinimumHeight(48);
    return widgetOf(makeColumn({headline_,
                                sentences_,
                                {new Card({}, {checks_}), 2},
                                {new Card("How the file was read", {{findings_, 1}}), 1}},
                               10));
}

void ScoringDialog::askHowToRead() {
    auto* dialog = new ImportDialog(typedPath(input_), options_, this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptText("Use these options");
    dialog->setSeal(sealOf(typedPath(input_), open_));
    connect(dialog, &QDialog::accepted, this,
            [this, dialog] { setOptions(dialog->options(), dialog->imported().report); });
    dialog->open();
}

void ScoringDialog::setOptions(const ImportOptions& options, const ImportReport& report) {
    options_ = options;
    format_->setText(options == ImportOptions() ? "Worked out from the file" : describeFormat(report));
}

void ScoringDialog::suggestOutput() {
    const QFileInfo input(typedPath(input_));
    if (!output_->isModified())
        output_->setText(input.dir().filePath(input.completeBaseName() + "-scored.csv"));
}

ScoringRequest ScoringDialog::request() const {
    if (input_->text().trimmed().isEmpty() || output_->text().trimmed().isEmpty())
        throw UsageError("Choose the file of new claims, and the file to write.");
    ScoringRequest wanted{.input = typedPath(input_),
                          .output = typedPath(output_),
                          .model = static_cast<std::size_t>(model_->currentIndex()),
                          .options = options_,
                          .marksUnseen = marksUnseen_->isChecked()};
    if (limited_->isChecked())
        wanted.capacity = Capacity::parse(capacity_->text());
    checkResultPath(wanted.output, study_.data, {wanted.input});
    return wanted;
}

bool ScoringDialog::holdsTestClaims(const QString& path) const {
    const Rows rows = rowsReadFrom(path, study_.data);
    return std::ranges::any_of(study_.results.plan->split.test,
                               [&](RowIndex row) { return std::ranges::binary_search(rows, row); });
}

QString ScoringDialog::warningAbout(const ScoringRequest& wanted) {
    if (holdsTestClaims(wanted.input)) {
        // The look is counted on the open study, which must therefore have these very models.
        if (open_.isTraining() || open_.results().models != study_.results.models)
            throw UsageError(
                "This file holds the test set. Score it from a new dialog, once training has ended.");
        if (std::exchange(revealable_, wanted.input) != wanted.input)
            return "The study was read from this file. If it still holds the same claims, scoring it reveals "
                   "the "
                   "test set, and the look is counted. Press Score again to go on.";
    }
    if (QFile::exists(wanted.output) && std::exchange(replaceable_, wanted.output) != wanted.output)
        return wanted.output + " is already there. Press Score again to replace it.";
    return {};
}

void ScoringDialog::score() {
    try {
        const ScoringRequest wanted = request();
        if (const QString warning = warningAbout(wanted); !warning.isEmpty()) {
            showText(problem_, warning, Tone::Warning);
            return;
        }
        problem_->hide();
        scoring_.start(
            {}, [study = study_, wanted](const Job& job) { return scoreFile(study, wanted, job); },
            [this, wanted](const ScoringReceipt& receipt) {
                // With another number of claims, it is a later file under the same name.
                if (holdsTestClaims(wanted.input) && open_.results().models == study_.results.models &&
                    receipt.claimCount() == rowsReadFrom(wanted.input, study_.data).size())
                    open_.revealTestSet(wanted.model);
                showReceipt(receipt, wanted.output);
            });
    } catch (const Error& error) {
        showText(problem_, error.message(), Tone::Error);
    }
}

void ScoringDialog::showProgress() {
    const bool isRunning = scoring_.isRunning();
    progress_->setVisible(isRunning);
    progress_->setValue(static_cast<int>(100 * scoring_.fraction()));
    form_->setEnabled(!isRunning);
    confirm_->setEnabled(!isRunning);
    dismiss_->setText(isRunning ? "Cancel" : "Close");
}

void ScoringDialog::showReceipt(const ScoringReceipt& receipt, const QString& output) {
    headline_->setText(receiptHeadline(receipt));
    sentences_->setText((QStringList("Written to " + output) + receiptSentences(receipt)).join('\n'));
    findings_->showFindings(receipt.findings);
    checks_->showTable(receiptTable(receipt));
    form_->hide();
    confirm_->hide();
    receipt_->show();
    dismiss_->setFocus();
    const QPoint centre = geometry().center();
    resize(960, 640);
    move(pos() + centre - geometry().center());
}

} // namespace claimlens
