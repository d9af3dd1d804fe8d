#include "engine/core/text.h"
#include "engine/study/run_changes.h"
#include "engine/study/run_overlay.h"

#include <QRegularExpression>

#include <algorithm>

namespace claimlens {
namespace {

/// A label such as "Neighbours (k)" gives its letter. Others say whose they are, as in "forest smallest
/// leaf".
QString shortSettingName(const RunChanges::Setting& setting, const Wording& wording) {
    static const QRegularExpression letter(R"(\((\w)\)$)");
    const QString label = wording.say(setting.spec->label);
    if (const QRegularExpressionMatch match = letter.match(label); match.hasMatch())
        return match.captured(1);
    const bool needsOwner = !label.startsWith(setting.learner, Qt::CaseInsensitive);
    return (needsOwner ? setting.learner + ' ' + label : label).toLower();
}

QString readingInWords(RunChanges::Reading reading) {
    switch (reading) {
    case RunChanges::Reading::Other:
        return "file read again";
    case RunChanges::Reading::SecondFileAdded:
        return "with a second file";
    case RunChanges::Reading::SecondFileRemoved:
        return "without the second file";
    case RunChanges::Reading::Same:
        break;
    }
    return {};
}

QStringList shortStepNames(const Steps& steps) {
    QStringList names;
    for (const Step& step : steps) {
        if (const std::optional<FormulaStep> formula = step.asFormula())
            names << (formula->replaces ? "changes to " + formula->name : formula->name);
        else
            names << (step.file() ? step.file()->shortName() : "a filter");
    }
    names.removeDuplicates();
    return names;
}

QStringList stepChangesInWords(const RunChanges& changes) {
    const QStringList added = shortStepNames(changes.addedSteps);
    const QStringList removed = shortStepNames(changes.removedSteps);
    QStringList parts{changes.stepsWereReordered ? "steps reordered" : ""};
    for (const QString& name : added)
        parts << (removed.contains(name) ? name + " edited" : "with " + name);
    for (const QString& name : removed)
        if (!added.contains(name))
            parts << "without " + name;
    return parts;
}

} // namespace

QString inWords(const RunChanges& changes, const Wording& wording) {
    constexpr qsizetype mostNamed = 3;
    QStringList parts{changes.outcome, readingInWords(changes.reading)};
    parts += stepChangesInWords(changes);
    for (const RunChanges::Setting& setting : changes.settings)
        parts << shortSettingName(setting, wording) + " = " +
                     (setting.value.isEmpty() ? "none" : setting.value);
    if (!changes.removed.isEmpty())
        parts << "without " + listed(changes.removed, mostNamed);
    if (!changes.added.isEmpty())
        parts << "with " + listed(changes.added, mostNamed);
    for (const auto& [column, type] : changes.retyped)
        parts << column + " as a " + typeName(type);
    parts.removeAll(QString());
    if (parts.isEmpty())
        return changes.isFirst ? "defaults" : "no change";
    if (parts.size() <= mostNamed)
        return parts.join(", ");
    return parts.first(mostNamed).join(", ") + " and " + counted(parts.size() - mostNamed, "more change");
}

QString inWords(Pairing pairing, const Wording& wording) {
    switch (pairing) {
    case Pairing::OtherOutcome:
        return "It predicts another outcome than the run in use, so the two cannot be compared.";
    case Pairing::OtherRows:
        return wording.say("It was not judged on the same {claims} in the same way as the run in use, so the "
                           "two cannot be compared.");
    case Pairing::ScoresDropped:
        return "Only its settings were kept, to save memory. Restoring it trains it again.";
    case Pairing::Paired:
        break;
    }
    return {};
}

QString inWords(const ModelOfRun& model, const Wording& /*wording*/) {
    // Longer names would not fit over a matrix or in a legend.
    constexpr qsizetype longestName = 24;
    const bool usesName = !model.runName.isEmpty() && model.runName.size() <= longestName;
    return model.title + " (" + (usesName ? model.runName : "run " + QString::number(model.run)) + ')';
}

} // namespace claimlens
