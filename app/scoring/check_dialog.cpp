#include "app/scoring/check_dialog.h"

#include "app/pages/common/page.h"
#include "engine/present/later_check_words.h"
#include "widgets/kit/panels.h"
#include "widgets/tables/figure_view.h"

#include <QFileInfo>

namespace claimlens {

CheckDialog::CheckDialog(OpenStudy& study, QString path, QWidget* parent)
    : QDialog(parent), study_(study.study()), path_(std::move(path)),
      model_(makeCombo("Checked model", modelTitles(study))), problem_(new Banner("Check problem")),
      advice_(named(makeParagraph(), "Advice")), figures_(new FigureView("Promised and found")),
      notes_(named(makeParagraph(), "Check notes")), checking_(study.jobs()) {
    setWindowTitle("Check against outcomes");
    setAttribute(Qt::WA_DeleteOnClose);
    model_->setCurrentIndex(
        static_cast<int>(study.comparison() ? study_.defaultModel(*study.comparison()) : 0));
    QPushButton* done = makeButton("Close", ButtonKind::Primary);
    setPageLayout(this, makeColumn({makeRow({{makeLabel(QFileInfo(path_).fileName(), Tone::Title), 1},
                                             makeLabel("Model", Tone::Muted),
                                             model_}),
                                    problem_,
                                    {new Card({}, {advice_, {figures_, 1}, notes_}), 1},
                                    makeRow({Stretch(), done})},
                                   12));
    resize(940, 460);
    connect(done, &QPushButton::clicked, this, &QDialog::accept);
    connect(model_, &QComboBox::currentIndexChanged, this, &CheckDialog::check);
    connect(&checking_, &JobSlot::failed, this, [this](const QString& message) {
        advice_->hide();
        problem_->showMessage(Banner::Kind::Error, message);
    });
    check();
}

void CheckDialog::check() {
    problem_->clear();
    figures_->showTable({});
    notes_->hide();
    showText(advice_, "Checking…", Tone::Muted);
    // The check, or why it was refused until the user accepts the file's changes.
    using Result = std::variant<LaterCheck, QString>;
    const auto work = [study = study_, model = static_cast<std::size_t>(model_->currentIndex()),
                       request =
                           CheckRequest{.path = path_, .onChanges = onChanges_}](const Job& job) -> Result {
        try {
            return checkAgainstOutcomes(study, model, request, job);
        } catch (const DataError& error) {
            if (!error.cause().as<RefusedChanges>())
                throw;
            return error.message(study.decision.wording);
        }
    };
    checking_.start("Checking against outcomes", work, [this](const Result& result) {
        if (const auto* refusal = std::get_if<QString>(&result)) {
            advice_->hide();
            problem_->showMessage(Banner::Kind::Warning, *refusal, "Check it anyway", [this] {
                onChanges_ = OnChanges::Accept;
                check();
            });
            return;
        }
        const Wording& wording = study_.decision.wording;
        const auto& found = std::get<LaterCheck>(result);
        showText(advice_, describeAdvice(found, wording), Tone::Lead);
        figures_->showTable(laterCheckTable(found, wording));
        showText(notes_, laterCheckNotes(found, wording).join(' '), Tone::Muted);
    });
}

} // namespace claimlens
