#include "engine/core/text.h"
#include "engine/study/refresh.h"

namespace claimlens {
namespace {

constexpr qsizetype mostColumnsNamed = 12;

} // namespace

QString inWords(const UnknownModel& fact, const Wording& wording) {
    return wording.say("The study has no model named %1. It has %2.", quoted(fact.name),
                       fact.known.isEmpty() ? "none" : listed(fact.known));
}

QString inWords(const UnknownSetting& fact, const Wording& wording) {
    return wording.say("There is no setting %1. The settings are %2.", quoted(fact.key),
                       listed(fact.known, fact.known.size()));
}

QString inWords(const RefreshChanges& changes, const Wording& /*wording*/) {
    QStringList sentences;
    if (!changes.goneColumns.isEmpty())
        sentences << "Columns that are gone: " + listed(changes.goneColumns, mostColumnsNamed) + '.';
    if (changes.costsWereReset)
        sentences << "The costs used one of them, so they are back at their defaults.";
    if (changes.outcomeIsGone)
        sentences << "Choose the outcome again in Setup.";
    if (!changes.newColumns.isEmpty())
        sentences << "New columns, whose roles need a look: " + listed(changes.newColumns, mostColumnsNamed) +
                         '.';
    return sentences.join(' ');
}

} // namespace claimlens
