#pragma once

#include "engine/core/finding.h"

#include <variant>

namespace claimlens {

class ArchiveReader;
class ArchiveWriter;

/// A fact that a project can keep, whichever folder declares it. noteOf makes one.
class SavedFact {
public:
    static constexpr auto savedName = "fact";

    /// All that is needed to save and load the facts of one type.
    struct Kind {
        const char* name;
        void (*save)(const Finding&, ArchiveWriter&);
        Finding (*load)(const ArchiveReader&);
    };
    /// Makes the kind known to `fields`, for loading.
    static const Kind* enrol(const Kind& kind);

    SavedFact() = default;
    SavedFact(Finding fact, const Kind* kind) : fact_(std::move(fact)), kind_(kind) {}

    const Finding& finding() const { return fact_; }

    /// Its words are saved too, and stand in for it in a version that does not know its kind.
    static void fields(const SavedFact& self, ArchiveWriter& archive);
    static void fields(SavedFact& self, const ArchiveReader& archive);

private:
    Finding fact_ = ReadyText{};
    const Kind* kind_ = nullptr;
};

/// Something that is said of a fit. In a project from before there were facts, it is ready text.
using FitNote = std::variant<ReadyText, SavedFact>;
using FitNotes = std::vector<FitNote>;

QString textOf(const FitNote& note, const Wording& wording);
QStringList textsOf(const FitNotes& notes, const Wording& wording);

} // namespace claimlens
