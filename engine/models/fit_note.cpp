#include "engine/models/fit_note.h"

#include "engine/core/archive.h"

#include <map>

namespace claimlens {
namespace {

/// Written only before main starts.
std::map<QString, SavedFact::Kind>& enrolledKinds() {
    static std::map<QString, SavedFact::Kind> kinds;
    return kinds;
}

} // namespace

const SavedFact::Kind* SavedFact::enrol(const Kind& kind) {
    const auto [place, isNew] = enrolledKinds().emplace(kind.name, kind);
    if (!isNew)
        qFatal("Two facts have the saved name %s", kind.name);
    return &place->second;
}

void SavedFact::fields(const SavedFact& self, ArchiveWriter& archive) {
    archive("text", self.fact_.text({}));
    if (!self.kind_)
        return;
    archive("kind", QString(self.kind_->name));
    archive.record("values", [&] { self.kind_->save(self.fact_, archive); });
}

void SavedFact::fields(SavedFact& self, const ArchiveReader& archive) {
    const auto known = enrolledKinds().find(archive.take<QString>("kind"));
    if (known == enrolledKinds().end())
        self = {ReadyText{archive.take<QString>("text")}, nullptr};
    else
        self = {known->second.load(archive.record("values")), &known->second};
}

QString textOf(const FitNote& note, const Wording& wording) {
    const auto* fact = std::get_if<SavedFact>(&note);
    return fact ? fact->finding().text(wording) : std::get<ReadyText>(note).text;
}

QStringList textsOf(const FitNotes& notes, const Wording& wording) {
    QStringList texts;
    for (const FitNote& note : notes)
        texts << textOf(note, wording);
    return texts;
}

} // namespace claimlens
