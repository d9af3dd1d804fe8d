#include "engine/core/archive.h"
#include "engine/core/text.h"
#include "engine/project/envelope.h"
#include "engine/project/project_file.h"

namespace claimlens {

QString inWords(const DamagedContents& /*fact*/, const Wording& /*wording*/) {
    return "The project file is damaged: its contents do not fit together.";
}

QString inWords(const UnknownSavedName& fact, const Wording& wording) {
    return wording.say("The project file is from a newer ClaimLens, or damaged: it holds %1, which this "
                       "version does not know.",
                       quoted(fact.name));
}

QString inWords(EnvelopeFault fault, const Wording& /*wording*/) {
    switch (fault) {
    case EnvelopeFault::NotAProject:
        return "It is not a ClaimLens project file.";
    case EnvelopeFault::HeaderCutShort:
        return "The project file is cut short.";
    case EnvelopeFault::Altered:
        return "The project file is damaged: it has changed since it was saved.";
    case EnvelopeFault::TooLarge:
        break;
    }
    return "A project file holds at most 16 GB before compression, and this one is larger.";
}

QString inWords(const ProjectCutShort& fact, const Wording& wording) {
    return wording.say("The project file is cut short: it has %1 of its %2.", formatCount(fact.bytes),
                       counted(fact.wholeBytes, "byte"));
}

QString inWords(const NewerProject& fact, const Wording& wording) {
    return wording.say(
        "The project file is of format %1, from a newer ClaimLens. This one reads up to format %2.",
        QString::number(fact.version), QString::number(projectVersion));
}

QString inWords(const CannotOpenProject& fact, const Wording& wording) {
    return wording.say("Cannot open %1. %2", fact.path, fact.cause.text(wording));
}

} // namespace claimlens
