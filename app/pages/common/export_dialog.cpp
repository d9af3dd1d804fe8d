#include "app/pages/common/export_dialog.h"

#include "app/pages/common/file_prompts.h"
#include "app/study/output_paths.h"
#include "engine/core/text.h"
#include "widgets/kit/panels.h"

#include <QDir>
#include <QFormLayout>
#include <QRegularExpression>
#include <QSpinBox>

namespace claimlens {
namespace {

constexpr QSize previewSize(420, 340);

QDoubleSpinBox* makeLength(const QString& name, double centimetres) {
    auto* box = named(new QDoubleSpinBox, name);
    box->setRange(5, 100);
    box->setDecimals(1);
    box->setSuffix(" cm");
    box->setValue(centimetres);
    box->setKeyboardTracking(false);
    return box;
}

QString fileNameFor(const QString& title) {
    static const QRegularExpression unsafe(R"(\W+)", QRegularExpression::UseUnicodePropertiesOption);
    return title.section(':', 0, 0).left(60).toLower().replace(unsafe, "-");
}

} // namespace

ExportDialog::ExportDialog(Drawing drawing, StudyData claims, QWidget* parent)
    : QDialog(parent), drawing_(std::move(drawing)), claims_(std::move(claims)),
      format_(makeCombo("Format", {"PNG picture", "PDF, vector", "SVG, vector", "CSV of its figures"})),
      width_(makeLength("Width", drawing_.naturalSize.width())),
      height_(makeLength("Height", drawing_.naturalSize.height())),
      dotsPerInch_(named(new QSpinBox, "Resolution")), path_(makeField("File")), preview_(makeLabel()),
      sizeNote_(makeParagraph({}, Tone::Muted)), problem_(named(makeParagraph(), "Export problem")),
      confirm_(makeButton("Export", ButtonKind::Primary)) {
    setWindowTitle("Export");
    dotsPerInch_->setRange(50, 1200);
    dotsPerInch_->setSuffix(" DPI");
    dotsPerInch_->setValue(ExportSize().dotsPerInch);
    path_->setText(QDir(lastFolder()).filePath(fileNameFor(drawing_.title) + ".png"));
    path_->setMinimumWidth(250);
    preview_->setFixedSize(previewSize);
    preview_->setAlignment(Qt::AlignCenter);
    confirm_->setDefault(true);
    QPushButton* browse = makeButton("Browse…");
    QPushButton* cancel = makeButton("Cancel");

    auto* form = new QFormLayout;
    form->setSpacing(8);
    form->addRow("Format", format_);
    form->addRow("Width", width_);
    form->addRow("Height", height_);
    form->addRow("Resolution", dotsPerInch_);
    form->addRow("File", makeRow({{path_, 1}, browse}));
    QBoxLayout* choices = makeColumn({makeParagraph(drawing_.title, Tone::Heading), form, sizeNote_, problem_,
                                      Stretch(), makeRow({Stretch(), cancel, confirm_})},
                                     12);
    setPageLayout(this, makeRow({new Card({}, {preview_}), {choices, 1}}, 16));

    connect(format_, &QComboBox::activated, this, [this](int format) {
        const QString path = path_->text();
        const QString suffix = QFileInfo(path).suffix();
        path_->setText((exportSuffixes.contains(suffix.toLower()) ? path.chopped(suffix.size() + 1) : path) +
                       '.' + exportSuffixes[format]);
    });
    connect(path_, &QLineEdit::textChanged, this, &ExportDialog::showChoices);
    connect(dotsPerInch_, &QSpinBox::valueChanged, this, &ExportDialog::showChoices);
    for (const QDoubleSpinBox* length : {width_, height_})
        connect(length, &QDoubleSpinBox::valueChanged, this, &ExportDialog::showPreview);
    connect(browse, &QPushButton::clicked, this, [this] {
        askForFileToSave(this, "Export", {}, chosenPath(),
                         [this](const QString& path) { path_->setText(path); });
    });
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(confirm_, &QPushButton::clicked, this, &ExportDialog::write);
    connect(&writing_, &JobSlot::changed, this, [this] { confirm_->setDisabled(writing_.isRunning()); });
    connect(&writing_, &JobSlot::failed, this,
            [this](const QString& message) { showText(problem_, message, Tone::Error); });
    showPreview();
    path_->setFocus();
    path_->selectAll();
}

ExportSize ExportDialog::chosenSize() const {
    return {{width_->value(), height_->value()}, dotsPerInch_->value()};
}

QString ExportDialog::chosenPath() const {
    const QString path = QDir(lastFolder()).absoluteFilePath(path_->text().trimmed());
    return exportSuffixes.contains(QFileInfo(path).suffix().toLower())
               ? path
               : path + '.' + exportSuffixes[format_->currentIndex()];
}

void ExportDialog::showChoices() {
    const ExportFormat format = exportFormatOf(chosenPath());
    format_->setCurrentIndex(static_cast<int>(format));
    width_->setEnabled(format != ExportFormat::Csv);
    height_->setEnabled(format != ExportFormat::Csv);
    dotsPerInch_->setEnabled(format == ExportFormat::Png);
    const QSize pixels = chosenSize().pixels();
    showText(sizeNote_,
             format == ExportFormat::Png
                 ? formatCount(pixels.width()) + " × " + formatCount(pixels.height()) + " pixels"
                 : QString(),
             Tone::Muted);
    const bool replaces = QFileInfo::exists(chosenPath());
    confirm_->setText(replaces ? "Replace" : "Export");
    showText(problem_, replaces ? "A file of this name exists." : "", Tone::Warning);
}

void ExportDialog::showPreview() {
    const QSizeF atHundredDpi = ExportSize{chosenSize().centimetres, 100}.pixels();
    const double fit =
        std::min(previewSize.width() / atHundredDpi.width(), previewSize.height() / atHundredDpi.height());
    QImage image =
        renderImage(drawing_, {chosenSize().centimetres, static_cast<int>(100 * fit * devicePixelRatio())});
    image.setDevicePixelRatio(devicePixelRatio());
    preview_->setPixmap(QPixmap::fromImage(image));
    showChoices();
}

void ExportDialog::write() {
    const QString path = chosenPath();
    try {
        checkResultPath(path, claims_);
        writing_.start(
            {}, [finish = prepareExport(drawing_, path, chosenSize())](const Job&) { finish(); },
            [this, path] {
                rememberFolderOf(path);
                Q_EMIT written(path);
                accept();
            });
    } catch (const Error& error) {
        showText(problem_, error.message(), Tone::Error);
    }
}

} // namespace claimlens
