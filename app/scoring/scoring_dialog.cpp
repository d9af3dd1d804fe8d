#include "app/scoring/scoring_dialog.h"

#include "app/import/import_dialog.h"
#include "app/pages/common/file_prompts.h"
#include "app/pages/common/page.h"
#include "app/scoring/changes_card.h"
#include "app/scoring/join_files_form.h"
#include "app/scoring/receipt_view.h"
#include "app/study/open_study.h"
#include "app/study/output_paths.h"
#include "app/study/sealed_files.h"
#include "engine/explore/column_profile.h"
#include "engine/study/study_pipeline.h"
#include "widgets/kit/panels.h"

#include <QCheckBox>
#include <QDir>
#include <QFormLayout>
#include <QProgressBar>
#include <QScreen>

namespace claimlens {
namespace {

QString typedPath(const QLineEdit* field) {
    return QDir(lastFolder()).absoluteFilePath(field->text().trimmed());
}

QCheckBox* makeOption(const QString& text) {
    return named(new QCheckBox(text), text);
}

using ScoringResult = std::variant<ScoringReceipt, RefusedChanges>;

ScoringResult scoreOrRefuse(const Study& study, std::size_t model, const ScoringRequest& request,
                            const JobControl& job) {
    try {
        return unlessRefused([&] { return scoreFile(pipelineOf(study, model, job), request, job); });
    } catch (const DataError& error) {
        throw DataError(error.message(study.decision.wording));
    }
}

} // namespace

ScoringDialog::ScoringDialog(OpenStudy& study, QWidget* parent)
    : QDialog(parent), open_(study), study_(study.study()),
      model_(makeCombo("Model to score with", modelTitles(study), 20)),
      input_(makeField(wording().say("New {claims}"))),
      format_(named(makeParagraph({}, Tone::Muted), wording().say("How the new {claims} are read"))),
      output_(makeField("File to write")),
      limited_(makeOption(wording().say("Limit the {reviews} in this file to"))),
      capacity_(makeField(wording().say("{Reviews} in this file"), 120)),
      flaggedOnly_(makeOption(wording().say("Write only the flagged {claims}"))),
      changes_(new ChangesCard(wording())), problem_(named(makeParagraph(), "Scoring problem")),
      progress_(named(new QProgressBar, "Scoring progress")),
      confirm_(makeButton("Score", ButtonKind::Primary)), dismiss_(makeButton("Close")) {
    setWindowTitle(wording().say("Score new {claims}"));
    setAttribute(Qt::WA_DeleteOnClose);
    form_ = makeForm(study);
    progress_->setTextVisible(false);
    page_ = makeColumn(
        {form_, {changes_, 1}, problem_, makeRow({{progress_, 8}, Stretch(), dismiss_, confirm_})}, 12);
    setPageLayout(this, page_);
    problem_->hide();
    progress_->hide();
    confirm_->setDefault(true);
    input_->setFocus();
    setMinimumWidth(620);

    connect(confirm_, &QPushButton::clicked, this, &ScoringDialog::score);
    connect(dismiss_, &QPushButton::clicked, this, &QDialog::reject);
    connect(this, &QDialog::rejected, &scoring_, &JobSlot::cancel);
    connect(&scoring_, &JobSlot::changed, this, &ScoringDialog::showProgress);
    connect(&scoring_, &JobSlot::failed, this, [this](const QString& message) {
        showText(problem_, message, Tone::Error);
        input_->setFocus();
    });
}

QWidget* ScoringDialog::makeForm(const OpenStudy& study) {
    model_->setCurrentIndex(static_cast<int>(study.study().defaultModel(*study.comparison())));
    capacity_->setText(study_.decision.capacity.value_or(Capacity{5, true}).text());
    limited_->setChecked(study.comparison()->isBinary() && study_.decision.lastingCapacity());
    capacity_->setEnabled(limited_->isChecked());
    QPushButton* findInput = named(makeButton("Browse…"), wording().say("Browse for new {claims}"));
    QPushButton* findOutput = named(makeButton("Browse…"), "Browse for the file to write");
    QPushButton* importOptions =
        named(makeButton("Import options…"), wording().say("Import options of the new {claims}"));
    importOptions->setEnabled(false);
    connect(importOptions, &QPushButton::clicked, this, &ScoringDialog::askHowToRead);
    connect(limited_, &QCheckBox::toggled, capacity_, &QWidget::setEnabled);
    connect(limited_, &QCheckBox::toggled, this, &ScoringDialog::forgetRefusal);
    connect(model_, &QComboBox::currentIndexChanged, this, &ScoringDialog::forgetRefusal);
    connect(input_, &QLineEdit::textChanged, this, [this, importOptions] {
        importOptions->setEnabled(QFileInfo(typedPath(input_)).isFile());
        setOptions({}, {});
        suggestOutput();
    });
    setOptions({}, {});
    connect(findInput, &QPushButton::clicked, this, [this] {
        askForFileToOpen(this, input_->accessibleName(), tableFileFilter,
                         [this](const QString& path) { input_->setText(path); });
    });
    connect(findOutput, &QPushButton::clicked, this, [this] {
        askForFileToSave(this, "File to write", "Excel workbook (*.xlsx);;CSV (*.csv *.txt)", "scored.xlsx",
                         [this](const QString& path) {
                             replaceable_ = path;
                             output_->setText(path);
                             output_->setModified(true);
                         });
    });

    auto* fields = new QFormLayout;
    fields->setVerticalSpacing(10);
    fields->addRow(input_->accessibleName(), makeRow({{input_, 1}, findInput}));
    fields->addRow("Read as", makeRow({{format_, 1}, importOptions}));
    joinFiles_ = addJoinFileFields(*fields, trainedSteps());
    for (const QLineEdit* joinFile : joinFiles_)
        connect(joinFile, &QLineEdit::textChanged, this, &ScoringDialog::forgetRefusal);
    fields->addRow("Write to", makeRow({{output_, 1}, findOutput}));
    fields->addRow("Model", makeRow({model_, Stretch()}));
    fields->addRow(QString(), flaggedOnly_);
    fields->setRowVisible(flaggedOnly_, study.comparison()->isBinary());
    fields->addRow(QString(), makeRow({limited_, capacity_, Stretch()}));
    fields->setRowVisible(fields->rowCount() - 1, study.comparison()->isBinary());
    QString help =
        wording().say("Choose a file with the same columns as the study's, in any order. You get a workbook "
                      "that ranks its {claims}, with a probability, a decision and three reasons for each. "
                      "End the name in .csv for a plain file in the original order.");
    if (std::ranges::any_of(trainedSteps(), &Step::isOn))
        help += " The study's steps are applied first, so the file need not have the columns that they make.";
    if (study.resultsAreStale())
        help += " The settings have changed since training, and the models are used as they were trained.";
    return widgetOf(makeColumn({makeParagraph(help, Tone::Muted), new Card({}, {fields})}, 12));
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
    format_->setText(options == ImportOptions() ? "The same way as the study's file"
                                                : describeFormat(report));
    forgetRefusal();
}

void ScoringDialog::suggestOutput() {
    const QFileInfo input(typedPath(input_));
    if (!output_->isModified())
        output_->setText(input.dir().filePath(input.completeBaseName() + "-scored.xlsx"));
}

ScoringRequest ScoringDialog::request() const {
    if (input_->text().trimmed().isEmpty() || output_->text().trimmed().isEmpty())
        throw UsageError(wording().say("Choose the file of new {claims}, and the file to write."));
    ScoringRequest wanted{.input = typedPath(input_),
                          .output = typedPath(output_),
                          .options = options_,
                          .marksUnseen = true,
                          .onChanges = changes_->choice(),
                          .flaggedOnly = flaggedOnly_->isChecked(),
                          .keepsShortlist = true};
    if (limited_->isChecked())
        wanted.capacity = Capacity::parse(capacity_->text());
    for (const QLineEdit* joinFile : joinFiles_)
        wanted.joinFiles << (joinFile->text().trimmed().isEmpty() ? QString() : typedPath(joinFile));
    checkResultPath(wanted.output, study_.data,
                    QStringList(wanted.input) + wanted.joinFiles + stepPathsOf(study_));
    return wanted;
}

bool ScoringDialog::holdsTestClaims(const QString& path) const {
    const Rows rows = rowsReadFrom(path, study_.data, trainedSteps());
    return std::ranges::any_of(testRowsAsRead({study_.results.plan}),
                               [&](RowIndex row) { return std::ranges::binary_search(rows, row); });
}

QString ScoringDialog::warningAbout(const ScoringRequest& wanted) {
    if (holdsTestClaims(wanted.input)) {
        // The look is counted on the open study, which must therefore have these very models.
        if (open_.isTraining() || open_.results().models != study_.results.models)
            throw UsageError(
                "This file holds the test set. Score it from a new dialog, once training has ended.");
        if (revealable_ != wanted.input) {
            revealable_ = wanted.input;
            return wording().say(
                "The study was read from this file. If it still holds the same {claims}, scoring it reveals "
                "the test set, and the look is counted. Press Score again to go on.");
        }
    }
    if (QFile::exists(wanted.output) && replaceable_ != wanted.output) {
        replaceable_ = wanted.output;
        return wanted.output + " is already there. Press Score again to replace it.";
    }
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
        const auto model = static_cast<std::size_t>(model_->currentIndex());
        scoring_.start(
            {},
            [study = study_, model, wanted](const Job& job) {
                return scoreOrRefuse(study, model, wanted, job);
            },
            [this, model, wanted](const ScoringResult& result) {
                if (const auto* refused = std::get_if<RefusedChanges>(&result))
                    showRefusal(refused->changes);
                else
                    finish(std::get<ScoringReceipt>(result), wanted, model);
            });
    } catch (const Error& error) {
        showText(problem_, error.message(wording()), Tone::Error);
    }
}

void ScoringDialog::finish(const ScoringReceipt& receipt, const ScoringRequest& request, std::size_t model) {
    // With another number of claims, it is a later file under the same name.
    if (holdsTestClaims(request.input) && open_.results().models == study_.results.models &&
        receipt.claimCount() == rowsReadFrom(request.input, study_.data, trainedSteps()).size())
        open_.revealTestSet(model);
    showReceipt(receipt, request.output);
    Q_EMIT scored(receipt, request.input);
}

void ScoringDialog::showProgress() {
    const bool isRunning = scoring_.isRunning();
    progress_->setVisible(isRunning);
    progress_->setValue(static_cast<int>(100 * scoring_.fraction()));
    form_->setEnabled(!isRunning);
    changes_->setEnabled(!isRunning);
    confirm_->setEnabled(!isRunning);
    dismiss_->setText(isRunning ? "Cancel" : "Close");
}

void ScoringDialog::showRefusal(const ColumnChanges& changes) {
    constexpr int tallest = 660;
    changes_->showChanges(changes);
    changes_->setFocus();
    resizeInPlace({width(), changes.size() == 1 ? heightForWidth(width()) : tallest});
}

void ScoringDialog::forgetRefusal() {
    if (changes_->isHidden())
        return;
    changes_->clear();
    page_->activate();
    resize(width(), heightForWidth(width()));
}

void ScoringDialog::showReceipt(const ScoringReceipt& receipt, const QString& output) {
    constexpr QSize receiptSize(960, 640);
    form_->hide();
    changes_->hide();
    confirm_->setText(wording().say("See the {claims}").replace('&', "&&"));
    named(confirm_, wording().say("See the {claims}"));
    confirm_->setVisible(receipt.claimCount() > 0);
    disconnect(confirm_, &QPushButton::clicked, this, &ScoringDialog::score);
    connect(confirm_, &QPushButton::clicked, this, [this] {
        accept();
        Q_EMIT listRequested();
    });
    page_->insertWidget(0, makeReceiptView(receipt, output), 1);
    dismiss_->setFocus();
    resizeInPlace(receiptSize);
}

void ScoringDialog::resizeInPlace(QSize size) {
    const QPoint centre = geometry().center();
    resize(size);
    const QRect room = screen()->availableGeometry();
    QRect frame = frameGeometry().translated(centre - geometry().center());
    frame.moveBottom(std::min(frame.bottom(), room.bottom()));
    frame.moveTop(std::max(frame.top(), room.top()));
    move(frame.topLeft());
}

} // namespace claimlens
