#include "app/pages/data/steps/step_kinds.h"

#include <QGridLayout>

namespace claimlens {

const std::vector<StepKind>& stepKinds() {
    static const std::vector<StepKind> kinds{
        {"Keep or drop rows", "By a condition that you click together or type.", FilterStep()},
        {"Make a column", "By a formula, written as in a spreadsheet.", FormulaStep()},
        {"Join a table", "Bring in columns from another file or sheet, such as policies.", JoinStep()},
        {"Merge or rename levels", "Give several values of a category one name.", MergeStep()},
        {"Cut into bands", "Turn a number into ranges, such as age groups.", BandsStep()},
        {"Look at history", "Count or add up the earlier {claims} with the same key.", HistoryStep()},
        {"Work with dates", "The days between two dates, or the month or weekday of one.", FormulaStep(),
         true},
        {"Append a file", "Add the rows of a file with the same columns.", AppendStep()},
        {"Drop copies", "Keep one of the rows that are alike.", DropCopiesStep()}};
    return kinds;
}

const StepKind& dateStepKind() {
    return *std::ranges::find_if(stepKinds(), &StepKind::isAboutDates);
}

const StepKind& stepKindOf(const Step::Action& action) {
    return *std::ranges::find(stepKinds(), action.index(),
                              [](const StepKind& kind) { return kind.blank.index(); });
}

StepEditor* makeStepEditor(OpenStudy& study, const StepInputPointer& input, const Step::Action& action) {
    return std::visit([&](const auto& step) { return editorOf(study, input, step); }, action);
}

QWidget* makeStepGallery(const Wording& wording, const std::function<void(const StepKind&)>& chosen) {
    constexpr int across = 3;
    auto* grid = new QGridLayout;
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(14);
    grid->setVerticalSpacing(10);
    QWidget* gallery = widgetOf(grid);
    int place = 0;
    for (const StepKind& kind : stepKinds()) {
        QPushButton* button = makeButton(kind.title);
        button->setAccessibleDescription(wording.say(kind.help));
        QObject::connect(button, &QPushButton::clicked, gallery, [chosen, &kind] { chosen(kind); });
        grid->addLayout(
            makeColumn({button, makeParagraph(wording.say(kind.help), Tone::Muted), Stretch()}, 3),
            place / across, place % across);
        grid->setColumnStretch(place % across, 1);
        if (place++ == 0)
            gallery->setFocusProxy(button);
    }
    return gallery;
}

} // namespace claimlens
