#include "app/scoring/join_files_form.h"

#include "app/pages/common/file_prompts.h"
#include "widgets/kit/controls.h"

#include <QFormLayout>

namespace claimlens {

std::vector<QLineEdit*> addJoinFileFields(QFormLayout& fields, const Steps& steps) {
    std::vector<QLineEdit*> paths;
    for (const Step& step : steps) {
        if (!step.isOn || !step.as<JoinStep>())
            continue;
        const QString title = "Table in place of " + step.file()->name();
        QLineEdit* path = paths.emplace_back(makeField(title));
        path->setPlaceholderText(step.file()->name() + ", as the study has it");
        QPushButton* browse = named(makeButton("Browse…"), "Browse for a newer " + step.file()->name());
        QObject::connect(browse, &QPushButton::clicked, path, [path, title] {
            askForFileToOpen(path->window(), title, tableFileFilter,
                             [path](const QString& chosen) { path->setText(chosen); });
        });
        fields.addRow("Join to", makeRow({{path, 1}, browse}));
    }
    return paths;
}

} // namespace claimlens
