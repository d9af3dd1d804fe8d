#include "app/figures/figure_editor.h"

#include "app/figures/figure_form.h"
#include "app/figures/figure_preview.h"
#include "app/pages/common/file_prompts.h"
#include "app/study/output_paths.h"
#include "engine/core/text.h"
#include "widgets/kit/panels.h"
#include "widgets/kit/view_memory.h"

#include <QClipboard>
#include <QDir>
#include <QGuiApplication>
#include <QRegularExpression>
#include <QSettings>

#include <algorithm>

namespace claimlens {
namespace {

/// The last export's are offered for any chart that has none of its own, in any study.
const QStringList rememberedSizeKeys{"preset", "width", "height", "dpi"};
const QString sizePreference = "figures/";

void offerLastSize(Choices& choices, bool isChart) {
    if (std::ranges::any_of(rememberedSizeKeys, [&](const QString& key) { return choices.contains(key); }))
        return;
    // A tree or a table needs a size of its own.
    for (const QString& key : isChart ? rememberedSizeKeys : QStringList("dpi"))
        if (const QString value = QSettings().value(sizePreference + key).toString(); !value.isEmpty())
            choices[key] = value;
}

} // namespace

QString fileNameFor(const QString& title) {
    static const QRegularExpression unsafe(R"(\W+)", QRegularExpression::UseUnicodePropertiesOption);
    return title.section(':', 0, 0).left(60).toLower().replace(unsafe, "-");
}

void copyAsPicture(const ComposedFigure& figure) {
    constexpr int clipboardDpi = 300;
    ExportSize size = figure.size();
    size.dotsPerInch = std::min(size.dotsPerInch, clipboardDpi);
    size.check();
    figure.requireRoom(size);
    QGuiApplication::clipboard()->setImage(renderImage(figure.drawing, size));
}

FigureEditor::FigureEditor(Drawing drawing, std::vector<OtherPanel> others, ViewMemory& memory,
                           QStringList inputs, QWidget* parent)
    : QDialog(parent), drawing_(std::move(drawing)), others_(std::move(others)), memory_(memory),
      inputs_(std::move(inputs)), form_(new FigureForm(drawing_, others_, memory)),
      preview_(new FigurePreview),
      format_(makeCombo("Format",
                        {"PNG picture", "PDF, vector", "SVG, vector", "CSV of the numbers", "Excel workbook",
                         "LaTeX table", "Markdown table"},
                        14)),
      path_(makeField("File")), status_(named(makeLabel({}, Tone::Muted), "Figure size")),
      problem_(named(makeParagraph(), "Export problem")),
      confirm_(makeButton("Export", ButtonKind::Primary)) {
    setWindowTitle("Figure editor");
    memory_.edit(
        drawing_.id, [&](Choices& choices) { offerLastSize(choices, drawing_.chart != nullptr); },
        ViewMemory::Effort::Glance);
    const QString lastName = QFileInfo(choiceOf(choicesOf(memory_.views(), drawing_.id), "file")).fileName();
    path_->setText(
        QDir(lastFolder()).filePath(lastName.isEmpty() ? fileNameFor(drawing_.title) + ".png" : lastName));
    QPushButton* browse = makeButton("Browse…");
    QPushButton* copyButton = makeButton("Copy");
    QPushButton* close = makeButton("Close");
    status_->setAlignment(Qt::AlignCenter);
    setPageLayout(this, makeColumn({{makeRow({form_, {makeColumn({{preview_, 1}, status_}, 4), 1}}, 14), 1},
                                    problem_,
                                    makeRow({format_, {path_, 1}, browse, copyButton, close, confirm_})},
                                   10));
    resize(QSize(1120, 660).boundedTo(parent->size()));

    connect(format_, &QComboBox::activated, this, [this](int format) {
        const QString path = path_->text();
        const QString suffix = QFileInfo(path).suffix();
        path_->setText((exportSuffixes.contains(suffix.toLower()) ? path.chopped(suffix.size() + 1) : path) +
                       '.' + exportSuffixes[format]);
    });
    connect(path_, &QLineEdit::textChanged, this, &FigureEditor::showFile);
    // Enter in any other field only settles it.
    connect(path_, &QLineEdit::returnPressed, confirm_, &QPushButton::click);
    connect(browse, &QPushButton::clicked, this, [this] {
        askForFileToSave(this, "Export", {}, chosenPath(),
                         [this](const QString& path) { path_->setText(path); });
    });
    connect(copyButton, &QPushButton::clicked, this, &FigureEditor::copy);
    connect(close, &QPushButton::clicked, this, &QDialog::reject);
    connect(confirm_, &QPushButton::clicked, this, &FigureEditor::write);
    connect(&memory_, &ViewMemory::changed, this, &FigureEditor::compose);
    connect(&writing_, &JobSlot::changed, this, [this] { confirm_->setDisabled(writing_.isRunning()); });
    for (const JobSlot* slot : {&composing_, &writing_})
        connect(slot, &JobSlot::failed, this, [this](const QString& message) {
            waiting_ = nullptr;
            showText(problem_, message, Tone::Error);
        });
    connect(&composing_, &JobSlot::failed, status_, &QLabel::clear);
    compose();
    showFile();
    path_->setFocus();
    path_->selectAll();
}

void FigureEditor::compose() {
    figure_.reset();
    status_->setText("Drawing…");
    composing_.start(
        {},
        [first = drawing_, others = others_, views = memory_.views()](const Job& job) {
            return composeFigure(first, others, views, job);
        },
        [this](ComposedFigure figure) { showFigure(std::move(figure)); });
}

void FigureEditor::showFigure(ComposedFigure figure) {
    size_ = figure.size();
    try {
        figure.requireRoom(size_);
        misfit_.clear();
        preview_->showDrawing(figure.drawing, size_.centimetres);
    } catch (const UsageError& error) {
        misfit_ = error.message();
        preview_->clear();
    }
    form_->showFigure(figure, size_);
    figure_ = std::move(figure);
    showFile();
    if (const auto action = std::exchange(waiting_, nullptr))
        (this->*action)();
}

QString FigureEditor::chosenPath() const {
    const QString path = QDir(lastFolder()).absoluteFilePath(path_->text().trimmed());
    return exportSuffixes.contains(QFileInfo(path).suffix().toLower())
               ? path
               : path + '.' + exportSuffixes[format_->currentIndex()];
}

void FigureEditor::showFile() {
    const ExportFormat format = exportFormatOf(chosenPath());
    format_->setCurrentIndex(static_cast<int>(format));
    if (figure_) {
        QString text =
            QString("%1 × %2 cm")
                .arg(formatNumber(size_.centimetres.width()), formatNumber(size_.centimetres.height()));
        if (format == ExportFormat::Png)
            text += QString(", %1 × %2 pixels")
                        .arg(formatCount(size_.pixels().width()), formatCount(size_.pixels().height()));
        status_->setText(isPicture(format) ? text
                         : figure_->panels.size() > 1
                             ? "The file will hold the numbers behind panel A."
                             : "The file will hold the numbers behind this picture.");
    }
    const bool replaces = QFileInfo::exists(chosenPath());
    confirm_->setText(replaces ? "Replace" : "Export");
    if (misfit_.isEmpty())
        showText(problem_, replaces ? "A file of this name exists." : "", Tone::Warning);
    else
        showText(problem_, misfit_, Tone::Error);
}

void FigureEditor::rememberSize() const {
    const Choices choices = choicesOf(memory_.views(), drawing_.id);
    for (const QString& key : drawing_.chart ? rememberedSizeKeys : QStringList("dpi"))
        QSettings().setValue(sizePreference + key, choiceOf(choices, key));
}

void FigureEditor::copy() {
    if (!figure_) {
        waiting_ = composing_.isRunning() ? &FigureEditor::copy : nullptr;
        return;
    }
    try {
        copyAsPicture(*figure_);
        status_->setText("Copied it as a picture.");
    } catch (const Error& error) {
        showText(problem_, error.message(), Tone::Error);
    }
}

void FigureEditor::write() {
    const QString path = chosenPath();
    try {
        checkResultPath(path, {}, inputs_);
        if (!figure_) {
            waiting_ = composing_.isRunning() ? &FigureEditor::write : nullptr;
            return;
        }
        writing_.start(
            {}, [finish = prepareExport(*figure_, path, size_)](const Job&) { finish(); },
            [this, path] {
                rememberFolderOf(path);
                rememberSize();
                memory_.edit(
                    drawing_.id, [&](Choices& choices) { choices["file"] = QFileInfo(path).fileName(); },
                    ViewMemory::Effort::Glance);
                Q_EMIT written(path);
                accept();
            });
    } catch (const Error& error) {
        showText(problem_, error.message(), Tone::Error);
    }
}

} // namespace claimlens
