#include "app/pages/setup/words_bar.h"

#include "app/pages/common/page.h"
#include "app/study/open_study.h"
#include "engine/study/preset.h"
#include "widgets/kit/controls.h"

#include <QDialog>
#include <QFormLayout>

namespace claimlens {
namespace {

class WordsDialog : public QDialog {
public:
    WordsDialog(OpenStudy& study, QWidget* parent)
        : QDialog(parent), study_(study), form_(new QFormLayout),
          problem_(named(makeParagraph(), "Words problem")) {
        setWindowTitle("The study's words");
        setAttribute(Qt::WA_DeleteOnClose);
        const Wording& wording = study.decision().wording;
        QLineEdit* noun = addField("Noun for a row", &Wording::row);
        QLineEdit* plural = addField("Its plural", &Wording::rows);
        // Left empty, it follows the noun.
        if (wording.rows == pluralOf(wording.row))
            plural->clear();
        plural->setPlaceholderText(wording.rows);
        connect(noun, &QLineEdit::textChanged, plural,
                [plural](const QString& text) { plural->setPlaceholderText(pluralOf(text.simplified())); });
        if (!wording.countsErrors) {
            addField("Action if flagged", &Wording::flag);
            addField("Action otherwise", &Wording::pass);
            addField("Currency", &Wording::currency)->setPlaceholderText("none, or such as £ or CHF");
        }
        QPushButton* cancel = makeButton("Cancel");
        QPushButton* use = makeButton("Use these words", ButtonKind::Primary);
        use->setDefault(true);
        connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
        connect(use, &QPushButton::clicked, this, [this] { apply(); });
        setPageLayout(this, makeColumn({makeParagraph("Every page, report and export will use these words.",
                                                      Tone::Muted),
                                        form_, problem_, makeRow({Stretch(), cancel, use})},
                                       12));
        setMinimumWidth(400);
        problem_->hide();
        noun->selectAll();
    }

private:
    QLineEdit* addField(const QString& label, QString Wording::*word) {
        QLineEdit* field = makeField(label);
        field->setText(study_.decision().wording.*word);
        form_->addRow(makeLabel(label, Tone::Muted), field);
        fields_.emplace_back(field, word);
        return field;
    }

    void apply() {
        const QString problem = study_.editDecision([this](DecisionSettings& decision) {
            for (const auto& [field, word] : fields_)
                decision.wording.*word = field->text();
            decision.wording = checkedWording(decision.wording);
        });
        showText(problem_, problem, Tone::Error);
        if (problem.isEmpty())
            accept();
    }

    OpenStudy& study_;
    QFormLayout* form_;
    QLabel* problem_;
    std::vector<std::pair<QLineEdit*, QString Wording::*>> fields_;
};

} // namespace

QWidget* makeWordsBar(OpenStudy& study) {
    QComboBox* preset = makeCombo("Preset", {"Business", "Textbook"});
    preset->setToolTip("Business weighs each mistake as you say. Textbook counts every mistake as one, "
                       "predicts the likeliest class, and leaves scores uncalibrated.");
    QPushButton* words = named(makeButton({}, ButtonKind::Link), "The study's words");
    words->setToolTip("Say what this study calls its rows");
    QWidget* bar = widgetOf(makeRow({words, makeLabel("Preset", Tone::Muted), preset}));
    followWording(study, bar, [&study, preset, words](const Wording& wording) {
        words->setText(wording.say("{Words and currency|Words}…"));
        preset->setCurrentIndex(static_cast<int>(presetOf(study.decision())));
    });
    QObject::connect(preset, &QComboBox::activated, bar,
                     [&study](int choice) { study.usePreset(static_cast<Preset>(choice)); });
    QObject::connect(words, &QPushButton::clicked, bar,
                     [&study, bar] { (new WordsDialog(study, bar))->open(); });
    return bar;
}

} // namespace claimlens
