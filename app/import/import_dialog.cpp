#include "app/import/import_dialog.h"

#include "app/import/format_form.h"
#include "app/import/note_list.h"
#include "app/import/table_preview.h"
#include "engine/core/text.h"
#include "widgets/kit/panels.h"

#include <QFileInfo>
#include <QKeyEvent>
#include <QProgressBar>
#include <QTabWidget>

namespace claimlens {

ImportDialog::ImportDialog(QString path, const ImportOptions& options, QWidget* parent)
    : QDialog(parent), path_(std::move(path)), shape_(named(makeLabel({}, Tone::Muted), "Rows and columns")),
      problem_(new Banner("Import problem")), format_(new FormatForm), preview_(new TablePreview) {
    setWindowTitle("Import options");
    named(this, "Import options");
    QLabel* title = makeLabel(QFileInfo(path_).fileName(), Tone::Title);
    title->setMaximumWidth(600);
    QWidget* question = makeQuestion();
    auto* format = new Card("Format", {format_, Stretch()});
    auto* preview = new Card({}, {{preview_, 1}});
    QWidget* notes = makeNotes();
    setPageLayout(this,
                  makeColumn({makeRow({title, {shape_, 1}}, 12),
                              problem_,
                              question,
                              {makeRow({format, {makeColumn({{preview, 5}, {notes, 2}}, 10), 1}}, 10), 1},
                              makeFooter()},
                             10));
    resize(1120, 660);
    preview_->hide();

    connect(format_, &FormatForm::chosen, this, &ImportDialog::readWith);
    connect(preview_, &TablePreview::chosen, this,
            [this](const QString& column, const ColumnOptions& chosen) {
                ImportOptions changed = options_;
                changed.columns[column] = chosen;
                if (chosen == ColumnOptions())
                    changed.columns.erase(column);
                readWith(changed);
            });
    connect(&reading_, &JobSlot::changed, this, &ImportDialog::showProgress);
    connect(&reading_, &JobSlot::failed, this, [this](const QString& message) {
        shape_->setText("Not read");
        problem_->showMessage(Banner::Kind::Error, message,
                              options_ == ImportOptions() ? "" : "Reset the options",
                              [this] { readWith({}); });
    });
    connect(&reading_, &JobSlot::cancelled, this, [this] {
        shape_->setText("Not read");
        problem_->showMessage(Banner::Kind::Note, "Reading was stopped.", "Read again",
                              [this] { readWith(options_); });
    });
    readWith(options);
}

void ImportDialog::setAcceptText(const QString& text) {
    named(open_, text)->setText(text);
}

QWidget* ImportDialog::makeQuestion() {
    questionText_ = named(makeParagraph({}, Tone::Lead), "Question");
    for (int reading = 0; reading < 2; ++reading) {
        answers_[reading] = makeButton({}, ButtonKind::Primary);
        answers_[reading]->setObjectName(reading == 0 ? "First reading" : "Second reading");
        connect(answers_[reading], &QPushButton::clicked, this, [this, reading] { answer(reading); });
    }
    return question_ = new Card({}, {makeRow({{questionText_, 1}, answers_[0], answers_[1]}, 10)});
}

QWidget* ImportDialog::makeNotes() {
    findings_ = new NoteList("Findings");
    setAside_ = new NoteList("Rows set aside");
    notes_ = named(new QTabWidget, "Notes on the file");
    notes_->addTab(findings_, "Findings");
    notes_->addTab(setAside_, "Rows set aside");
    notes_->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
    notes_->setMinimumHeight(100);
    return new Card({}, {{notes_, 1}});
}

QLayout* ImportDialog::makeFooter() {
    progress_ = named(new QProgressBar, "Reading progress");
    progress_->setTextVisible(false);
    progress_->setFixedWidth(220);
    stop_ = makeButton("Stop reading");
    QPushButton* cancel = makeButton("Cancel");
    open_ = makeButton("Open", ButtonKind::Primary);
    connect(stop_, &QPushButton::clicked, &reading_, &JobSlot::cancel);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(open_, &QPushButton::clicked, this, &QDialog::accept);
    return makeRow({progress_, stop_, Stretch(), cancel, open_});
}

void ImportDialog::readWith(const ImportOptions& options) {
    options_ = options;
    open_->setEnabled(false);
    problem_->clear();
    question_->hide();
    shape_->setText("Reading…");
    format_->showFormat(options_, imported_.report);
    // The old table goes first, so that two large ones are never held.
    imported_.table = {};

    reading_.start(
        "Reading",
        [path = path_, options = options_](const Job& job) -> Reading {
            try {
                return readTable(path, options, job);
            } catch (const AmbiguousFile& ambiguity) {
                return ambiguity.question();
            }
        },
        [this](Reading reading) {
            if (auto* result = std::get_if<ImportResult>(&reading))
                showResult(std::move(*result));
            else
                ask(std::get<AmbiguousFile::Question>(reading));
        });
}

void ImportDialog::showResult(ImportResult result) {
    imported_ = std::move(result);
    const ImportReport& report = imported_.report;
    shape_->setText(counted(imported_.table.rowCount(), "row") + " and " +
                    counted(imported_.table.columnCount(), "column"));
    format_->showFormat(options_, report);
    preview_->show();
    preview_->showTable(imported_, options_, seal_ ? seal_(imported_.table) : SealedCells());

    findings_->showFindings(report.findings);
    setAside_->clear();
    for (const SetAsideRow& row : report.setAside)
        setAside_->addItem((report.separator ? "Line " : "Row ") + QString::number(row.line) + ": " +
                           row.text);
    notes_->setTabText(0, "Findings (" + formatCount(report.findings.size()) + ')');
    notes_->setTabText(1, "Rows set aside (" + formatCount(report.setAside.size()) + ')');
    open_->setEnabled(true);
}

void ImportDialog::ask(const AmbiguousFile::Question& question) {
    topic_ = question.topic;
    shape_->setText("This file can be read in two ways");
    questionText_->setText(
        QString("What does %1 mean, in column %2 on line %3? Nothing in the file says.")
            .arg(quoted(question.value), quoted(question.column), QString::number(question.line)));
    const QStringList conventions = topic_ == AmbiguousFile::Topic::DecimalMark
                                        ? QStringList{"decimal point", "decimal comma"}
                                        : QStringList{"day first", "month first"};
    for (int reading = 0; reading < 2; ++reading) {
        answers_[reading]->setText(question.readings.value(reading) + " (" + conventions[reading] + ')');
        answers_[reading]->setAccessibleName(answers_[reading]->text());
    }
    question_->show();
    answers_[0]->setFocus();
}

void ImportDialog::answer(int reading) {
    ImportOptions options = options_;
    if (topic_ == AmbiguousFile::Topic::DecimalMark)
        options.decimalMark = static_cast<DecimalMark>(reading);
    else
        options.dateOrder = static_cast<DateOrder>(reading);
    readWith(options);
}

void ImportDialog::showProgress() {
    progress_->setVisible(reading_.isRunning());
    stop_->setVisible(reading_.isRunning());
    progress_->setValue(qRound(100 * reading_.fraction()));
}

void ImportDialog::done(int code) {
    if (code == Accepted && !open_->isEnabled())
        return;
    reading_.cancel();
    QDialog::done(code);
}

/// Enter presses the button that has the focus or else Open, but in a text field only ends the entry.
void ImportDialog::keyPressEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter)
        QDialog::keyPressEvent(event);
    else if (auto* button = qobject_cast<QPushButton*>(focusWidget()))
        button->click();
    else if (qobject_cast<QLineEdit*>(focusWidget()) == nullptr)
        open_->click();
}

} // namespace claimlens
