#include "app/jobs/job_slot.h"
#include "app/pages/data/steps/editors/step_editor.h"
#include "engine/core/errors.h"
#include "engine/core/text.h"

#include <QFormLayout>
#include <QRegularExpression>

namespace claimlens {
namespace {

/// The quartiles, to two significant digits unless that would lose one.
std::vector<double> suggestedCutsOf(const Column& column) {
    std::vector<double> values(column.numbers().begin(), column.numbers().end());
    std::erase_if(values, [](double value) { return std::isnan(value); });
    if (values.empty())
        return {};
    std::ranges::sort(values);
    std::vector<double> exact;
    for (const std::size_t quarter : {1, 2, 3})
        if (const double cut = values[values.size() * quarter / 4];
            cut > (exact.empty() ? values.front() : exact.back()))
            exact.push_back(cut);
    std::vector<double> rounded;
    for (const double cut : exact) {
        const double round = QString::number(cut, 'g', 2).toDouble();
        if (round <= (rounded.empty() ? values.front() : rounded.back()) || round > values.back())
            return exact;
        rounded.push_back(round);
    }
    return rounded;
}

/// Ascending. Throws UsageError for a part that is no number.
std::vector<double> typedCutsOf(const QString& typed, DecimalHabits habits) {
    static const QRegularExpression clearBreak(";|,\\s");
    static const QRegularExpression anyBreak("[,\\s]");
    std::vector<double> cuts;
    for (const QString& part : typed.split(clearBreak)) {
        // A bare comma or space parts numbers only where it cannot be within one, as it is in 1,200.
        const QStringList numbers =
            readingsOf(part).empty() ? part.split(anyBreak, Qt::SkipEmptyParts) : QStringList(part);
        for (const QString& number : numbers) {
            const std::optional<double> cut = parseTypedNumber(number, {}, habits);
            if (!cut)
                throw UsageError(quoted(number.trimmed()) + " is not a number.");
            cuts.push_back(*cut);
        }
    }
    std::ranges::sort(cuts);
    cuts.erase(std::unique(cuts.begin(), cuts.end()), cuts.end());
    return cuts;
}

class BandsEditor : public StepEditor {
public:
    BandsEditor(OpenStudy& study, const StepInputPointer& input, const BandsStep& step)
        : StepEditor(study, input),
          column_(makeColumnChoice("Number to cut", columnsOf({ColumnType::Number}), step.column)),
          cuts_(makeEntry("Cuts", textOf(step.cuts), 240)), name_(makeEntry("Column name", step.name, 240)) {
        cuts_->setPlaceholderText("25; 40; 65");
        setLayout(makeFields(
            {{"Number", makeRow({column_, Stretch()})},
             {"Cut at", makeRow({cuts_, {makeParagraph("Each cut begins a band.", Tone::Muted), 1}}, 12)},
             {"Name", makeRow({name_, Stretch()})}}));
        setFocusProxy(column_);
        showName();
        connect(cuts_, &QLineEdit::textEdited, &suggesting_, &JobSlot::cancel);
        connect(column_, &QComboBox::activated, this, [this] {
            showName();
            suggesting_.start(
                {},
                [source = this->input(), name = column_->currentText()](const Job&) {
                    return suggestedCutsOf(*source->visiblePart(name));
                },
                [this](const std::vector<double>& cuts) { cuts_->setText(textOf(cuts)); });
        });
    }

    StepDraft draft() const override {
        BandsStep step{nameIn(name_), column_->currentText()};
        try {
            step.cuts = typedCutsOf(cuts_->text(), decimalHabits());
        } catch (const Error& error) {
            markInvalid(cuts_, true);
            return {step, error.message(wording()), true};
        }
        markInvalid(cuts_, false);
        if (step.column.isEmpty())
            return {step, "Choose the number to cut."};
        return {step, step.cuts.empty() ? "Type where to cut, with semicolons between the numbers." : ""};
    }

private:
    QString textOf(const std::vector<double>& cuts) const {
        QStringList parts;
        for (const double cut : cuts)
            parts << formatTyped(cut, decimalHabits());
        return parts.join("; ");
    }

    void showName() {
        if (column_->currentIndex() >= 0)
            suggestName(name_, column_->currentText() + " band");
    }

    QComboBox* column_;
    QLineEdit* cuts_;
    QLineEdit* name_;
    JobSlot suggesting_;
};

} // namespace

StepEditor* editorOf(OpenStudy& study, const StepInputPointer& input, const BandsStep& step) {
    return new BandsEditor(study, input, step);
}

} // namespace claimlens
