#include "app/pages/data/steps/editors/file_picker.h"

#include "app/import/import_dialog.h"
#include "app/pages/common/file_prompts.h"
#include "app/study/open_study.h"
#include "app/study/sealed_files.h"
#include "engine/core/text.h"
#include "engine/explore/column_profile.h"
#include "widgets/kit/controls.h"

#include <QFileInfo>

namespace claimlens {
namespace {

/// Any row of a joined or appended file may reach a test row, so a sealed column is sealed in them all.
std::function<SealedCells(const Table&)> stepFileSealOf(const OpenStudy& study) {
    QStringList sealedNames;
    for (const StudyPlanPointer& plan : study.sealedPlans()) {
        const SealedCells sealed = sealedCellsOf({plan});
        for (std::size_t index = 0; index < sealed.columns.size(); ++index)
            if (sealed.columns[index])
                sealedNames << plan->table.column(index).name();
    }
    return [sealedNames](const Table& read) {
        SealedCells sealed{std::vector<bool>(read.rowCount(), true)};
        for (const QString& name : read.names())
            sealed.columns.push_back(std::ranges::any_of(sealedNames, [&](const QString& sealedName) {
                return nameKey(sealedName) == nameKey(name) || sealedName.startsWith(name + " (");
            }));
        return sealed;
    };
}

} // namespace

StepFilePicker::StepFilePicker(OpenStudy& study, StepFile file, Reader reader)
    : study_(study), file_(std::move(file)), reader_(std::move(reader)),
      name_(named(makeParagraph(), "Chosen file")),
      warning_(named(makeParagraph(), "Warning about the file")), sheet_(makeCombo("Sheet")),
      choose_(makeButton("Choose a file…")),
      otherSheet_(makeButton("Another sheet of this workbook", ButtonKind::Link)),
      options_(named(makeButton("Options…", ButtonKind::Link), "Import options of the step's file")),
      reading_(study.jobs()) {
    setLayout(makeColumn({makeRow({choose_, otherSheet_, sheet_, {name_, 1}, options_}), warning_}, 4));
    setFocusProxy(choose_);
    showFile();

    connect(choose_, &QPushButton::clicked, this, [this] {
        askForFileToOpen(window(), "Choose the step's file", tableFileFilter,
                         [picker = QPointer(this)](const QString& path) {
                             if (picker)
                                 picker->read(path, {});
                         });
    });
    const auto readSheet = [this](const QString& path, const QString& sheet) {
        ImportOptions options;
        options.sheet = sheet;
        read(path, options);
    };
    connect(otherSheet_, &QPushButton::clicked, this, [this, readSheet] {
        const SourceFile& own = study_.data().source;
        readSheet(own.path, own.report.sheets.value(own.report.sheets.value(0) == own.report.sheet ? 1 : 0));
    });
    connect(sheet_, &QComboBox::activated, this,
            [this, readSheet] { readSheet(file_.path, sheet_->currentText()); });
    connect(options_, &QPushButton::clicked, this, [this] { askHowToRead(file_.path, file_.options); });
    connect(&reading_, &JobSlot::cancelled, this, &StepFilePicker::stateChanged);
    connect(&reading_, &JobSlot::failed, this, [this](const QString& message) {
        failure_ = message;
        Q_EMIT stateChanged();
    });
}

QString StepFilePicker::lack() const {
    if (hasFailed())
        return failure_;
    if (reading_.isRunning())
        return reading_.title() + "…";
    return file_.contents ? QString() : "Choose a file.";
}

void StepFilePicker::read(const QString& path, const ImportOptions& options) {
    const auto attempt = [reader = reader_, path, options](const Job& job) -> std::optional<StepFile> {
        try {
            return reader(path, options, job);
        } catch (const AmbiguousFile&) {
            return std::nullopt;
        }
    };
    failure_.clear();
    reading_.start("Reading " + QFileInfo(path).fileName(), attempt,
                   [this, path, options](std::optional<StepFile> found) {
                       if (found) {
                           file_ = std::move(*found);
                           showFile();
                           Q_EMIT fileChanged();
                       } else {
                           askHowToRead(path, options);
                       }
                       Q_EMIT stateChanged();
                   });
    Q_EMIT stateChanged();
}

void StepFilePicker::askHowToRead(const QString& path, const ImportOptions& options) {
    auto* dialog = new ImportDialog(path, options, window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptText("Use these options");
    const auto ownSeal = sealOf(path, study_);
    dialog->setSeal(ownSeal ? ownSeal : stepFileSealOf(study_));
    connect(dialog, &QDialog::accepted, this, [this, dialog, path] { read(path, dialog->options()); });
    dialog->open();
}

void StepFilePicker::showFile() {
    const bool isRead = file_.contents != nullptr;
    const ImportReport report = isRead ? file_.contents->report : ImportReport();
    setItems(sheet_, report.sheets, static_cast<int>(report.sheets.indexOf(report.sheet)));
    sheet_->setVisible(report.sheets.size() > 1);
    otherSheet_->setVisible(!isRead && study_.data().source.report.sheets.size() > 1);
    options_->setVisible(isRead);
    name_->setText(isRead ? QFileInfo(file_.path).fileName() + ", " + counted(file_.table().rowCount(), "row")
                          : QString());
    const auto warning = std::ranges::find_if(report.findings, &ImportNote::isWarning);
    showText(warning_,
             warning == report.findings.end() ? QString() : inWords(*warning, study_.decision().wording),
             Tone::Warning);
    name_->setToolTip(plainToolTip(file_.path));
}

} // namespace claimlens
